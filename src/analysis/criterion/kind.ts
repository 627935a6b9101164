import { anyOf } from './any-of.ts';
import { MEASUREMENT, PERSON, UNCHANGED } from './beyond-a-diff.ts';
import { LONGEST_CRITERION, QUOTED, sentencesOf, withoutAsides } from './clauses.ts';

export type CriterionKind =
  | 'ci'
  | 'review'
  | 'person'
  | 'measurement'
  | 'unchanged'
  | 'tests'
  | 'docs'
  | 'comments'
  | 'removal'
  | 'prohibition'
  | 'behaviour';

export const NOT_IN_A_DIFF: readonly CriterionKind[] = ['ci', 'review', 'person', 'measurement', 'unchanged'];

/** Few enough words that what follows them is still said of the subject. */
const LEAD = String.raw`^(?:\S+ ){0,4}?`;
const CONDITION = /^(?:if|when|once|after|before|until|unless|given|on|for)\b/i;
const RUNNERS =
  'ci|ci/cd|pipelines?|builds?|tests?|specs|suites?|checks|gates?|lint(?:er|ers|ing)?|type-? ?check(?:s|ing)?';

const CHECK_COMMANDS =
  'bunx?|np[mx]|pnpm|yarn|deno|tsc|eslint|biome|jest|vitest|cargo|go (?:test|vet|build)|make|uv|pytest|ruff|mypy|tox|mvn|gradlew?|dotnet';

const CI = anyOf(
  String.raw`^(?:${CHECK_COMMANDS})(?: \S+){0,6}? (?:pass(?:es)?|succeeds|is clean)(?:$|[,.]| (?:when|if|on|with|without|locally|cleanly)\b)`,
  String.raw`${LEAD}(?:${RUNNERS})\b(?: \S+){0,4}? (?:pass(?:es|ing)?|green|succeeds?|successful(?:ly)?)(?:$|[,.:]| (?:on|in|for|with|without|across|after|before|and|locally|cleanly|successfully|\())`,
  String.raw`^(?:\S+ ){0,2}?pass(?:es)? (?:all |the |existing )*(?:${RUNNERS})\b`,
  String.raw`^no (?:new )?(?:lint\w*|compil\w+|type\w*|build|test) (?:errors|warnings|failures)`,
  String.raw`^(?:x|x and x|\S*(?:lint|clippy|vet|tsc|mypy|ruff)\S*) (?:is clean|are clean|pass(?:es)?|succeeds?|reports? no \w+)(?:\.?$| when )`,
  String.raw`${LEAD}(?:builds|compiles)(?: and \w+)? (?:without|with no|cleanly|successfully|on)\b`,
  '^(?:a )?green (?:ci|build|pipeline)',
);
const NEW_TESTS = /\b(?:add(?:ed)?|new|writ(?:e|ten)|cover(?:s|ing)?|created?|updated?)\b/i;
const REVIEW = anyOf(
  String.raw`^(?:\S+ ){0,2}?(?:code|peer)[- ]review(?:ed\b|s?(?:$|[.,]| (?:is|has|was|by|done|complete|approv|pass)))`,
  String.raw`^(?:the |this |all )?(?:pr|mr|pull request|code|changes?)(?: \w+){0,3}? (?:reviewed|approved|approvals?)\b`,
  String.raw`^(?:reviewed|approved)(?: and \w+)?(?:$|\.| by (?:\S+ ){0,3}?(?:reviewer|maintainer|peer|developer|engineer|code ?owner))`,
  String.raw`^(?:at least )?(?:one|two|three|\d) (?:\w+ )?(?:approvals?|reviewers? (?:has |have )?approv)`,
);
const TESTS = anyOf(
  String.raw`^(?:\S+ ){0,3}?(?:tests\b(?<!(?:script|command|tool|it) tests)|test (?:cases?|suites?|covers?|coverage|proves?|verifies|asserts?)|specs\b)`,
  String.raw`^(?:an? |the |new )?(?:test|coverage)\b(?! (?:projects?|data|mode|env\w*|users?|accounts?|reporting)\b)`,
  String.raw`^(?:\S+ ){0,8}?(?:unit|integration|regression|e2e|end-to-end|automated|acceptance|snapshot|smoke)[- ](?:test|coverage)`,
  String.raw`\b(?:add|write|include|update|adjust|extend|has|have)\w{0,2} (?:\S+ ){0,2}?tests?\b(?! (?:projects?|data|mode|matrix))`,
  String.raw`\b(?:is|are|be|fully|well|unit)[- ]tested\b|\bcovered (?:by|with|in) (?:\S+ ){0,3}?tests?\b|\btests? (?:cover|verif|assert|prove)`,
);
const COMMENTS = /\b(?:doc-?strings?|[jt]sdocs?|javadocs?|godocs?|rustdocs?|(?:doc|code|inline) comments?)\b/i;
const MANUALS =
  'docs|documentation|readme|change ?log|release notes|guides?|guidance|manual|wiki|runbook|man ?page|adr';
const DOCS = anyOf(
  String.raw`^(?:\S+ ){0,2}?(?:${MANUALS})(?:\.\w+)?(?::|$|\.| (?:\S+ ){0,2}?(?:is|are|has|have|should|must|entry|section|for|that|(?:updat|add|creat|cover|describ|explain|mention|includ|list|reflect|referenc|stat|note|document|show|exist)(?:e?s|ed))\b)`,
  String.raw`^(?:update|add|write|create|extend|revise)\w? (?:\S+ ){0,3}?(?:${MANUALS})\b`,
  String.raw`\b(?:${MANUALS}) (?:describe|explain|mention|cover)s?\b`,
  String.raw`\bdocumented\b|^document (?:the|how|all|a|an|new|this|every|each|usage|what)\b`,
  String.raw`\b(?:described|explained|mentioned|noted|recorded|listed|added|covered) (?:in|to) (?:\S+ ){0,3}?(?:${MANUALS}|doc\b|\S+\.(?:md|rst|adoc)\b)`,
  String.raw`^(?:the )?\S+\.(?:md|rst|adoc)\b (?:\S+ ){0,4}?(?:updated|exists|covers|describes|explains|mentions|documents)`,
);
const REMOVAL = anyOf(
  '^(?:remove|delete|drop|eliminate|get rid of) ',
  String.raw`^(?:\S+ ){1,10}?(?:is|are|be|been) (?:\w+ly )?(?:removed|deleted|dropped)(?:$|\.| from the (?:code|repo))`,
  String.raw`^(?:\S+ ){1,3}?(?:function|method|class|helper|struct|interface|component|constant) (?:\S+ ){0,6}?be (?:\w+ly )?(?:removed|deleted|dropped)\b`,
  String.raw`\bno longer exists?\b`,
);
const PROHIBITION = anyOf(
  "^(?:no|never|nothing|do not|don't|avoid) ",
  String.raw`${LEAD}(?:(?:must|should|shall|may|does|do|is|are|will) (?:not|never)|(?:must|should|does|do|is|are)n't|never)\b`,
);

/** Quoted text is data: a message that says "tests passed" asks for no test. File names stay. */
function plainClauses(text: string): string[] {
  const plain = text
    .slice(0, LONGEST_CRITERION)
    .toLowerCase()
    .replace(QUOTED, (quote) => (/\.\w{2,4}.$/.test(quote) ? quote.slice(1, -1) : 'x'));
  return sentencesOf(plain).map((clause) => withoutAsides(clause).replace(/\s+/g, ' ').trim());
}

function kindOfClause(clause: string): CriterionKind {
  if (CONDITION.test(clause)) return 'behaviour';
  if (PERSON.test(clause)) return 'person';
  if (REVIEW.test(clause)) return 'review';
  if (CI.test(clause)) return NEW_TESTS.test(clause) && TESTS.test(clause) ? 'tests' : 'ci';
  if (MEASUREMENT.test(clause)) return 'measurement';
  if (TESTS.test(clause)) return 'tests';
  if (COMMENTS.test(clause)) return 'comments';
  if (DOCS.test(clause)) return 'docs';
  if (UNCHANGED.test(clause)) return 'unchanged';
  if (PROHIBITION.test(clause)) return 'prohibition';
  return REMOVAL.test(clause) ? 'removal' : 'behaviour';
}

/** The first clause says what is asked. The others give details. */
export function kindOf(text: string): CriterionKind {
  return kindOfClause(plainClauses(text)[0] ?? '');
}

/** True also where passing checks are only a part of the ask, as in "Tests cover the parser; lint passes". */
export function asksForGreenCi(text: string): boolean {
  return plainClauses(text).some((clause) => !CONDITION.test(clause) && CI.test(clause));
}
