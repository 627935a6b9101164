import { textOf } from '../formats/lines.ts';
import { entryOf } from '../outline/build.ts';
import { hasOutcome, type Step, stepOf } from '../outline/gherkin.ts';
import { RANK } from '../outline/headings.ts';
import { textLine, titlesCriterion } from '../outline/nesting.ts';
import { type OutlineEntry, type Part, type Section, wordCount } from '../outline/tree.ts';
import { folded, isLabel, unfold, withDetails } from './items.ts';
import { excerpt, isStruck, joinPhrases, type Phrase, phraseOf } from './phrase.ts';
import { rowPhrases } from './tables.ts';

/** A candidate criterion. Prose counts only where nothing is listed. */
export interface Piece extends Phrase {
  form: 'prose' | 'item' | 'id' | 'scenario';
  joined?: boolean;
  number?: string;
}

const SIGN_OFF =
  /^(?:(?:many )?thanks|thank you|thx|cheers|(?:best|kind) regards|regards|best,|danke|merci|gracias|\/?cc:? @|sent from my|--$)/i;
const ONLY_ADDRESS = /^(?:\S+ ){0,2}https?:\/\/\S+$/;

function fencedSteps(code: string): Piece[] {
  const lines = code.split('\n').filter((line) => !/^\s*(?:[#@]|$)/.test(line));
  const phrases = lines.map((text) => phraseOf([{ text }]));
  const steps = phrases.map((phrase) => stepOf(phrase.text));
  const gherkin =
    steps[0] &&
    (steps.includes('then') || (steps[0] === 'given' && hasOutcome(code))) &&
    steps.some((step) => step === 'given' || step === 'when');
  if (!gherkin) return [];
  return scenarios(phrases.map((phrase) => ({ ...phrase, form: 'prose', joined: true }))).filter(
    (piece) => piece.form === 'scenario',
  );
}

function continues(steps: (Step | undefined)[], step: Step | undefined, piece: Piece, concluded: boolean): boolean {
  if (step === 'scenario' || step === 'setting' || piece.form === 'id' || piece.form === 'scenario') return false;
  if (!step)
    return (
      piece.form === 'prose' &&
      piece.joined === true &&
      (steps[0] === 'scenario' || steps[0] === 'setting' || !/^\p{Lu}/u.test(piece.text))
    );
  if (step === 'given') return !concluded;
  return step !== 'when' || !concluded || (steps[0] === 'scenario' && piece.form === 'prose');
}

/** Joins the steps of each scenario. "When …" with no "Then …" after it is an ordinary criterion. */
function scenarios(pieces: readonly Piece[]): Piece[] {
  const found: Piece[] = [];
  for (let at = 0; at < pieces.length; ) {
    const run: Piece[] = [];
    const steps: (Step | undefined)[] = [];
    let concluded = false;
    // A keyword on a line of its own heads the list under it.
    let heads = false;
    for (let piece = pieces[at]; piece; piece = pieces[at + run.length]) {
      const step = piece.form === 'scenario' ? undefined : stepOf(piece.text);
      if (
        run.length > 0 &&
        !(heads && !step && piece.form === 'item') &&
        (!steps[0] ||
          steps[0] === 'and' ||
          (step === 'when' && steps.at(-1) === 'when' && steps[0] === 'when') ||
          !continues(steps, step, piece, concluded))
      )
        break;
      run.push(piece);
      steps.push(step);
      if (step) heads = wordCount(piece.text) === 1;
      concluded ||= step === 'then' || (step !== undefined && step !== 'scenario' && hasOutcome(piece.text));
    }
    at += run.length;
    const whole =
      steps[0] === 'scenario' || (concluded && (steps[0] === 'given' || (steps[0] === 'when' && run.length > 1)));
    if (whole) found.push({ ...joinPhrases(run), form: 'scenario', number: run[0]?.number });
    else if (steps[0] !== 'setting' || (run.length === 1 && run[0]?.form !== 'prose'))
      for (const piece of run) found.push(piece);
  }
  return found;
}

/** Lines that were wrapped by hand or by a mail program become one again. */
function unwrapped(pieces: readonly Piece[]): Piece[] {
  const found: Piece[] = [];
  let above = '';
  for (const piece of pieces) {
    const last = found.at(-1);
    const runsOn =
      /(?:,| (?:the|a|an|and|or|of|to|with|is|are))$/.test(above.slice(-8)) ||
      (above.length > 45 &&
        !/^\p{Lu}/u.test(piece.text) &&
        !/[.!?。]$/.test(above) &&
        /^\p{Lu}/u.test(last?.text ?? ''));
    if (last?.form === 'prose' && piece.form === 'prose' && piece.joined && runsOn)
      Object.assign(last, joinPhrases([last, piece]));
    else found.push({ ...piece });
    above = piece.text;
  }
  return found;
}

function pieceOf(entry: OutlineEntry): Piece {
  const form = entry.style === 'id' ? 'id' : entry.style ? 'item' : 'prose';
  return { ...folded(entry), form, joined: entry.joined, number: entry.number };
}

const entries = (parts: readonly Part[]): OutlineEntry[] => parts.filter((part) => part.kind === 'entry');

/** A sub-section that is one criterion: a titled scenario, or a short lead-in that its list completes. */
function asOneCriterion(section: Section): Piece[] | undefined {
  const title = entryOf(textLine(section.title));
  const lead = phraseOf(title.spans);
  const inside = entries(section.children).flatMap(unfold);
  if (titlesCriterion(section.title)) {
    const steps = section.children.flatMap((part) => (part.kind === 'code' ? fencedSteps(part.text) : []));
    const end = inside.findIndex(
      (entry, index) => index > 0 && !entry.style && !entry.joined && !stepOf(textOf(entry.spans)),
    );
    const details = [...inside.slice(0, end < 0 ? undefined : end).map(folded), ...steps];
    return [{ ...withDetails(lead, details), form: title.style === 'id' ? 'id' : 'scenario', number: title.number }];
  }
  const listed = inside.length > 0 && inside.every((entry) => entry.style && !entry.task);
  const fragments =
    listed &&
    section.rank === RANK.colon &&
    !isLabel(lead.text, inside, false) &&
    inside.every((entry) => wordCount(textOf(entry.spans)) < 4);
  if (fragments) return [{ ...withDetails(lead, inside.map(folded)), form: 'item' }];
  const statement = section.children.length === 0 && section.rank <= RANK.capitals && wordCount(lead.text) >= 4;
  return statement ? [{ ...lead, form: title.style ? 'item' : 'prose' }] : undefined;
}

/** The candidates that stand directly in a section, with those of the sub-sections that `enter` lets in. */
export function piecesOf(section: Section, enter: (inner: Section) => boolean, fenced: boolean): Piece[] {
  const signOff = section.children.findIndex(
    (part) => part.kind === 'entry' && !part.style && SIGN_OFF.test(textOf(part.spans)),
  );
  const parts = signOff < 0 ? section.children : section.children.slice(0, signOff);
  const pieces = parts.flatMap((part): Piece[] => {
    if (part.kind === 'entry') return unfold(part).map(pieceOf);
    if (part.kind === 'code') return fenced ? fencedSteps(part.text) : [];
    if (part.kind === 'table') return [];
    if (!enter(part) || isStruck(part.title)) return [];
    const one = asOneCriterion(part);
    if (!one) return piecesOf(part, enter, fenced);
    return [
      ...one,
      ...piecesOf(
        {
          ...part,
          children: part.children.filter(
            (inner) => inner.kind === 'section' && !/^examples\b/i.test(textOf(inner.title)),
          ),
        },
        enter,
        fenced,
      ),
    ];
  });
  const found = unwrapped(scenarios(pieces));
  // Beside a list or a scenario, a table holds examples.
  const tables =
    found.some((piece) => piece.form !== 'prose') &&
    !parts.some((part) => part.kind === 'table' && part.header.some((name) => /criteri|requirement|^then$/i.test(name)))
      ? []
      : parts.filter((part) => part.kind === 'table');
  return [...found, ...tables.flatMap(rowPhrases).map((phrase): Piece => ({ ...phrase, form: 'item' }))];
}

/** A whole list on one line, as in "1) a; 2) b", whose first number is already taken off. */
function enumerated(phrase: Phrase): Phrase[] {
  const [first = '', ...rest] = phrase.text.split(/[;,]? \(?(\d{1,2})[.)] (?=\p{L})/u);
  const inOrder = rest.every((part, index) => index % 2 === 1 || Number(part) === index / 2 + 2);
  if (!inOrder || /\b1[.)] |\b(?:step|version|page|of|to|is|at|by)$/i.test(first)) return [phrase];
  return [first, ...rest.filter((_, index) => index % 2 === 1)].map((text) => excerpt(phrase, text));
}

/** What a criteria section states. Around a list, prose only introduces or comments. */
export function sectionPhrases(section: Section, enter: (inner: Section) => boolean): Phrase[] {
  const pieces = piecesOf(section, enter, true).filter(
    (piece) => !(piece.form === 'prose' && ONLY_ADDRESS.test(piece.text)),
  );
  const listed = pieces.filter((piece) => piece.form !== 'prose' && piece.text);
  const phrases = (listed.length > 0 ? listed : pieces).map(({ text, code }) => ({ text, code }));
  return phrases.length === 1 ? phrases.flatMap(enumerated) : phrases;
}
