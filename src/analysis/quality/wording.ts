import type { Ask } from '../../domain/ticket.ts';
import { anyOf, type Defect, LITERAL, ownWords, quoted } from './finding.ts';

/** Matters of taste, whatever else the criterion says. */
const TASTE = anyOf(`
  (?:user|mobile|developer)[- ]friendly, intuitive(?:ly)?, eas(?:y|ier) to \\p{L}+, easy-to-use, (?:simple|pleasant|nice) to use
  seamless(?:ly)?, elegant(?:ly)?, delightful, beautiful(?:ly)?, slick, sleek, polished, attractive, (?:visually )?appealing
  (?:looks?|feels?|reads?|sounds?) (?:and feels? )?(?:more |really |very )?(?:good|nicer?|great|right|better|fine|ok(?:ay)?|modern|clean(?:er)?|professional|natural|pretty|fresh|premium|tidy|well)
  (?:good|great|better|nice|smooth|pleasant|best|improved|positive|excellent) (?:user |customer )?(?:experience|ux), nicely
  makes? sense, as (?:needed|necessary|appropriate|required), (?:where|when|if|wherever|whenever) (?:appropriate|possible|sensible|practical|feasible|it matters)
  reasonabl[ey], sensibl[ey], adequate(?:ly)?, satisfactor(?:y|ily), decent(?:ly)?, appropriately, suitably, accordingly, somehow
  the right (?:thing|way), best practices?, state[- ]of[- ]the[- ]art, industry[- ]standards?, (?:high|good|top)[- ]quality, hassle[- ]free, effortless(?:ly)?, frictionless, painless
  (?:is|are|be) (?:happy|satisfied), more or less, (?:works?|behaves?|functions?) as (?:expected|intended|desired|designed|it should|they should), (?:just works|works? (?:well|fine|great))
  benutzerfreundlich\\p{L}*, intuitiv\\p{L}*, angemessen\\p{L}*, wie erwartet, sinnvoll\\p{L}*, convivial\\p{L}*, intuiti(?:f|fs|ves), comme prévu
  facile à utiliser, fácil de usar, amigable, amigável, adecuadamente, adequadamente, como se espera, gebruiksvriendelijk, удобн\\p{L}+
`);

/** Empty unless the criterion goes on to say what it means. */
const FILLER = anyOf(`
  (?:works?|working|behaves?|functions?|handled|handles? \\p{L}+|managed|dealt with|displayed|displays?|shown|renders?|rendered|processed|done|implemented|formatted|treated) (?:correctly|properly|gracefully|well|right|cleanly|normally|smartly|intelligently)
  (?:properly|correctly|gracefully) (?:handled|handles?|managed), as expected, (?:is|are|be|gets?) (?:handled|taken care of|dealt with|considered|taken into account)(?=\\.?$)
  (?:is|are|be|feels?|stays?|remains?) (?:more |very |really )?(?:clear(?:er)?|simpler?|easy|easier|nicer?|good|better|clean(?:er)?|modern|helpful|useful|usable|meaningful|understandable|obvious|convenient|flexible|robust|maintainable|secure|improved|enhanced|optimi[sz]ed|acceptable|appropriate|suitable|sufficient|relevant|straightforward|engaging|tidy|neat|friendly|informative)(?= and | enough| for |[.;]|$)
  (?:an? )?(?:appropriate|suitable|proper|sufficient|relevant|meaningful|helpful|useful|nice|good) (?:error |level of )?(?:messages?|feedback|handling|information|details|logging|validation|actions?|response|results?|defaults?|measures|content|data|people|users)
  (?:it|everything|all) works(?=\\.?$), ^improved?, stuff, something, ordnungsgemäß, funktioniert (?:korrekt|richtig|gut), fonctionne (?:correctement|bien), funciona (?:correctamente|corretamente|bien|bem)
`);
const EXPLAINED =
  /\b(?:by|with|without|so that|when|if|for|including|namely|i\.e|e\.g|such as|instead|rather than|that|which)\b|[:(]/i;

/** Qualities that have a unit. */
const QUANTITY = anyOf(`
  fast(?:er)?(?! (?:path|forward|lane|mode|track|fail|delivery|shipping)), quick(?:ly|er)|quick(?= enough| and |[.;]|$), rapidly, speedy, snappy, swift(?:ly), prompt(?:ly), in a timely \\p{L}+, timely, sluggish, laggy
  (?:not|never|n['’]t) (?:be |feel |get )?(?:too )?slow(?:er)?, slow(?:s)? down, (?:take|takes|taking|wait) (?:too |very )?long, in no time, near(?:ly)?[- ](?:instant\\p{L}*|real[- ]time), almost (?:instant\\p{L}*|immediately|always|never)
  (?:as )?soon(?! as| after), shortly, asap, without (?:\\p{L}+ )?(?:delay|lag), (?:short|acceptable|little) (?:amount of )?(?:time|while|delay), performant, performs? well, efficient(?:ly)?, smooth(?:ly)?
  scalable, scales?(?= well| to| with| under|[.;]|$), highly available, high availability, reliabl[ey], (?:is|are|be|stays?|remains?) (?:stable|responsive|lightweight|small|low|short|accurate|cheap)(?= under| enough| and | even| at|[.;]|$)
  (?:high|heavy|peak) (?:load|traffic|volumes?|throughput|concurrency|performance|accuracy|coverage), (?:low|good|acceptable|better|improved) (?:latency|performance|overhead|memory|coverage|uptime|test coverage)
  (?:performance|latency|coverage|uptime|usage|time|rate|size) (?:is|are|should be|must be|stays|remains) (?:good|acceptable|high|better|improved|reduced|lower|increased), minimal(?= \\p{L}*(?:impact|overhead|delay|latency|memory|downtime|effort|load)|[.;]|$), negligible
  noticeabl[ey], significantly, substantially, considerably, dramatically, (?:small|large|big|long|short|high|low|light) enough, as \\p{L}+ as possible, (?:too|very) (?:much|large|big|often), (?:less|little|much) (?:memory|cpu|bandwidth|battery|storage|time)
  (?:lots|a lot|plenty|a (?:large|high|huge) (?:number|amount|volume)) of, (?:handles?|supports?|copes? with|serves?) (?:many|large|big|huge), most of the time, in most cases, rarely, seldom, regularly, frequently(?! asked| bought| used), periodically, from time to time, a few (?:seconds|minutes|hours|days), a while
  schnell(?:er)?, zeitnah, skalierbar, rapide(?:ment)?, r[áa]pid[oa](?:mente)?, escalable, snel, быстро
`);
const MEASURE =
  /\d|\b(?:one|two|three|four|five|six|ten|twenty|thirty|hundred|half|twice|(?:an?|per|every|each|same|next) (?:second|minute|hour|day|night|week|month)|hourly|daily|nightly|weekly)\b/i;

const ENDLESS = anyOf(`
  etc\\.?, et cetera, and so (?:on|forth), and the like, and (?:much |many )?more(?=[.)]|$), (?:and|or) (?:others|similar|suchlike|such|the rest)(?=[.;]|$| are| is| can)
  (?:but )?(?:is |are )?not limited to, among(?:st)? others?(?: things)?, to name (?:just )?a few, (?:and|or|plus) (?:anything|everything|whatever|whichever)(?: else)?, anything else
  (?:and|or|plus) (?:any|all|various|several|many|some) other \\p{L}+(?= that (?:may|might|could)| (?:we|as|needed)|[.;)]|$), and other (?:\\p{L}+ )?\\p{L}+(?=[.;)]|$), and similar \\p{L}+, all (?:possible|conceivable|kinds of|sorts of), every (?:possible|conceivable), all (?:the )?edge cases, various, more to (?:come|follow), and beyond
  usw\\.?, und so weiter, u\\.a\\., unter anderem, entre autres, et ainsi de suite, entre otr[oa]s, entre outr[oa]s, ecc\\., enz\\., itd\\.?, и т\\. ?д\\.?
`);
const TRAILS_OFF = /, ?[^,]{0,30}(?:\.{3}|…)\)?$|など|等等/;

const UNDECIDED = anyOf(`
  tb[dca], to be (?:decided|defined|determined|confirmed|agreed|specified|announced|discussed|clarified), (?:not yet|yet to be) (?:decided|defined|agreed|known), lorem ipsum
  (?:fill|filled) in later, (?:details|value|amount|wording) to follow, noch (?:offen|zu klären), à (?:définir|confirmer), por (?:definir|confirmar)
`);
const GAP =
  /\b(?:TODO|FIXME)(?::|\)|\]|\.?$)|(?<![\w-])(?:X{1,3}|N{2,3}|\?) ?(?:%|(?:ms|seconds|minutes|hours|days|weeks|[KMG]B|EUR|USD|items|times)\b)|(?<![\w-])XXX+(?![\w-])|\?{2,}|(?<!\w)_{3,}(?!\w)|[[<{](?:insert|enter|add|describe|specify|fill in|your|placeholder)\b[^\]>}]{0,80}[\]>}]|(?<= )\[(?:x|n|amount|number|value|limit|role|action|\.{3}|…)\](?= |\.?$)/u;

const found = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.[0];

function vagueWords(text: string): string | undefined {
  const anchored = /\d|[a-z][A-Z]|\w_\w|--\w/.test(text) || text.includes(LITERAL);
  const taste = TASTE.exec(text);
  // "A reasonable limit (100 rows)" says what it means.
  if (taste && !/^[^.;]{0,30}[:(]/.test(text.slice(taste.index + taste[0].length)) && !(anchored && text.length > 120))
    return taste[0];
  const filler = FILLER.exec(text);
  if (!filler || anchored) return undefined;
  const rest = text.slice(filler.index + filler[0].length);
  return text.length > 120 || (EXPLAINED.test(rest) && rest.split(' ').length > 5) ? undefined : filler[0];
}

/** What is wrong with one criterion's words. Vague, unmeasurable and open-ended overlap, so it gets one of them. */
export function wordingDefects(ask: Ask): Defect[] {
  const text = ownWords(ask);
  const defects: Defect[] = [];
  const gap = found(UNDECIDED, text) ?? found(GAP, text);
  if (gap)
    defects.push({
      rule: 'placeholder',
      message: `${quoted(gap)} is still to be filled in.`,
      repair: `Replace ${quoted(gap)} with the agreed value.`,
    });
  const endless = found(ENDLESS, text) ?? found(TRAILS_OFF, text);
  const quantity = MEASURE.test(text) ? undefined : found(QUANTITY, text);
  const vague = vagueWords(text);
  if (endless)
    defects.push({
      rule: 'open-ended',
      message: `${quoted(endless)} leaves the list open, so nobody can tell when it is complete.`,
      repair: `Name every case that this ticket covers, and drop ${quoted(endless)}.`,
    });
  else if (quantity)
    defects.push({
      rule: 'unmeasurable',
      message: `${quoted(quantity)} has no number to check against.`,
      repair: `Replace ${quoted(quantity)} with a limit and its unit, such as "within 300 ms" or "at most 40 KB".`,
    });
  else if (vague)
    defects.push({
      rule: 'vague',
      message: `${quoted(vague)} means different things to different readers.`,
      repair: `Replace ${quoted(vague)} with what a tester would see: the message, value or state.`,
    });
  return defects;
}
