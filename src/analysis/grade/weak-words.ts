import { anyPhrase } from './finding.ts';

/** Matters of taste, whatever else the criterion says. */
export const TASTE = anyPhrase(`
  (?:user|mobile|developer)[- ]friendly, intuitive(?:ly)?, eas(?:y|ier) to \\p{L}+, easy-to-use, (?:simple|pleasant|nice) to use
  seamless(?:ly)?, elegant(?:ly)?, delightful, beautiful(?:ly)?, slick, sleek, polished, attractive, (?:visually )?appealing
  (?:looks?|feels?|reads?|sounds?) (?:and feels? )?(?:more |really |very )?(?:good|nicer?|great|right|better|fine|ok(?:ay)?|welcoming|inviting|familiar|cohesive|trustworthy|decent|modern|clean(?:er)?|professional|natural|pretty|fresh|premium|tidy|well)
  (?:good|great|better|nice|smooth|pleasant|best|improved|positive|excellent) (?:user |customer )?(?:experience|ux), nicely
  makes? sense, as (?:needed|necessary|appropriate), (?:where|when|if|wherever|whenever) (?:appropriate|possible|sensible|practical|feasible|it matters)
  reasonabl[ey], sensibl[ey], adequate(?:ly)?, satisfactor(?:y|ily), decent(?:ly)?, appropriately, suitably, accordingly, somehow
  the right (?:thing|way), best practices?, state[- ]of[- ]the[- ]art, industry[- ]standards?, (?:high|good|top)[- ]quality, hassle[- ]free, effortless(?:ly)?, frictionless, painless
  (?:is|are|be) (?:happy|satisfied), more or less, (?:works?|behaves?|functions?) as (?:expected|intended|desired|designed|it should|they should), (?:just works?|works? (?:well|fine|great))
  (?:the way|as|how|what) (?:\\p{L}+ ){1,2}would expect, (?:easily|readily) (?:understood|understandable|found|readable|usable|accessible), (?:not|never) (?:be |get |feel )?(?:confus(?:ed|ing)|overwhelm\\p{L}+|annoy\\p{L}+|frustrat\\p{L}+|clunky|cluttered)
  self[- ]explanatory, eye[- ]catching, world[- ]class, best[- ]in[- ]class, future[- ]proof, production[- ]ready, enterprise[- ]grade, good enough, up to (?:scratch|standard), in (?:a|an|the) (?:proper|appropriate|suitable|correct|usual|nice|good|smart|clever) (?:way|manner|fashion)
  benutzerfreundlich\\p{L}*, intuitiv\\p{L}*, angemessen\\p{L}*, wie erwartet, sinnvoll\\p{L}*, convivial\\p{L}*, intuiti(?:f|fs|ves), comme prévu
  facile à utiliser, fácil de usar, amigable, amigável, adecuadamente, adequadamente, como se espera, gebruiksvriendelijk, удобн\\p{L}+
`);

/** Empty unless the criterion goes on to say what it means. */
export const FILLER = anyPhrase(`
  (?:works?|working|behaves?|functions?|handled|handles? \\p{L}+|managed|dealt with|displayed|displays?|shown|renders?|rendered|processed|done|implemented|formatted|treated) (?:correctly|properly|gracefully|well|right|cleanly|normally|smartly|intelligently)
  (?:properly|correctly|gracefully) (?:handled|handles?|managed), as expected, (?:is|are|be|gets?) (?:handled|taken care of|dealt with|considered|taken into account)(?=\\.?$)
  (?:is|are|be|feels?|stays?|remains?) (?:more |very |really )?(?:clear(?:er)?|simpler?|easy|easier|nicer?|good|better|clean(?:er)?|modern|helpful|useful|usable|meaningful|understandable|obvious|convenient|flexible|robust|maintainable|secure|improved|enhanced|optimi[sz]ed|acceptable|appropriate|suitable|sufficient|relevant|straightforward|engaging|tidy|neat|friendly|informative)(?= and | enough| for |[.;]|$)
  (?:an? )?(?:appropriate|suitable|proper|sufficient|necessary|important|relevant|meaningful|helpful|useful|nice|good) (?:error |level of )?(?:messages?|feedback|handling|information|details|logging|validation|actions?|response|results?|defaults?|measures|content|data|people|users)
  (?:it|everything|all) works(?=\\.?$), ^improved?, stuff, something, ordnungsgemäß, funktioniert (?:korrekt|richtig|gut), fonctionne (?:correctement|bien), funciona (?:correctamente|corretamente|bien|bem)
`);

/** Praise that may stand anywhere. It is a defect where the criterion says little else. */
export const PRAISE = anyPhrase(`
  correctly, properly, gracefully, cleanly, neatly, smartly, intelligently, easily, comfortably, conveniently, securely, safely, sufficiently, thoroughly, effectively, optimally
  well[- ](?:tested|documented|structured|organi[sz]ed|designed|written|formatted|presented|integrated|thought[- ]out), (?:kept|is|are|be) safe(?! to| for), better than, without (?:any )?(?:problems?|issues?|trouble|hassle|friction)
  appropriate, suitable, proper, useful, helpful, meaningful, modern, professional, friendly, nice, good, robust, readable(?= format| way| and |[.;]|$), understandable, convenient, optimal, ideal, pleasing, engaging, compelling, logical(?= order| way| place), (?:the )?usual, sufficient, uncluttered, acceptable
`);
export const EXPLAINED =
  /\b(?:by|with|without|when|if|for|including|namely|i\.e|e\.g|such as|instead|rather than)\b|[:(]/i;

/** Words for speed, which only a time makes checkable. */
export const SPEED = anyPhrase(`
  (?<!fails? )fast(?:er)?(?! (?:path|forward|lane|mode|track|fail|delivery|shipping)), quick(?:ly|er)|quick(?= enough| and |[.;]|$), rapidly(?! \\p{L}+ing), speedy, snappy, swift(?:ly), prompt(?:ly), in a timely \\p{L}+, timely, sluggish, laggy
  (?:not|never|n['’]t) (?:be |feel |get )?(?:too )?slow(?:er)?, slow(?:s)? down, (?:take|takes|taking|wait) (?:too |very )?long, in no time, near(?:ly)?[- ](?:instant\\p{L}*|real[- ]time), almost (?:instant\\p{L}*|immediately|always|never)
  (?:as )?soon(?! as| after), shortly, asap, without (?:\\p{L}+ )?(?:delay|lag), (?:short|acceptable|little) (?:amount of )?(?:time|while|delay), performant, performs? (?:well|better)
  (?:feels?|is|are|be|seems?) (?:instant(?:aneous)?|quick|speedy), in (?:good|due) (?:time|course), in a (?:flash|moment|short while), (?:without|no) (?:much|undue|long|excessive) (?:delays?|wait(?:s|ing)?|lag), before long
  schnell(?:er)?, zeitnah, rapide(?:ment)?, r[áa]pid[oa](?:mente)?, snel, быстро
`);
export const DURATION =
  /(?:\d|\b(?:an?|one|two|three|five|ten|half)\b)[ -]?(?:%|(?:[mµn]?s|(?:milli)?se[ckg]\p{L}*|min\p{L}*|h|hours?|days?|fps|x|times|frames?)\b)|\btwice\b|(?:within|under|below|[<≤]) ?[\d§]/iu;

const METRIC =
  '(?:performance|latency|throughput|coverage|uptime|downtime|availability|accuracy|overhead|footprint|usage|consumption|speed|(?:load|loading|response|startup|start-up|build|wait|waiting|run|query|processing) times?|(?:error|failure|bounce|conversion|success|crash) rates?|(?:bundle|file|page|image|payload|app|download) (?:size|weight)s?)';
const DEGREE =
  '(?:good|acceptable|reasonable|high(?:er)?|low(?:er)?|small(?:er)?|short(?:er)?|better|improve[sd]?|reduce[sd]?|increase[sd]?|decrease[sd]?|minimi[sz]e[sd]?|minimal|optimi[sz]e[sd]?|sufficient)';

/** Other qualities that have a unit. */
export const QUANTITY = anyPhrase(`
  ${METRIC}(?: (?:of|for|on|in) \\S+(?: \\S+)?(?: \\S+)?)? (?:(?:is|are|be|should|must|stays?|remains?|kept|gets?|\\p{L}+ly|much|very) )*${DEGREE}, ${DEGREE} (?:the )?(?:\\p{L}+ )?${METRIC}
  to a minimum, (?:much|far|a lot|a bit|slightly|way) (?:\\p{L}+er|less|more), highly \\p{L}+, always (?:available|up|online)(?= and |[.;]|$), ^(?:most|fewer|many|hardly any|almost all|nearly all) (?!recent)\\p{L}+s, the (?:vast )?majority of
  (?:large|huge|big|massive) (?:files|data ?sets|volumes|amounts|numbers|catalog\\p{L}*), (?:many|numerous) (?:concurrent|simultaneous|parallel), efficient(?:ly)?, smoothly, (?:is|are|be|feels?) smooth
  scalable, scales?(?= well| to| with| under|[.;]|$), highly available, high availability, (?:is|are|be|stays?|remains?) (?:reliable|stable|responsive|lightweight|modest|moderate|small|low|short|accurate|cheap)(?= under| enough| and | even| at|[.;]|$)
  (?:high|heavy|peak) (?:load|traffic|volumes?|throughput|concurrency|performance), (?:works?|runs?) reliably, minimal(?= \\p{L}*(?:impact|overhead|delay|latency|memory|downtime|effort|load)|[.;]|$), negligible
  noticeabl[ey], significantly, substantially, considerably, dramatically, (?:small|large|big|long|short|high|low|light) enough, as \\p{L}+ as possible, (?:too|very) (?:much|large|big|often), (?:less|little|much) (?:memory|cpu|bandwidth|battery|storage|time)
  (?:lots|a lot|plenty|a (?:large|high|huge) (?:number|amount|volume)) of, (?:handles?|supports?|copes? with|serves?) (?:many|large|big|huge), most of the time, in most cases, rarely, seldom, (?<!how )often, regularly, frequently(?! asked| bought| used), periodically, from time to time, a few (?:seconds|minutes|hours|days), a while
  skalierbar, escalable
`);
export const MEASURE =
  /(?<![a-z\d])\d|\b(?:one|two|three|four|five|six|ten|twenty|thirty|hundred|half|twice|(?:an?|per|every|each|same|next) (?:second|minute|hour|day|night|week|month)|hourly|daily|nightly|weekly)\b/i;

export const ENDLESS = anyPhrase(`
  etc\\.?, et cetera, and so (?:on|forth), and the like, and (?:much |many )?more(?=[.)]|$| as | if | later| besides), (?:and|or) (?:others|similar|suchlike|such|the rest)(?=[.;]|$| are| is| can)
  (?:but )?(?:is |are )?not limited to, among(?:st)? others?(?: things)?, to name (?:just )?a few, (?:and|or|plus) (?:anything|everything|whatever|whichever)(?: else)?, anything else
  (?:and|or|plus) (?:any|all|various|several|many|some) other \\p{L}+(?= that (?:may|might|could)| (?:we|as|needed)| (?:the |an? )?\\p{L}+ (?:wants?|needs?|likes?|asks? for)|[.;)]|$), and other (?:\\p{L}+ )?\\p{L}+(?=[.;)]|$), and similar \\p{L}+, all (?:possible|conceivable|kinds of|sorts of), every (?:possible|conceivable), all (?:the )?edge cases, various, more to (?:come|follow), and beyond
  all (?:the )?(?:major|common|popular|modern|relevant|important) \\p{L}+, (?:and|or|plus) (?:any |all )?(?:other|further|additional) (?:relevant|related|similar|common|popular|such|applicable|important|useful)
  (?:and|or|plus) (?:any |all )?future \\p{L}+, as they (?:come up|arise), (?:we|they) (?:can )?(?:think of|come up with), (?:that|which) (?:may|might) (?:come up|arise|be needed), things like, (?:and|or) what(?:ever| ?not), for a start, to begin with(?=[.;]|$)
  usw\\.?, und so weiter, u\\.a\\., unter anderem, entre autres, et ainsi de suite, entre otr[oa]s, entre outr[oa]s, ecc\\., enz\\., itd\\.?, и т\\. ?д\\.?
`);
/** A list of examples in place of the list. */
export const EXAMPLES = /(?<=\b\p{L}+s,? )(?:such as|like|for example|for instance)(?= [^.;()]*(?:,| and | or ))/u;
export const TRAILS_OFF = /, ?[^,]{0,30}(?:\.{3}|…)\)?$|など|等等/;

export const UNDECIDED = anyPhrase(`
  tb[dca], to be (?:decided|defined|determined|confirmed|agreed|specified|announced|discussed|clarified|worked out|provided|supplied)(?= ?[.;:)\\]]|$| (?:by|with|later|after|once|at|in the next)\\b), (?:not yet|yet to be) (?:decided|defined|agreed|known), lorem ipsum
  fill(?:ed)? (?:this |it |me )?in (?:later|after|once), (?:number|value|amount|wording|text|copy|limit|decision) (?:is )?(?:pending|to come|goes here), (?:details|value|amount|wording) to follow, noch (?:offen|zu klären), à (?:définir|confirmer), por (?:definir|confirmar)
`);
export const GAP =
  /\b(?:TODO|FIXME)\b(?! (?:list|item|comment|marker|state|status|column|app)s?\b)|[$€£]X+\b|(?<![\w-])(?:X{1,3}|N{1,3}|\?) ?(?:%|(?:ms|seconds|minutes|hours|days|weeks|[KMG]B|EUR|USD|items|times)\b)|(?<![\w-])XXX+(?![\w-])|\?{2,}|(?<!\w)_{3,}(?!\w)|[[<{](?:[Ii]nsert|[Ee]nter|[Aa]dd|[Dd]escribe|[Ss]pecify|[Ff]ill in|[Yy]our|[Pp]laceholder|[Aa]sk|[Cc]heck with|INSERT|PLACEHOLDER)\b[^\]>}]{0,80}[\]>}]|(?<= )\[(?:[xnXN]|amount|number|value|limit|role|action|\.{3}|…)\](?= |\.?$)|(?<=\b(?:is|are|of|after|within|under|over|most|least) )<[\p{L} ]{1,30}>/u;
