import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AUTHOR, git } from './mirror.js';

const RIGHT_CHANGE = { id: 'good', fault: 'none', broken: [], edits: [] };

const foldersWith = (folder, file) => readdirSync(folder).filter((name) => existsSync(join(folder, name, file)));

/** An edit replaces `old`, which stands once. Without `old` it writes the file, and without `new` it deletes it. */
function applyEdit(folder, edit) {
  const path = join(folder, edit.path);
  if (edit.new === undefined) return rmSync(path);
  mkdirSync(dirname(path), { recursive: true });
  const text = edit.old === undefined ? edit.new : readFileSync(path, 'utf8').replace(edit.old, () => edit.new);
  writeFileSync(path, text);
}

/** Writes the service and then the change as two commits of a new repository. */
function commitStory(service, ticket, edits, gitDir) {
  const work = join(gitDir, 'work');
  mkdirSync(work, { recursive: true });
  git(gitDir, ['init', '--quiet', '--bare']);
  const commit = (...parent) => {
    git(gitDir, [`--work-tree=${work}`, 'add', '--all']);
    return git(gitDir, [
      ...AUTHOR,
      'commit-tree',
      git(gitDir, ['write-tree']).trim(),
      ...parent,
      '-m',
      'Change',
    ]).trim();
  };
  cpSync(join(service, 'base'), work, { recursive: true });
  const baseSha = commit();
  cpSync(join(ticket, 'good'), work, { recursive: true });
  for (const edit of edits) applyEdit(work, edit);
  return { baseSha, headSha: commit('-p', baseSha) };
}

/** Every right and sloppy change of the services in a folder that is laid out like `bench/data/stories`. */
export function storyCases(folder) {
  return foldersWith(folder, 'service.json').flatMap((repo) =>
    foldersWith(join(folder, repo), 'ticket.md').flatMap((key) => {
      const ticket = join(folder, repo, key);
      const labels = JSON.parse(readFileSync(join(ticket, 'variants.json'), 'utf8'));
      return [RIGHT_CHANGE, ...labels.variants].map(({ id, fault, broken, unclear = [], edits, note }) => ({
        id: `${repo}/${key}/${id}`,
        set: 'stories',
        repo,
        kind: fault === 'none' ? 'real' : 'sloppy',
        fault,
        broken,
        note,
        unscored: [...labels.uncheckable, ...unclear],
        criteria_count: labels.criteria,
        ticketFile: () => ({ name: 'ticket.md', text: readFileSync(join(ticket, 'ticket.md'), 'utf8') }),
        commit: (gitDir) => commitStory(join(folder, repo), ticket, edits, gitDir),
      }));
    }),
  );
}

/** Each right change again, held against the next ticket of its service, which is the wrong one. */
export function crossedStories(asked) {
  const right = asked.filter(({ set, kind }) => set === 'stories' && kind === 'real');
  return right.flatMap((item, at) => {
    const title = ({ question }) => question.tickets[0].title;
    const other = [...right.slice(at), ...right].find((each) => each.repo === item.repo && title(each) !== title(item));
    const question = { ...item.question, tickets: other.question.tickets };
    return { id: `${item.id}-crossed`, set: 'crossed', kind: 'wrong', repo: item.repo, question };
  });
}
