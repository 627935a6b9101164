import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.regex.*;
import java.util.zip.*;
import javax.tools.*;

/** Prints the types and methods that javac finds in a sample of the JDK's sources, one file a line. */
public class Definitions extends TreeScanner<Void, String> {
  final List<String> found = new ArrayList<>();
  CompilationUnitTree unit;
  SourcePositions positions;
  String text;
  String type;

  /** The tree API gives no position for a name, so this takes its first mention after the parts before it. */
  void add(String path, String name, Tree tree, Tree... before) {
    long from = positions.getStartPosition(unit, tree);
    for (Tree part : before) if (part != null) from = Math.max(from, positions.getEndPosition(unit, part));
    Matcher mention = Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])").matcher(text);
    if (!mention.find((int) from)) throw new IllegalStateException(name);
    found.add("\"" + path + name + ":" + unit.getLineMap().getLineNumber(mention.start()) + "\"");
  }

  @Override public Void visitClass(ClassTree tree, String path) {
    String name = tree.getSimpleName().toString();
    if (name.isEmpty()) return super.visitClass(tree, path);
    add(path, name, tree, tree.getModifiers());
    String outer = type;
    type = name;
    super.visitClass(tree, path + name + "/");
    type = outer;
    return null;
  }

  @Override public Void visitMethod(MethodTree tree, String path) {
    String name = tree.getName().contentEquals("<init>") ? type : tree.getName().toString();
    // In the old form `int digits()[]`, the return type ends after the name.
    Tree returned = tree.getReturnType();
    while (returned instanceof ArrayTypeTree array) returned = array.getType();
    add(path, name, tree, tree.getModifiers(), returned);
    return super.visitMethod(tree, path + name + "/");
  }

  public static void main(String[] args) throws Exception {
    int wanted = Integer.parseInt(args[0]);
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
    try (ZipFile zip = new ZipFile(Path.of(System.getProperty("java.home"), "lib", "src.zip").toFile())) {
      SortedMap<String, ZipEntry> entries = new TreeMap<>();
      for (ZipEntry entry : Collections.list(zip.entries())) {
        byte[] hash = MessageDigest.getInstance("SHA-256").digest(entry.getName().getBytes());
        if (entry.getName().endsWith(".java")) entries.put(HexFormat.of().formatHex(hash), entry);
      }
      for (ZipEntry entry : entries.values()) {
        Path file = Path.of(args[1], entry.getName().replace('/', '.'));
        Files.copy(zip.getInputStream(entry), file);
        JavacTask task = (JavacTask) compiler.getTask(null, files, problem -> {}, null, null, files.getJavaFileObjects(file));
        Definitions scanner = new Definitions();
        scanner.unit = task.parse().iterator().next();
        scanner.positions = Trees.instance(task).getSourcePositions();
        scanner.text = Files.readString(file);
        scanner.scan(scanner.unit, "");
        if (scanner.found.isEmpty()) continue;
        System.out.println("{\"file\":\"" + file.toString().replace('\\', '/') + "\",\"definitions\":" + scanner.found + "}");
        if (--wanted == 0) return;
      }
    }
  }
}
