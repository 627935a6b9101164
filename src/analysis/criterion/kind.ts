export type Kind = 'ci' | 'review' | 'person' | 'unchanged' | 'tests' | 'docs' | 'behaviour';

const CI =
  /\b(?:ci|pipelines?|builds?|tests?|suites?|checks|gates?|lint\w*|type-?check\w*)\b[^.;:]{0,40}?\b(?:pass(?:es|ing)?|green|succeeds?)\b/i;
const REVIEW =
  /\b(?:(?:code|peer)[- ]review(?:ed)?|(?:pr|pull request|code|change) (?:is |has been |was )?(?:reviewed|approved))\b/i;
const PERSON = /\b(?:sign(?:s|ed)?[- ]off|manual(?:ly)? (?:test|verif|check)\w*|on staging|demo(?:ed)? to|qa)\b/i;
const UNCHANGED = /\b(?:unchanged|no regressions?|backwards?[- ]compatib\w+|continues? to work|unaffected)\b/i;
const TESTS = /\b(?:tests?|tested|coverage)\b/i;
const DOCS = /\b(?:docs|documentation|documented|readme|changelog|guide|release notes)\b/i;

export function kindOf(text: string): Kind {
  if (REVIEW.test(text)) return 'review';
  if (PERSON.test(text)) return 'person';
  if (CI.test(text)) return 'ci';
  if (TESTS.test(text)) return 'tests';
  if (DOCS.test(text)) return 'docs';
  return UNCHANGED.test(text) ? 'unchanged' : 'behaviour';
}
