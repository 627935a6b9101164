"""Prints the classes and functions that `ast` finds in a sample of the standard library, one file a line."""
import ast, hashlib, json, pathlib, sys, sysconfig, warnings

warnings.simplefilter("ignore")
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def definitions(node, path):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, DEFINITIONS):
            yield f"{path}{child.name}:{child.lineno}"
            yield from definitions(child, f"{path}{child.name}/")
        else:
            yield from definitions(child, path)


root = pathlib.Path(sysconfig.get_path("stdlib"))
files = [file for file in root.rglob("*.py") if not {"site-packages", "dist-packages"} & set(file.parts)]
files.sort(key=lambda file: hashlib.sha256(file.relative_to(root).as_posix().encode()).hexdigest())
wanted = int(sys.argv[1])
for file in files:
    try:
        found = list(definitions(ast.parse(file.read_bytes()), ""))
    except (SyntaxError, ValueError):
        continue  # The test suite holds files that are broken on purpose.
    if found and wanted > 0:
        wanted -= 1
        print(json.dumps({"file": str(file), "definitions": found}))
    if wanted == 0:
        break
