import { stepOf } from '../outline/gherkin.ts';
import type { Phrase } from './phrase.ts';

const UNFILLED = [
  /^(?:tb[dcas]|to ?do|wip|xxx+|fixme|placeholder|pending|coming soon|to follow|folgt|à (?:définir|compléter)|por definir|a definir|未定|待定)$/i,
  /^(?:tb[dca]|todo)\s*[-–—:(,]|^(?:tb[dca]) (?:with|after|by|once|in|at)\b/i,
  /^(?:(?:more )?to|will) be (?:defined|determined|decided|confirmed|added|written|done|discussed|filled)\b/i,
  /^(?:(?:this is )?(?:an? |the )?(?:first|second|third|another|next|more|further|other|additional|some|sample|example|your) )?(?:acceptance )?(?:criteri(?:on|a|um|os?)|ac|item|requirement|condition|scenario|task|thing|outcome|kriterium|critère|critério)[ #-]*(?:\d+|one|two|three|[a-cnx])?(?: (?:goes? )?here)?$/i,
  /^(?:add|describe|list|enter|insert|write|fill in|define|put|type|your)\b.{0,60}\b(?:criteri(?:on|a)|requirements?|conditions?|(?:more|additional|further|other) \w+|text|expected \w+) (?:goes? )?here\b/i,
  /^(?=.{0,70}$)(?=.*\b[ck]rit[eéè]r)(?=(?:.* )?(?:here|aqu[ií]|hier|ici|qui(?= *$))(?: |$))/i,
  /^(?:add|describe|list|enter|insert|write|define|specify|outline|replace (?:this )?with) (?:(?:more|additional|further|other|any|the|your|own|an?|specific|testable) )*(?:acceptance )?criteri(?:on|a)(?: (?:as needed|if needed|below|for this \w+))?$/i,
  /^(?:lorem ipsum|a clear and concise description of|(?:replace|delete|remove) this (?:line|text|example|sample)\b|this is an? (?:example|sample|placeholder)\b)/i,
];

// A template's own words about what belongs in the section.
const PROMPTS = [
  /^(?:what|which|how)\b.{0,40}\b(?:must|needs? to|ha(?:s|ve) to|should|will|do)\b.{0,60}\b(?:we|you|this (?:story|issue|ticket|task))\b.*\b(?:close|know|done|accept|verify|test|this)\b/i,
  /^(?:please )?(?:describe|list|define|specify|outline|write down) (?:here )?(?:all )?(?:the |any )?(?:\w+ )?(?:things|conditions|criteria|outcomes) (?:that|which|under which|needed|required)\b/i,
  /^(?:please |briefly )?(?:describe|list|define|specify|outline|state|what|how|when|a list of|(?:the )?(?:conditions|criteria))\b.{0,100}\b(?:(?:this|the) (?:user )?(?:story|issue|ticket|task|work|feature) (?:to be|is|as|can be)|this (?:to be|is|as|can be)|considered|(?:call|consider|mark) (?:this|it)(?: \w+){0,2}) (?:considered |marked )?(?:done|complete|completed|finished|accepted|closed)(?: \w+)?$/i,
  /^.{0,60}\b(?:done|complete|completed|finished|accepted|closed|resolved) (?:when|once|if|after|as soon as)$/i,
];
const BREAKS_OFF =
  /^.{0,80}\b(?:when|once|if|that|to|can|should|must|cuando|quando|wenn|dass|quand|lorsque|que) ?(?:\.{3,}|…)$/i;

const SLOT =
  /\([^()]*\)|\[[^[\]]*\]|<[^<>]*>|\{[^{}]*\}|«[^«»]*»|‹[^‹›]*›|⟨[^⟨⟩]*⟩|【[^【】]*】|^([%$@#=+|~]{1,3})\D.*\1$/g;
const SAMPLE_WORD =
  /^(?:x{2,}|scenario|as|an?|the|i|want|so|that|some|something|title|name|initial|state|context|preconditions?|action|event|happens|occurs|expected|outcome|result|tbd|todo)$/i;

/** Nothing but keywords, slots and the words that templates put in their place. */
function isSkeleton(text: string): boolean {
  const steps = stepOf(text) === 'scenario' ? text.replace(/^.*?(?=\bgiven\b)|^[^\s:]+/i, '') : text;
  // Dots straight after every keyword mark what follows as the template's hint.
  if (/^\W*given\W?(?:\.{3}|…).*\bthen\W?(?:\.{3}|…)/i.test(steps)) return true;
  const words = steps.replace(SLOT, ' ').match(/\p{L}+/gu) ?? [];
  return words.every((word) => SAMPLE_WORD.test(word) || stepOf(word));
}

/** Template text that nobody filled in. */
export function isPlaceholder({ text, code }: Phrase): boolean {
  if (code.length > 0) return false;
  const start = text.slice(0, 500);
  const bare = /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/u.exec(start)?.[0] ?? '';
  return [...UNFILLED, ...PROMPTS].some((pattern) => pattern.test(bare)) || BREAKS_OFF.test(text) || isSkeleton(start);
}
