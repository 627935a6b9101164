import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { deflateSync } from 'node:zlib';

const CONFIG = `[core]
repositoryformatversion = 0
bare = true
[uploadpack]
allowFilter = true
allowAnySHA1InWant = true
`;

/** Git's environment, free of the machine's own settings. */
export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };

/**
 * A real bare repository. Objects are written without starting git, and mirrored in memory,
 * so that set-up is quick and the API answers from memory.
 */
export class GitStore {
  commits = new Map();
  refs = new Map();
  #written = new Set();

  constructor(directory, defaultBranch) {
    this.directory = directory;
    mkdirSync(join(directory, 'refs'), { recursive: true });
    this.#writeFile('config', CONFIG);
    this.#writeFile('HEAD', `ref: refs/heads/${defaultBranch}\n`);
  }

  /** The commit that a branch, a full ref or a SHA names. */
  resolve(name) {
    return this.commits.get(this.refs.get(`refs/heads/${name}`) ?? this.refs.get(name) ?? name);
  }

  setRef(ref, sha) {
    this.refs.set(ref, sha);
    this.#writeFile(ref, `${sha}\n`);
  }

  deleteRef(ref) {
    this.refs.delete(ref);
    rmSync(join(this.directory, ref));
  }

  /** `files` maps a path to text, a Buffer, null (delete), `{ symlink }`, `{ submodule }` or `{ mode, content }`. */
  commit(parents, files, message, author) {
    const changes = Object.entries(files).map(([path, file]) => [path.split('/'), this.#entry(file)]);
    const tree = this.#tree(parents[0]?.tree, changes);
    const order = this.commits.size;
    const stamp = `${author} <${author}@example.com> ${1_700_000_000 + order} +0000`;
    const lines = [`tree ${tree.sha}`, ...parents.map((parent) => `parent ${parent.sha}`)];
    const text = `${lines.join('\n')}\nauthor ${stamp}\ncommitter ${stamp}\n\n${message}\n`;
    const commit = { sha: this.#object('commit', Buffer.from(text)), parents, tree, message, author, order };
    this.commits.set(commit.sha, commit);
    return commit;
  }

  /** Packs the objects as a real server has them, which matters when timing fetches. */
  async pack() {
    await promisify(execFile)('git', ['repack', '-adq', '--keep-unreachable'], { cwd: this.directory, env: GIT_ENV });
  }

  #entry(file) {
    if (file === null || file.sha) return file;
    if (file.submodule) return { mode: '160000', sha: file.submodule };
    const content = Buffer.from(file.symlink ?? file.content ?? file);
    return { mode: file.symlink ? '120000' : (file.mode ?? '100644'), sha: this.#object('blob', content), content };
  }

  #tree(before, changes) {
    const entries = new Map(before?.entries);
    const folders = new Map();
    for (const [[name, ...rest], entry] of changes) {
      if (rest.length > 0) {
        if (!folders.has(name)) folders.set(name, []);
        folders.get(name).push([rest, entry]);
      } else if (entry) entries.set(name, entry);
      else entries.delete(name);
    }
    for (const [name, inside] of folders) {
      const folder = this.#tree(entries.get(name), inside);
      if (folder.entries.size > 0) entries.set(name, folder);
      else if (entries.get(name)?.entries) entries.delete(name);
    }
    const sortKey = ([name, entry]) => Buffer.from(entry.entries ? `${name}/` : name);
    const rows = [...entries]
      .sort((a, b) => Buffer.compare(sortKey(a), sortKey(b)))
      .flatMap(([name, entry]) => [Buffer.from(`${entry.mode} ${name}\0`), Buffer.from(entry.sha, 'hex')]);
    return { mode: '40000', sha: this.#object('tree', Buffer.concat(rows)), entries };
  }

  #object(type, content) {
    const bytes = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    const sha = createHash('sha1').update(bytes).digest('hex');
    if (!this.#written.has(sha)) this.#writeFile(`objects/${sha.slice(0, 2)}/${sha.slice(2)}`, deflateSync(bytes));
    this.#written.add(sha);
    return sha;
  }

  // Renamed into place, as a fetch may be reading.
  #writeFile(path, content) {
    const target = join(this.directory, path);
    const draft = join(this.directory, 'draft');
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, content);
    renameSync(draft, target);
  }
}
