import type { Role } from '../domain/change.ts';
import { type Criterion, isBinding } from '../domain/ticket.ts';
import type { Evidence, Findings, Question, Signals, Verdict } from '../domain/verdict.ts';
import { kindOf } from './criterion/kind.ts';
import { withoutComments } from './text/comments.ts';
import { isCommon, termsOf } from './text/terms.ts';

type Ruling = Pick<Verdict, 'status' | 'basis' | 'reason' | 'confidence' | 'evidence'>;

interface Passage {
  evidence: Evidence;
  terms: Set<string>;
}

function passagesOf({ change }: Question): Passage[] {
  return change.files.flatMap((file) => {
    const code = withoutComments(file.path, file.head?.lines ?? []);
    return file.symbols.flatMap((symbol) => {
      const lines = symbol.added.filter((line) => code[line - 1]?.trim());
      const first = lines[0];
      if (!first) return [];
      const text = [file.path, symbol.name ?? '', ...lines.map((line) => code[line - 1])].join('\n');
      const where = { path: file.path, symbol: symbol.name, role: symbol.role, side: 'head' as const };
      return [
        { evidence: { ...where, start_line: first, end_line: lines.at(-1) ?? first }, terms: new Set(termsOf(text)) },
      ];
    });
  });
}

const rule = (status: Ruling['status'], reason: string): Ruling => ({
  status,
  basis: 'rule',
  reason,
  confidence: 0.9,
  evidence: [],
});

function fromCi({ ci }: Signals): Ruling {
  if (!ci?.length) return rule('manual', 'No CI result is at hand.');
  if (ci.some((run) => run.state === 'failure')) return rule('contradicted', 'A check failed.');
  if (ci.some((run) => run.state === 'pending')) return rule('unchecked', 'CI is still running.');
  return rule('evidenced', 'CI passed.');
}

function fromMatch(criterion: Criterion, roles: Role[], passages: Passage[]): Ruling {
  const words = [...new Set(termsOf(criterion.text))].filter((term) => !/[ =]/.test(term) && !isCommon(term));
  const ranked = (wanted: Role[]) =>
    passages
      .filter((passage) => wanted.includes(passage.evidence.role))
      .map((passage) => ({
        ...passage,
        share: words.filter((word) => passage.terms.has(word)).length / (words.length || 1),
      }))
      .sort((a, b) => b.share - a.share);
  const [best] = ranked(roles);
  const behaviour = roles.includes('code');
  if (!best || (behaviour && best.share < 0.25))
    return { ...rule('missing', 'Nothing in the change serves it.'), basis: 'match' };
  const tests = behaviour ? ranked(['test']).filter((test) => test.share >= 0.4) : [];
  const evidence = [best, ...tests.slice(0, 1)].map((passage) => passage.evidence);
  const place = `\`${best.evidence.symbol ?? best.evidence.path}\``;
  const absent = words.find((word) => /^\d{2,}$/.test(word) && !best.terms.has(word));
  const match = { basis: 'match' as const, confidence: 0.7, evidence };
  if (absent)
    return { ...match, status: 'partial', reason: `${place} is related, but \`${absent}\` is nowhere in the change.` };
  if (behaviour && best.share < 0.4) return { ...match, status: 'manual', reason: `${place} may serve it.` };
  return { ...match, status: 'evidenced', reason: `${place} matches it.` };
}

function settle(criterion: Criterion, question: Question, passages: Passage[]): Ruling {
  const kind = kindOf(criterion.text);
  if (kind === 'ci') return fromCi(question.signals);
  if (kind === 'review' && question.signals.reviews?.approvedBy.length)
    return rule('evidenced', 'A reviewer approved.');
  if (kind === 'tests') return fromMatch(criterion, ['test'], passages);
  if (kind === 'docs') return fromMatch(criterion, ['docs'], passages);
  if (kind === 'behaviour') return fromMatch(criterion, ['code', 'config'], passages);
  return rule('manual', 'Needs a person: no change could show it.');
}

/** One verdict for each criterion, from the change alone. Pure and deterministic. */
export function verifyCriteria(question: Question): Findings {
  const passages = passagesOf(question);
  const tickets = question.tickets.map(({ key, title, criteria }) => ({
    key,
    title,
    criteria: criteria.map((criterion): Verdict => {
      const ruling = settle(criterion, question, passages);
      const accused = ruling.status === 'missing' || ruling.status === 'contradicted';
      if (accused && !isBinding(criterion.origin)) ruling.status = 'manual';
      if (ruling.status === 'missing' && question.change.unread.length > 0) ruling.status = 'unchecked';
      return { id: criterion.id, number: criterion.number, text: criterion.text, origin: criterion.origin, ...ruling };
    }),
  }));
  return { tickets, unexplained: [], recommendations: [] };
}
