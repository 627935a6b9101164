import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { plugins } from './bundle-plugins.js';
import { chunkFiles } from './chunks.js';
import { grammarFiles } from './grammars.js';

const root = fileURLToPath(new URL('..', import.meta.url));

const ENTRIES = { cli: 'src/cli/main.ts', 'outline-server': 'src/symbols/outline/main.ts' };

// A running process loads chunks on demand, so those of earlier builds stay for a while.
const KEEP_DAYS = 7;

const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

/** The licence of each package that went into the bundle. */
function licencesOf(inputs) {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = readJson(join(folder, 'package.json'));
    const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(root, folder, file), 'utf8') : ''}`;
  });
  return notices.join('\n\n');
}

/** Each file appears whole, and an entry only after its chunks, whose names hash their content. */
function publish(files, dist) {
  const isEntry = ({ path }) => Number(basename(path, '.cjs') in ENTRIES);
  mkdirSync(dist, { recursive: true });
  for (const { path, contents } of files.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    writeFileSync(`${path}.${process.pid}`, contents);
    renameSync(`${path}.${process.pid}`, path);
  }
}

function removeSuperseded(files, dist, keepDays) {
  const current = new Set(files.map(({ path }) => path));
  for (const path of readdirSync(dist).map((name) => join(dist, name))) {
    const writtenAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (!current.has(path) && writtenAt <= Date.now() - keepDays * 86_400_000) rmSync(path, { force: true });
  }
}

/** For each entry, the file that Node runs. */
async function launchers({ outputs }, dist) {
  const built = Object.entries(ENTRIES).map(([name, source]) => {
    const first = Object.keys(outputs).find((path) => outputs[path].entryPoint === source);
    return esbuild.build({
      absWorkingDir: root,
      entryPoints: ['src/cli/launcher.ts'],
      outfile: join(dist, `${name}.cjs`),
      format: 'cjs',
      define: { FIRST_CHUNK: JSON.stringify(`./${basename(first)}`) },
      write: false,
    });
  });
  return (await Promise.all(built)).flatMap(({ outputFiles }) => outputFiles);
}

export async function build({ dist = join(root, 'dist'), clean = false } = {}) {
  const bundle = await esbuild.build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    entryNames: '[name]-[hash]',
    outExtension: { '.js': '.chunk' },
    outdir: dist,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    plugins,
    minifySyntax: true,
    // Resolving hundreds of small modules is most of a cold start, so what can be bundled is a dev dependency.
    // The rest are native, read their own files, or serve only the long-running commands.
    external: Object.keys(readJson('package.json').dependencies),
    logLevel: 'warning',
    metafile: true,
    write: false,
  });
  const { metafile } = bundle;
  const licences = { path: join(dist, 'licences.txt'), contents: licencesOf(metafile.inputs) };
  const parts = await Promise.all([chunkFiles(bundle), launchers(metafile, dist), grammarFiles(root, dist)]);
  const files = [...parts.flat(), licences];
  publish(files, dist);
  removeSuperseded(files, dist, clean ? 0 : KEEP_DAYS);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await build({ clean: process.argv.includes('--clean') });
