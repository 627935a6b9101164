import type { Criterion, Ticket } from '../../domain/ticket.ts';
import { anyPhrase, type Finding } from './finding.ts';

const FAILURE = anyPhrase(`
  \\p{L}*(?:errors?|exceptions?), fail\\p{L}*, invalid, reject\\p{L}*, refus\\p{L}*, den(?:y|ied|ies), declin\\p{L}*, wrong, incorrect, unknown, unrecogni[sz]ed, missing, absent, expired
  time[- ]?outs?, tim(?:es|ed|ing) out, un(?:available|reachable|authori[sz]ed|authenticated|supported|readable|successful|matched|parse?able|defined), offline, outage, (?:is|goes|are) down, forbidden
  cannot, can['’]t, can not, could not, couldn['’]t, unable, (?:must|may|should|does|do|is|are)(?: not|n['’]t)(?! (?:have|need) to), never, not (?:found|allowed|permitted|available|valid), non-?existent, non-zero
  (?:40[0-9]|41[0-9]|42[0-9]|50[0-4])(?! ?(?:ms|px|[kmg]b|%|eur|usd|items|rows|users|characters|orders)), empty, blank, no (?:results?|match\\p{L}*), nothing, exceed\\p{L}*, too (?:large|big|long|short|many|small|late|old), insufficient, out of (?:stock|range)
  duplicates?, already, conflict\\p{L}*, blocked, prevent\\p{L}*, locked, fall(?:s|ing)? ?back, retr(?:y|ies|ied), roll(?:s|ed)? ?back, corrupt\\p{L}*, malformed, broken, bad, warn\\p{L}*, crash\\p{L}*, abort\\p{L}*, throws?, raises?, skipped, ignored, bounce[sd]?, interrupted, lost, try again, edge cases?
  (?:if|when|unless|with|where) (?:no|none), unless, otherwise, (?:is|are|was|already) (?:taken|full|used|in use), sold out, (?:runs?|ran) out, disconnected, mismatch\\p{L}*, revoked, limit (?:is |was )?reached
  (?:older|larger|longer|bigger|shorter|smaller) than, (?:a|the) (?:second|third|fourth|fifth|sixth) (?:time|attempt), asks? (?:\\p{L}+ )*again, not (?:accepted|placed|saved|sent|charged|created)
`);
const UNHAPPY_CONDITION =
  /\b(?:if|when|that|who)\b[^,.;]{0,60}\b(?:no|not|over|above|below|more than|longer than|drops)\b/i;

/** Taking input, asking another system, or guarding access. */
const CAN_FAIL = anyPhrase(`
  upload\\p{L}*, import(?:s|ed|ing)?, submit\\p{L}*, enter(?:s|ed|ing)?, typ(?:es|ed|ing) in, forms?, pay(?:s|ing|ments?)?, paid, charg(?:e|es|ed), refund\\p{L}*, checkout, (?:sign|log)(?:s|ing|ged|ed)?[- ](?:in|up), login, password, register\\p{L}*
  api, endpoints?, webhooks?, sync\\p{L}*, fetch\\p{L}*, download\\p{L}*, sen(?:d|ds|t|ding), post(?:s|ed), connect\\p{L}*, redeem\\p{L}*, book(?:ed|ings?), (?:can|to) book, reserv(?:es?|ing|ations?), be reserved, transfer\\p{L}*, invit\\p{L}*, scan\\p{L}*, search\\p{L}*
`);
const NO_NEW_BEHAVIOUR =
  /^(?:\W*\w+\W+){0,2}(?:docs?|document\w*|readme|refactor\w*|rename|chore|bump|upgrade|remove|clean ?up|spike|investigate|fix|tests?|typo)\b/i;
const ENGLISH = /\b(?:the|is|are|can|and|with|to|should|must|when)\b/i;

/** Only for new behaviour that can go wrong, and only in English, where we know the words for failure. */
export function failureCaseFinding(ticket: Ticket, stated: readonly Criterion[]): Finding[] {
  const texts = stated.map(({ text }) => text);
  const all = texts.join('\n');
  if (
    texts.length === 0 ||
    /bug|defect|spike|doc/i.test(ticket.type ?? '') ||
    FAILURE.test(all) ||
    UNHAPPY_CONDITION.test(all)
  )
    return [];
  const story = /\bas an? [^\n]{1,80}\bi (?:want|need|would like)/i.test(ticket.description);
  const risky =
    story || (CAN_FAIL.test(`${ticket.title}\n${all}`) && !NO_NEW_BEHAVIOUR.test(ticket.title.slice(0, 100)));
  if (!risky || !isEnglish(texts)) return [];
  return [
    {
      rule: 'no-failure-case',
      criterion: null,
      message: 'No criterion says what happens when something goes wrong.',
      repair:
        'Add a criterion for the likeliest failure, such as "If the input is invalid, it is rejected with an error".',
    },
  ];
}

export function isEnglish(texts: readonly string[]): boolean {
  return texts.filter((text) => ENGLISH.test(text)).length * 3 >= texts.length;
}
