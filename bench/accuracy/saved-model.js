import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from './real-changes.js';

const textOf = ({ instructions, material }) => `${instructions}\n\n======== MATERIAL ========\n\n${material}\n`;

/** It follows from the text alone, so it tells nothing of the case. */
export const requestName = (prompt) => createHash('sha256').update(textOf(prompt)).digest('hex').slice(0, 12);

/**
 * A model that answers from a file of `{ request, reply }` lines where it can. Any other request is saved in a folder,
 * if one is named, and goes to the real model, if there is one.
 */
export function savedModel({ answers, folder, real }) {
  const replies = new Map((answers ? readLines(answers) : []).map(({ request, reply }) => [request, reply]));
  const unanswered = new Set();
  if (folder) mkdirSync(folder, { recursive: true });
  async function ask(prompt, maxReplyTokens) {
    const name = requestName(prompt);
    if (replies.has(name)) return { end: 'complete', text: JSON.stringify(replies.get(name)), tokens: null };
    if (folder) writeFileSync(join(folder, `${name}.txt`), textOf(prompt));
    if (real) return real.ask(prompt, maxReplyTokens);
    unanswered.add(name);
    return { end: 'refused', text: '', tokens: null };
  }
  return { id: 'benchmark', ask, unanswered };
}
