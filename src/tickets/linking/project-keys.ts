import type { TicketSyntax } from '../../domain/tracker.ts';

// Not the tail of a longer word or of a package's name, nor the start of a version or a date.
const KEY =
  /(?<![\p{sc=Latin}\p{N}])(?!(?<=\w-)[a-z])([A-Za-z][A-Za-z\d]{0,9}(?:_[A-Z][A-Z\d]{0,9})?)[-‐‑–]([1-9]\d{0,8})(?![\p{sc=Latin}\p{N}]|\.\d|\.x\b|-\d\d-\d\d\b)/gu;
const KEY_IN_BRANCH =
  /(?<![a-z\d])(?=((?:[a-z][a-z\d]{0,9}_)?[a-z][a-z\d]{0,9})[-_]([1-9]\d{0,8})(?![a-z\d]|\.[\dx]|-\d\d-\d\d\b))/gi;
const REST_OF_FILE_NAME = /^[\w-]{0,60}\.(?:png|jpe?g|gif|md|txt|json|csv|sql|log|ya?ml|[jt]sx?|py)\b/;

/** Each word that a number follows in a branch's name, such as `shop` and `12` in `fix/shop-12-totals`. */
export function numberedWordsIn(branch: string): { word: string; number: string }[] {
  return [...branch.matchAll(KEY_IN_BRANCH)].map(([, word = '', number = '']) => ({ word, number }));
}

/** Keys such as `SHOP-142`. `address` captures the project and the number in a ticket's web address. */
export function projectKeySyntax(source: string, address: RegExp, isProject: (name: string) => boolean): TicketSyntax {
  function keyFrom(project = '', number = ''): string | undefined {
    // In `bugfix_SHOP-88` the project is SHOP, though Jira Data Center also allows MY_PROJ.
    const known = [project, project.split('_').at(-1) ?? ''].find(isProject);
    return known && `${known.toUpperCase()}-${number}`;
  }
  return {
    source,
    inLine: (line) =>
      [...line.matchAll(KEY)].flatMap(({ 0: whole, 1: project, 2: number, index: start }) => {
        const key = keyFrom(project, number);
        const end = start + whole.length;
        return key && !REST_OF_FILE_NAME.test(line.slice(end, end + 70)) ? [{ key, start, end }] : [];
      }),
    inUrl(url) {
      const [, project, number] = address.exec(url) ?? [];
      return project && keyFrom(project, number);
    },
    inBranch: (branch) => numberedWordsIn(branch).flatMap(({ word, number }) => keyFrom(word, number) ?? []),
  };
}
