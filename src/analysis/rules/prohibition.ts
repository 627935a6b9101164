import { isFileNamed } from '../criterion/named.ts';
import { cite } from '../locate/cite.ts';
import { ruleOnBehaviour } from './behaviour.ts';
import { hasExemption, ignoresExempted } from './clauses/exemption.ts';
import type { CriterionContext } from './context.ts';
import { asCode, byRule, listed, type RuleResult } from './result.ts';
import { nameOf } from './wording.ts';

const NOT =
  "^(?:(?:the |this |new )*(?:code|change|pr|implementation|solution) )?(?:(?:must|should|shall|does|do) not|don't|never)";
const THING = String.raw`\x60([^\x60]{2,80})\x60`;
/** Only a ban without a condition or a scope can be broken by one line. */
const END = String.raw`(?: (?:calls?|statements?|imports?))?(?: (?:is|are) (?:added|used|introduced|left))?(?: anywhere| in (?:the )?(?:new |production )?code)?\.?$`;
const BANNED = new RegExp(
  `(?:${NOT} (?:use|call|import|add|introduce|contain)|^no(?: new)?(?: (?:uses? of|calls? to))?) ${THING}${END}`,
  'i',
);
const FROZEN = new RegExp(
  String.raw`(?:${NOT} (?:change|modify|touch|edit)|^no changes? (?:to|in)) \x60?([\w./-]{2,200}?)\x60?\.?$|^\x60?([\w./-]{2,200})\x60? (?:is|must|should|remains|stays) (?:not (?:be )?(?:changed|modified|touched)|(?:remain |stay |be )?(?:unchanged|untouched))\.?$`,
  'i',
);

const NO_DEPENDENCIES = new RegExp(
  String.raw`(?:^no|${NOT} (?:add|introduce)(?: any)?) (?:(?:new|additional|external|third-party|runtime) ){0,3}dependenc(?:y|ies)(?: (?:is|are))?(?: (?:added|introduced))?\.?$`,
  'i',
);
const MANIFEST =
  /(?:^|\/)(?:package\.json|go\.mod|cargo\.toml|pyproject\.toml|setup\.(?:py|cfg)|pipfile|gemfile|podfile|pom\.xml|composer\.json|pubspec\.yaml|mix\.exs|package\.swift|cmakelists\.txt)$|requirements[\w/-]{0,40}\.(?:txt|in)$|[.-]lock(?:b|\.\w+)?$|\.(?:gradle(?:\.kts)?|\w\wproj|props|gemspec|sbt|versions\.toml)$/i;
const GUARD =
  /\b(?:throw|raise|continue|40[139]|422|return (?:\S+, )?(?:false|err\w*))\b|filter|skip|exclud|omit|redact|mask|sanitiz|reject|forbid|den[yi]/i;

function holds(line: string, banned: string): boolean {
  for (let at = line.indexOf(banned); at >= 0; at = line.indexOf(banned, at + 1))
    if (!/[\w"'`.]/.test(line.charAt(at - 1)) && !/\w/.test(line.charAt(at + banned.length))) return true;
  return false;
}

function ruleOnBan(banned: string, { index, change }: CriterionContext): RuleResult {
  for (const passage of index.passages.filter(({ role, medium }) => role === 'code' && medium === 'code')) {
    const added = passage.added.filter(({ text }) => holds(text, banned)).slice(0, 1);
    if (added.length === 0) continue;
    const first = cite({ ...passage, added }, [], index);
    return byRule('contradicted', `${nameOf(first)} has ${asCode(banned)} in an added line.`, [first]);
  }
  if (change.unread.length > 0) return byRule('unchecked', `${asCode(banned)} may be in a file that went unread.`);
  return byRule('manual', `No added line has ${asCode(banned)}. Older code was not searched.`);
}

function ruleOnFrozen(name: string, { index, change }: CriterionContext): RuleResult | null {
  const within = (path: string): boolean =>
    isFileNamed(path, name) || `/${path}`.includes(`/${name.replace(/\/?$/, '/')}`);
  const changed = [...change.files, ...change.unread]
    .map(({ path }) => path)
    .concat(change.ignored)
    .find(within);
  if (!/[./]/.test(name) || !(changed || change.treePaths.some(within))) return null;
  if (!changed) return byRule('evidenced', `${asCode(name)} did not change.`);
  const passage = index.passages.find(({ file }) => file.path === changed);
  return byRule('contradicted', `${asCode(changed)} changed.`, passage ? [cite(passage, [], index)] : []);
}

function ruleOnDependencies({ change }: CriterionContext): RuleResult {
  const paths = [...change.files, ...change.unread].map(({ path }) => path).concat(change.ignored);
  const manifests = paths.filter((path) => MANIFEST.test(path));
  if (manifests.length === 0) return byRule('evidenced', 'No manifest or lockfile changed.');
  return byRule('manual', `Needs a person: ${listed(manifests.map(asCode))} changed.`);
}

/** What must not happen, or must stay as it is, is often met by writing nothing. So it is never missing. */
export function ruleOnProhibition(context: CriterionContext): RuleResult {
  const { wording, kind, criterion } = context.parsed;
  if (NO_DEPENDENCIES.test(wording)) return ruleOnDependencies(context);
  const banned = BANNED.exec(wording)?.[1];
  if (banned) return ruleOnBan(banned.replace(/\(\)$/, ''), context);
  const [, after, before] = FROZEN.exec(wording) ?? [];
  const frozen = after ?? before;
  const settled = frozen && ruleOnFrozen(frozen, context);
  if (settled) return settled;

  // Code that breaks a prohibition shares as many words with it as code that keeps it.
  const result = ruleOnBehaviour(context);
  const guarded = context.ranked[0]?.added.some(({ text }) => GUARD.test(text));
  // A title such as "Search does not work" or "Don't log tokens" is about what the code did until this change.
  const complaint = criterion.origin === 'inferred' && criterion.text === context.ticket.ticket.title;
  const kept = ((guarded || result.checked) && !ignoresExempted(context)) || hasExemption(context);
  const faulted = result.flaw || (result.status === 'manual' && !result.weak && result.evidence.length > 0);
  if (kind === 'prohibition' && (complaint || faulted || (result.status === 'evidenced' && kept))) return result;
  const what = kind === 'prohibition' ? 'this never happens' : 'nothing else changed';
  const evidence = result.status === 'missing' ? [] : result.evidence;
  // What a diff cannot show, a test can.
  const weak = kind === 'prohibition' && (result.status === 'evidenced' || Boolean(result.weak));
  return { ...byRule('manual', `Needs a person: a diff cannot show that ${what}.`, evidence), weak };
}
