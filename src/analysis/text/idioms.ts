/** What a ticket says in words and code says with an operator or a standard call. */
export interface Idiom {
  term: string;
  said: RegExp;
  coded: RegExp;
}

const IDIOMS: Record<string, [said: RegExp, coded: RegExp]> = {
  case: [
    /\bcase[- ]?insensitiv\w*|\bupper(?:[- ]?case)? (?:or|and) lower[- ]?case\b|\b(?:ignor\w+|regardless of|irrespective of|in any|whatever) (?:the |its |their )?(?:letter[- ])?(?:case|casing|capitali[sz]ation)\b/i,
    /lower_?(?:case|invariant)|upper_?(?:case|invariant)|\b(?:(?:str)?to_?)?(?:lower|upper)\(|casefold|equalfold|ignore_?case|case_?insensitive|(?:down|up)case|casecmp|\bilike\b|\(\?i\)|\/g?i[,;).]/i,
  ],
  trim: [
    /\b(?:(?:leading|trailing|surrounding)(?: (?:and|or) \w+)? (?:white ?)?spaces?|trim(?:s|med)?)\b/i,
    /\b(?:trim\w{0,5}|[lr]?strip)\b/i,
  ],
  order: [
    /\b(?:sorted|sorts?|ordered|alphabetical(?:ly)?|(?:a|de)scending(?: order)?|(?:newest|oldest|latest|most recent) first)\b/i,
    /sort|order_?by|order by|\.order\(|compare/i,
  ],
  once: [
    /\b(?:(?:only )?once|twice|a second time|unique|duplicat\w+|de-?dup\w+|idempoten\w+)\b(?! (?:the|a|an|it|all|they)\b)/i,
    /\b(?:Hash)?Set\b|\bset\(|\.(?:has|includes|contains\w{0,3})\(|distinct|uniq|dup|already|\bseen\b|\bonce\b|idempoten/i,
  ],
  refusal: [
    /\b(?:turned (?:down|away)|reject(?:s|ed)?|refus(?:es?|ed)|denie[sd]|deny|disallow\w*|not (?:be )?(?:allowed|accepted|permitted))\b/i,
    /\b(?:throw|raise|bail|abort|4[012]\d|Errorf|Err\()|errors\.New|return (?:\S+, )?Err[A-Z]|reject|refus|den[yi]|forbid|invalid|return false/i,
  ],
  absence: [
    /\b(?:(?:does|do) not exist|do(?:es)?n't exist|non-?existent|not found)\b/i,
    /exist|not_? ?found|enoent|\b404\b|no ?such/i,
  ],
  fallback: [
    /\b(?:fall(?:s|ing)?[- ]?back|defaults? to|by default)\b/i,
    /\?\?|\|\||\bor\b|default|fallback|or_?else|unwrap_or/i,
  ],
  logging: [
    /\b(?:(?:is|are|be|gets?) logged\b(?! (?:in|out|on|off)\b)|logs? (?=an? |the |each |every ))/i,
    /log(?!in|ic|o\b|out)|console\.|print|warn|trac(?:e|ing)|debug|audit|stderr/i,
  ],
  sending: [
    /\b(?:(?:gets?|receives?|sends?|sent) (?:an? )?(?:e-?mail|notification)s?|(?:e-?mail|notification)s? (?:is|are) sent|(?:is|are|be) (?:notified|texted|alerted)|(?:gets?|receives?|sends?|sent) an? (?:[\w-]+ )?(?:e-?mail|text|sms|notification|alert|reminder|confirmation|receipt)|(?:is |are |be )?e-?mailed|(?:told )?by (?:e-?mail|text|sms)|e-?mail to|notifies)\b/i,
    /sen[dt]|mailer|(?:mail|sms|text)\w{0,12}\(|notif|smtp|deliver|publish|dispatch|emit|enqueue/i,
  ],
  refund: [
    /\b(?:refund(?:s|ed)?|reimburs\w+|(?:money|payment|deposit|fee) (?:goes |is (?:given |paid |sent ))?back|paid back)\b/i,
    /refund\w{0,20}\(|reimburs|credit|pay_?back|revers/i,
  ],
  deduction: [
    /\b(?:deduct(?:s|ed)?|subtract(?:s|ed)?|(?:comes?|taken) off|discounted|reduced by)\b/i,
    /-=|[\w)] - (?!\S*(?:now|[tT]ime|[dD]ate|today))[a-z(]|[(,] ?-[a-z(]|subtract|minus|deduct|discount|credit|negate|decrement/i,
  ],
  leaving: [
    /\b(?:takes? \w+ off|opts? out|drops? out|withdraws?|unsubscribes?)\b/i,
    /remove|delete|leave|withdraw|unsub|opt_?out/i,
  ],
  memory: [
    /\b(?:persists?|(?:is|are|be) (?:persisted|remembered)|survives?)\b/i,
    /persist|sav(?:e|ing)|stor(?:e|age)|cookie|writ(?:e|ing)|insert|prefs|remember/i,
  ],
  reset: [
    /\bresets?\b(?! (?:link|token|e-?mail|request))/i,
    /reset|clear|\s=\s(?:0|null|nil|none|\[\]|\{\})(?![\w.])/i,
  ],
  bound: [
    /\b(?:at (?:most|least)|(?:no )?(?:more|fewer|less|longer|shorter|greater|larger|older) than|exceed(?:s|ing)?|capped)\b/i,
    /\s[<>]=?\s|max|min(?!ute)|limit|exceed|clamp/i,
  ],
};

const ALL: Idiom[] = Object.entries(IDIOMS).map(([name, [said, coded]]) => ({ term: `~${name}`, said, coded }));

export function idiomsWhere(holds: (idiom: Idiom) => boolean): Idiom[] {
  return ALL.filter(holds);
}

export function isIdiom(term: string): boolean {
  return term.startsWith('~');
}

/** Code cannot do these in other words: a change that lacks the call or the operator does not do them. */
export function isEffect(term: string): boolean {
  return ['~sending', '~refund', '~deduction'].includes(term);
}
