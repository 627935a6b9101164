import type { AnswerCache } from '../domain/model.ts';
import type { State } from '../state/state.ts';

/** Where a model's replies about one repository are kept. */
export function answerCache({ answers }: State, repository: string): AnswerCache {
  return {
    get: async (key) => (await answers.get(repository, key))?.text ?? null,
    set: (key, text) => answers.set({ text }, repository, key),
  };
}
