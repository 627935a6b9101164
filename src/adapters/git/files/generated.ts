import { extensionOf, roleOf } from './role.ts';

const LOCKFILE =
  /(\.(lock|lockb|lockfile)|[.-]lock\.(json|ya?ml|hcl))$|^(npm-shrinkwrap\.json|go\.sum|go\.work\.sum|package\.resolved|pylock\.toml)$/;
const GENERATED_NAME =
  /[.-]min\.(m?js|css)$|\.(m?js|cjs|css|d\.ts)\.map$|\.pb(\.gw)?\.(go|cc|h|swift|dart)$|_pb2(_grpc)?\.pyi?$|_pb\.(js|d\.ts|rb)$|\.(g|freezed)\.dart$|\.(designer|g|g\.i)\.cs$|[._]generated\.\w+$|^zz_generated|\.pyc$|\.tsbuildinfo$|^\.pnp\.|^(gradlew|mvnw)(\.bat|\.cmd)?$/;
const FOREIGN_FOLDER =
  /(^|\/)(node_modules|bower_components|third[-_]?party|_vendor|vendored|__generated__|__pycache__|site-packages|\.venv|Pods|\.yarn\/(cache|releases|plugins|sdks))\//;
// Deeper down, `vendor` is as often a shop's word for a seller.
const VENDOR_FOLDER = /^vendor\/|(^|\/)(assets|static|public|js|javascripts|scripts)\/vendor\/|\/vendor\/[\w-]+\.\w+\//;
const BUILD_OUTPUT = /(^|\/)dist\/.*\.(m?js|cjs|css|d\.ts)$/s;

const COMMENT = /^\s*(\/\/|\/?\*|#|<!--|--|;|"""|<auto-?generated)/;
const MARKER =
  /^\W{0,40}@generated\b|is (automatically )?@generated\b|<auto-?generated|\bthis (file|code) (is|was|has been) (auto-?|automatically )generated/im;

/** Lockfiles, build output and other people's code, as far as the path tells. */
export function isGeneratedPath(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  if (LOCKFILE.test(name) || GENERATED_NAME.test(name)) return true;
  return FOREIGN_FOLDER.test(path) || VENDOR_FOLDER.test(path) || BUILD_OUTPUT.test(path.slice(-500));
}

function declaresItself(lines: readonly string[]): boolean {
  const top = lines.slice(0, 30).map((line) => line.slice(0, 300));
  const code = top.findIndex((line) => line.trim() !== '' && !COMMENT.test(line));
  const banner = (code < 0 ? top : top.slice(0, code)).join('\n');
  return MARKER.test(banner) || (/generated\b/i.test(banner) && /\bdo not (edit|modify)\b/i.test(banner));
}

function isMinified(path: string, lines: readonly string[]): boolean {
  if (!['js', 'mjs', 'cjs', 'css'].includes(extensionOf(path))) return false;
  const length = lines.reduce((sum, line) => sum + line.length, 0);
  return length > 2000 && length / lines.length > 300;
}

/** Generated documentation still answers "the docs say so", and is kept. */
export function isGeneratedText(path: string, lines: readonly string[]): boolean {
  return isMinified(path, lines) || (declaresItself(lines) && roleOf(path) !== 'docs');
}
