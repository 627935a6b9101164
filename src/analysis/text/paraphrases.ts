import { termsOf } from './terms.ts';

/**
 * What a business calls a thing, and after the colon what its code may call it. Unlike synonyms these work one way:
 * a ticket's "bar" finds `ban`, but code that has `block` is not thereby about bans.
 */
const PARAPHRASES = `
  bar ban blacklist blocklist: ban block deny blacklist blocklist
  lock lockout: block throttle
  lift unlock unblock reinstate reactivate: unban unblock unlock release restore activate active
  freeze frozen pause: hold pause suspend freeze
  suspend deactivate: suspend disable inactive
  fee fine surcharge penalty charge cost: fee penalty charge fine price
  bill: invoice folio
  tax: levy vat
  owe owed debt: due balance arrears outstanding unpaid
  buy purchase: sell purchase buy order
  reward bonus: credit reward bonus
  booking reservation reserve: book reservation hold
  appointment: booking slot visit
  waiting waitlist: queue waitlist standby
  renew extend: renew extend prolong
  expire lapse: stale ttl purge lapse
  erase erasure wipe: anonymise anonymize scrub purge redact
  overdue late: overdue late
  customer client shopper buyer: customer client buyer
  manager supervisor: manager admin lead supervisor
  receptionist reception: desk reception
  vehicle car: vehicle car plate
  registration: plate
  borrow lend: loan checkout
  deliver delivery dispatch: ship shipment delivery
  remind reminder chase: remind nudge chase
  download: export
  refer referral: invite sponsor
  approve approval: approve accept
  decline: reject deny
  reschedule: move
  allowance quota cap: cap quota
  entrance entry: enter
  login signin: login signin
`;

const BY_WORD = new Map<string, string[]>();
for (const line of PARAPHRASES.trim().split('\n')) {
  const [said = [], coded = []] = line.split(':').map((words) => termsOf(words, new Set()));
  for (const term of said) BY_WORD.set(term, [...(BY_WORD.get(term) ?? []), ...coded]);
}

export function paraphrasesOf(term: string): string[] {
  return BY_WORD.get(term) ?? [];
}
