import { anyOf } from './any-of.ts';

// How criteria are worded that no change could show.

const PEOPLE =
  'qa|po|pm|product(?: owner| manager)?|stakeholders?|design(?:er)?s?|ux|legal|security team|support(?: team| agents)?|finance|marketing|compliance';
/** What people do about a change. The perfect tense in a main clause tells that it is to be done once. */
const ERRANDS =
  'approved|reviewed|signed|agreed|accepted|confirmed|trained|briefed|consulted|told about|shown how|run on';
const NO_RELATIVE = String.raw`(?:(?!\b(?:that|who|which|once|when|if|after|until|unless)\b).){0,80}`;
const PLATFORM = 'macos|windows|linux|ios|android|iphone|ipad|mobile|bash|zsh';
export const PERSON = anyOf(
  String.raw`^${NO_RELATIVE}\b(?:has|have) (?:been )?(?:${ERRANDS})\b`,
  String.raw`\bbefore (?:the |it |we |this )?(?:launch(?:es)?|go(?:es|ing)?[- ]live|roll-?out|ships?)\b`,
  String.raw`^(?:\S+ ){0,3}?(?:staff|agents|team|colleagues) (?:is|are) (?:trained|briefed)\b`,
  String.raw`\b(?:agreed|discussed|shared|aligned) with (?:\S+ ){0,2}?(?:team|stakeholders|${PEOPLE})\.?$`,
  String.raw`^(?:the )?(?:release|feature|change|package|pr|pull request) is (?:announced|live|merged|published|deployed|released)\b`,
  String.raw`^(?:\S+ ){0,3}?(?:works?|looks? \w+|verified|\S*tested) (?:on|with|in) (?:both |an? |the |real )*(?:${PLATFORM}|dev\b)`,
  String.raw`^(?:screenshots?|a follow-up|follow-ups?|a decision|findings|scope|branch protection)\b`,
  String.raw`\b(?:repository|repo|github|gitlab) settings\.?$|\bwcag\b`,
  String.raw`\b(?:accepts?|approves?) our\b`,
  String.raw`\b(?:sign(?:s|ed)?[- ]?off|uat)\b`,
  String.raw`\bmanual(?:ly)? (?:qa|test|verif|check|confirm|validat|inspect)`,
  String.raw`\b(?:tested|verified|checked|confirmed|validated) (?:manually|by hand|(?:on|in) (?:staging|production|prod|a real|real)\b)`,
  String.raw`\b(?:approved|accepted|reviewed|verified|tested|confirmed|validated) (?:by|with) (?:the |a )?(?:${PEOPLE})\b`,
  `^(?:the )?(?:${PEOPLE})(?: team)?(?: (?:has|have|is|are|must|should))?(?: been)? (?:approv|accept(?:s|ed) (?:the|it)|verifie|confirm(?:s|ed)|review|agree|informed|trained)`,
  String.raw`^(?:\S+ ){0,3}?(?:deployed|released|rolled out|demo(?:ed|nstrated)|presented) (?:to|on|in|at) (?:the )?(?:staging|prod|team|sprint|${PEOPLE})`,
  String.raw`^(?:the )?(?:pr|pull request|commit) (?:title|description|body)\b`,
  String.raw`^(?:\S+ ){0,3}?(?:works?|renders?|displays?|looks?|tested)\b.{0,30}\b(?:chrome|firefox|safari|(?:all|major|supported|modern) browsers)\b`,
  String.raw`^(?!x is clean)(?:\S+ ){0,3}?(?:is|are|be|feels?|looks?|remains?) (?:\w+ )?(?:clean|maintainable|readable|small and focused|intuitive|user-friendly|easy to|polished|well[- ]structured)\b`,
  String.raw`^(?:\S+ ){0,3}?(?:follows?|adheres? to|meets?) (?:\S+ ){0,3}?(?:conventions|standards|best practices|style guide|guidelines)\b`,
  String.raw`\b(?:recorded|noted|documented|attached|posted) (?:on|in|to) (?:the|this) (?:ticket|task|issue|story|pr|pull request)(?:$|[.,;]|'s| (?:notes|description|and|or|with)\b)`,
  String.raw`^(?:investigate|research|reproduce|discuss|find out|(?:identify|determine|find|understand) (?:the )?(?:root cause|why))\b`,
  String.raw`^(?:the )?root cause\b.{0,60}\b(?:identified|found|understood|known)\b`,
  String.raw`\b(?:matches|match) the (?:figma|mock-?ups?|designs?)\b`,
);
export const MEASUREMENT = anyOf(
  String.raw`^(?:the )?(?:load tests?|benchmarks?) shows?\b|\blighthouse\b`,
  String.raw`^(?:the |peak )?(?:memory|cpu|bundle size|error rate|conversion|throughput|uptime|latency)\b.{0,40}\b(?:stays?|improves?|drops?|grows?|is (?:below|under|reduced))\b`,
  '^performance (?!tests?|logs?|metrics?)',
  String.raw`\b(?:(?:down)?loads?|responds?|renders?|completes?|finish(?:es)?|runs?|takes?|returns?|time|latency|overhead|p\d\d)\b(?: \S+){0,5}? (?:(?:under|within|below|less than|at most) |[<≤]=? ?)\d[\d.]{0,6} ?(?:ms|milli|s\b|sec|min)`,
  String.raw`^(?:\w+ ){0,2}coverage (?:\w+ ){0,4}[>≥=]{0,2} ?\d+ ?%`,
);
export const UNCHANGED = anyOf(
  String.raw`^(?:\S+ ){0,16}?(?:(?:remains?|stays?|is|are|be|works?) (?:unchanged|unaffected|untouched|byte-identical|the same(?! as (?!before)))|not (?:be )?(?:affected|regress\w*|broken)|as before)\b`,
  String.raw`\bno (?:\w+ )?(?:regressions?|breaking changes?)\b`,
  String.raw`^(?:\S+ ){0,3}?backwards?[- ]compatib`,
  String.raw`\b(?:continues? to|still) (?:work|function|behave|pass)`,
  String.raw`\b(?:keeps?|maintains?|preserves?|retains?) (?:its|their|the) (?:current|existing|previous) behaviou?r`,
  String.raw`^no (?:user-visible|behaviou?r(?:al)?|functional) changes?\b|^(?:all )?existing\b.{0,80}\b(?:preserved|maintained|intact|remains?|stays?)\.?$`,
);
