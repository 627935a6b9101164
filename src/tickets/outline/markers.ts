import { dropStart, rawText, type Span, type TextLine } from '../formats/lines.ts';

/** `id` is a prefix such as "AC1:", which marks a criterion wherever it stands. */
export type Style = 'bullet' | 'minor' | 'number' | 'id';

const ID =
  /^[[(]?(?:AC|A\/C|AK|CA|Acceptance criteri(?:on|a)|Criterion)[-\s#_.]{0,2}\d{1,3}(?:\.\d{1,2})?(?: \([^()]{1,40}\)(?=:))?(?:[\])]\s*:?|\s*[:：.–—-](?!\d)|\s(?=\s*\p{Lu})|$)\s*/u;

const TYPED: [Style, RegExp][] = [
  [
    'minor',
    /^(?:[◦○▫]\s*|o(?:\t|\s{2,})|o\s(?=\p{Lu})|(?:\(?(?:[a-h]|[ivx]{2,4})|[ivx])[.)]\s+|\d{1,2}\.\d{1,2}\.?\s+(?=[\p{Lu}\p{Lo}]))/u,
  ],
  ['number', /^(?:\d{1,3}\s?(?:\.-|[.)．）、](?!\d)|[-–:]\s)|[(（]\d{1,3}[)）]|[①-⑳]|#\d{1,3}[.:)]\s)\s*/],
  ['bullet', /^(?:[•●▪■‣⁃∙·・►▶➢➤→\uF0B7\uF0A7]\s*|(?:[-*+–—]|->|=>)(?:\s+|$)|-(?=\p{Lu}\p{Ll}|\[))/u],
];

const TICK =
  /^(?:\[[\sxX✓✔~/-]{0,3}\](?!\()|\((?:[/x!?+-]|on|off|\*[rgby]?)\)|[☐☑☒□✅✓✔✗✘❌⬜🔲]\uFE0F?|:(?:white_check_mark|heavy_check_mark|check_mark|cross_mark|x):)\s*/u;

export interface UnmarkedText {
  spans: Span[];
  style: Style | undefined;
  /** It has a check box or a tick. */
  task: boolean;
  /** The number that it is written with, such as `3` or `1.2`. */
  number: string | undefined;
}

function cut(spans: Span[], pattern: RegExp): Span[] | undefined {
  const found = spans[0]?.code ? null : pattern.exec(rawText(spans));
  return found ? dropStart(spans, found[0].length) : undefined;
}

/** Takes off the bullets, numbers and boxes that people type, or that survive a paste from a word processor. */
export function takeMarkers(line: TextLine): UnmarkedText {
  let spans = cut(line.spans, /^\s+/) ?? line.spans;
  let style: Style | undefined = line.marker;
  for (const [typed, pattern] of style ? [] : TYPED) {
    const rest = cut(spans, pattern);
    if (!rest) continue;
    [spans, style] = [rest, typed];
    break;
  }
  const unticked = cut(spans, TICK);
  if (unticked) spans = cut(unticked, /^#\d{1,3}\s+/) ?? unticked;
  // An editor adds a bullet or a box, and the author types or pastes one more. A minus before a number is a sign.
  if (style || unticked) spans = cut(spans, /^(?:[-*+–]\s+(?=[^\d\s])|[•●▪◦·]\s*)/) ?? spans;
  const withoutId = cut(spans, ID);
  // An id with nothing after it is kept: it is a title or a placeholder.
  if (withoutId) [spans, style] = [withoutId.length > 0 ? withoutId : spans, 'id'];
  const markers = rawText(line.spans).slice(0, -rawText(spans).length || undefined);
  const number =
    markers
      .replace(/ \(.*\):/, '')
      .match(/\d+(?:\.\d+)?/g)
      ?.at(-1) ?? line.number;
  return { spans, style: style ?? (unticked ? 'bullet' : undefined), task: unticked !== undefined, number };
}
