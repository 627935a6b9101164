import type { Role } from '../../../domain/change.ts';

const words = (list: string) => new Set(list.split(/\s+/));

const SOURCE = words(`ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi pyx go rs java kt kts scala groovy cs fs vb
  c h cc cpp cxx hpp hh m mm swift dart rb php ex exs erl hs ml clj cljs lua pl pm r jl zig sol nim sh bash zsh ps1 sql`);
const PROSE = words('md mdx mdc markdown rst adoc asciidoc asc txt text rdoc pod org tex textile wiki man');
const SETTINGS = words(`json jsonc json5 yml yaml toml ini cfg conf config properties env xml plist csproj fsproj vbproj
  vcxproj sln slnx props targets nuspec gradle sbt cmake mk bazel bzl gemspec podspec cabal tf tfvars tofu hcl nix service
  dockerfile editorconfig ruleset runsettings pbxproj xcconfig`);
const SETTINGS_NAMES = words(`dockerfile containerfile makefile gnumakefile justfile jenkinsfile procfile vagrantfile
  gemfile rakefile podfile pipfile brewfile codeowners workspace go.mod go.work setup.py noxfile.py mix.exs manifest.in
  cmakelists.txt meson.build package.swift build.zig robots.txt runtime.txt build.gradle.kts settings.gradle.kts`);

const TEST_FOLDER =
  /^(tests?|__tests__|__mocks__|__snapshots__|__fixtures__|testdata|test[-_](data|utils|helpers|support|driver)|e2e|cypress|(unit|integration|functional|acceptance|e2e)[-_]?tests?|androidtest|testfixtures|(common|jvm)test)$|[._-](unit|integration)?tests$|\.test$/;
const TEST_NAME =
  /[._-](tests?|unittest)\.[^.]+$|[._](spec|e2e|e2e-spec|cy|test-d)\.[^.]+$|^tests?[_.]|^conftest\.py$|\.t\.sol$|^test-.*\.r$/;
const TEST_CLASS =
  /(Tests?|TestCase|[a-z]IT)\.(java|kt|scala|groovy|cs|fs|vb|swift|php|m|mm|cpp|cc)$|[a-z](Spec|Suite)\.(scala|groovy)$/;
const DOCS_FOLDER = /^(docs?|documentation|man|manual|wiki|changelog\.d|\.changeset|newsfragments)$/;
const DOCS_NAME =
  /^(readme|changelog|changes|history|news|licen[cs]e|copying|notice|authors|contributing|\.(cursor|windsurf|cline)rules)$/;
const SETTINGS_NAME = /^(dockerfile\.|\.env)|^(requirements|constraints).*\.(txt|in)$|\.(config|conf)\.[cm]?[jt]s$/;
const AUTOMATION_FOLDER = /^\.(github|gitlab|circleci|ci|buildkite|husky|devcontainer|vscode)$/;
// Text in these folders is what the product shows or sends.
const CONTENT_FOLDER = /^(locales?|i18n|l10n|translations|res|templates?|views|layouts?)$/;

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') ? path.slice(dot + 1).toLowerCase() : '';
}

/** Whether files with this extension are code, documents or settings that people write. */
export function isTextExtension(extension: string): boolean {
  return SOURCE.has(extension) || PROSE.has(extension) || SETTINGS.has(extension);
}

function isTest(path: string, name: string, folders: string[], extension: string): boolean {
  if (name === 'readme.md') return false;
  if (folders.some((folder) => TEST_FOLDER.test(folder))) return !(PROSE.has(extension) && inDocs(folders));
  if (['feature', 'bats', 'snap', 'robot'].includes(extension) || name.endsWith('.tftest.hcl')) return true;
  if (!SOURCE.has(extension)) return false;
  // `spec` holds tests in Ruby and Jasmine, and specifications elsewhere.
  const inSpecs = folders.some((folder) => /^specs?$/.test(folder)) && /^(rb|js|ts|lua)$/.test(extension);
  return inSpecs || TEST_NAME.test(name) || TEST_CLASS.test(path) || /[a-z]Tests\//.test(path);
}

function inDocs(folders: string[]): boolean {
  return folders.some((folder) => DOCS_FOLDER.test(folder));
}

/** What a file is for, by the conventions of the common ecosystems. */
export function roleOf(path: string): Role {
  const folders = path.toLowerCase().split('/');
  const name = folders.pop() ?? '';
  const extension = extensionOf(name);
  if (isTest(path, name, folders, extension)) return 'test';
  if (
    SETTINGS_NAMES.has(name) ||
    SETTINGS_NAME.test(name) ||
    (folders.at(-1) === 'requirements' && extension === 'txt')
  )
    return 'config';
  if (PROSE.has(extension) || DOCS_NAME.test(name) || /^(openapi|swagger)\.(json|ya?ml)$/.test(name)) return 'docs';
  if (name.startsWith('.')) return 'config';
  if (SOURCE.has(extension)) return 'code';
  if (inDocs(folders)) return 'docs';
  if (AUTOMATION_FOLDER.test(folders[0] ?? '')) return 'config';
  return SETTINGS.has(extension) && !folders.some((folder) => CONTENT_FOLDER.test(folder)) ? 'config' : 'code';
}
