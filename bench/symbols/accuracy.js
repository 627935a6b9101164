import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TARGET = 0.995;

const reference = (name) => fileURLToPath(new URL(`references/${name}`, import.meta.url));
const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30 }).trim();

function javaWithSources() {
  const installed = existsSync('/usr/lib/jvm')
    ? readdirSync('/usr/lib/jvm').map((name) => join('/usr/lib/jvm', name))
    : [];
  const home = [process.env.JAVA_HOME, ...installed].find(
    (folder) => folder && existsSync(join(folder, 'lib', 'src.zip')),
  );
  if (!home) throw new Error('No JDK with lib/src.zip was found. Set JAVA_HOME to one of version 17 or later.');
  return join(home, 'bin', 'java');
}

const PARSERS = {
  python: (count) => [run('python3', '--version'), run('python3', reference('definitions.py'), count)],
  go: (count) => [
    run('go', 'env', 'GOVERSION'),
    run('go', 'run', reference('definitions.go'), count, run('go', 'env', 'GOROOT')),
  ],
  java: (count, folder) => [
    run(javaWithSources(), '--version').split('\n')[0],
    run(javaWithSources(), reference('Definitions.java'), count, folder),
  ],
};

const DEFINITIONS = ['class', 'struct', 'interface', 'enum', 'function', 'method', 'constructor'];

/** As `Outer/inner:line`. Variables and subtests are no definitions to the reference parsers, so they are seen through. */
function definitions(symbols, lines, path = '') {
  return symbols.flatMap(({ name, kind, selection_range: { start }, children }) => {
    const titled = /["`]/.test(lines[start.line][start.character]);
    if (titled || !DEFINITIONS.includes(kind)) return definitions(children, lines, path);
    return [`${path}${name}:${start.line + 1}`, ...definitions(children, lines, `${path}${name}/`)];
  });
}

export async function measureAccuracy(service, { files, folder, verbose }) {
  const results = [];
  for (const [language, parse] of Object.entries(PARSERS)) {
    const [version, listing] = parse(String(files), folder);
    const samples = listing.split('\n').map((line) => JSON.parse(line));
    let [expected, matched, extra] = [0, 0, 0];
    for (const { file, definitions: wanted } of samples) {
      const text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
      const { symbols } = await service.outline({ repository: 'bench', path: file, text, useCache: false });
      const found = new Set(definitions(symbols, text.split('\n')));
      const missed = wanted.filter((entry) => !found.has(entry));
      const surplus = [...found].filter((entry) => !wanted.includes(entry));
      if (verbose && missed.length + surplus.length > 0)
        console.error(file, missed.length, missed.slice(0, 3), surplus.slice(0, 3));
      expected += wanted.length;
      matched += wanted.length - missed.length;
      extra += surplus.length;
    }
    const share = `${((100 * matched) / expected).toFixed(2)}%`;
    results.push({
      what: `${language} definitions found (${version}, ${samples.length} files)`,
      value: `${share}: ${matched} of ${expected}, ${extra} extra`,
      target: `≥ ${TARGET * 100}%`,
      met: samples.length === files && matched / expected >= TARGET,
    });
  }
  return results;
}
