import { sameName } from '../../domain/reference.ts';
import type { TicketSyntax } from '../../domain/tracker.ts';
import { numberedWordsIn } from '../../tickets/linking/project-keys.ts';

const NUMBER = /(?<![\w/.&#-])(?:([\w.-]{1,100}\/[\w.-]{1,100})?#|GH-)([1-9]\d{0,8})(?!\w|\.\d)/gi;
const ADDRESS = /^https?:\/\/(?:www\.)?([^/]+)\/([\w.-]+\/[\w.-]+)\/issues\/([1-9]\d{0,8})(?!\w)/;

/** `#12`, `GH-12`, `owner/repo#12`, an issue's address on our own host, and `issue-12` in a branch's name. */
export function issueSyntax(ownRepository: string, githubHost: string): TicketSyntax {
  const keyFrom = (repository: string | undefined, number: string | undefined): string =>
    `${!repository || sameName(repository, ownRepository) ? ownRepository : repository}#${number}`;
  return {
    source: 'github',
    bareNumbers: true,
    inLine: (line) =>
      [...line.matchAll(NUMBER)].map(({ 0: whole, 1: repository, 2: number, index: start }) => ({
        key: keyFrom(repository, number),
        start,
        end: start + whole.length,
      })),
    inUrl(url) {
      const [, host = '', repository, number] = ADDRESS.exec(url) ?? [];
      return sameName(host, githubHost) ? keyFrom(repository, number) : undefined;
    },
    inBranch: (branch) =>
      numberedWordsIn(branch)
        .filter(({ word }) => /(?:^|_)(?:issues?|gh)$/i.test(word))
        .map(({ number }) => keyFrom(ownRepository, number)),
  };
}
