const STRUCK =
  /~~((?:[^~\n]|\n(?!\n)){1,500})~~|(?<![\w~/])~([^~\s](?:[^~\n]{0,200}[^~\s])?)~(?![\w~])|<(del|s|strike)>([^<>]{1,500})<\/\3>/gi;

export const withoutStruckText = (text: string): string => text.replace(STRUCK, '');

export function struckTextIn(text: string): string[] {
  return [...text.matchAll(STRUCK)].map(([, double, single, , tagged]) => double ?? single ?? tagged ?? '');
}

const TICKET = '(?:ticket|issue|key|number|id|story|one|reference|link)';

const DISOWNED_BEFORE = new RegExp(
  String.raw`(?:\b(?:not(?: for| about)?|instead of|rather than|formerly|(?:originally|previously|initially|first|wrongly|mistakenly|accidentally|incorrectly) (?:\w+ed|wrote|put|used)(?: (?:as|under|for|after|to|against))?|(?:moved|renamed|changed|corrected|re-?targeted|re-?keyed) from|(?:wrong|incorrect|old|stale) ${TICKET}(?: \w+)?)|\((?:was|originally|previously)):? [[(]?$`,
  'i',
);
const DISOWNED_AFTER = new RegExp(
  String.raw`^[\])]?(?: in the (?:branch|title)(?: name)?)?[\s,:–—-]*\(?(?:(?:is|was|has been) )?(?:(?:an?|the) )?(?:typo|mistake|(?:wrong|incorrect|outdated|stale)(?: ${TICKET}\b|\s*(?:[.,;:)]|$))|by (?:mistake|accident)|(?:closed as (?:a )?)?duplicate\b|(?:superseded|replaced) by|moved to|cancell?ed\b)`,
  'i',
);

/** Whether the words around a reference say that it is the wrong one: "not SHOP-1", "SHOP-1 was a typo". */
export const isDisowned = (before: string, after: string): boolean =>
  DISOWNED_BEFORE.test(before) || DISOWNED_AFTER.test(after);

const CORRECTS =
  /(?:\b(?:should (?:be|have been|read|say)|meant|(?:it|this)(?: pr| work| change)?(?: is|['’]s)(?: (?:really|actually))?(?: for)?|belongs to)|^\W*(?:→|-+>|=>)):? ?[[(]?$/i;
const REPLACES = /(?:\b(?:but|to|by|of|now|use|see)|[,;:–—-]) ?[[(]?$/i;

/** Whether the words between two references put the second in the place of the first. */
export function replacesFormer(between: string, formerIsDisowned: boolean): boolean {
  if (between.length > 80) return false;
  if (formerIsDisowned) return CORRECTS.test(between) || REPLACES.test(between);
  return CORRECTS.test(between) && /^\W*(?:should|→|-+>|=>)|\b(?:but|actually|really|meant)\b/i.test(between);
}

const CORRECTION = String.raw`\b(?:correction|wrong \w+|typo|mistake)\b[^.]{0,60}\b(?:should be|belongs (?:to|under)|is for|meant)`;
const RIGHT_TICKET = String.raw`(?:${CORRECTION}|\b(?:correct|right|actual|real) ${TICKET}(?: is| was)?):? [[(]?`;
const BEFORE_RIGHT_TICKET = new RegExp(`${RIGHT_TICKET}$`, 'i');
const WITH_RIGHT_TICKET = new RegExp(String.raw`${RIGHT_TICKET}\w{0,20}[-#]\d`, 'i');

/** Whether the words before a reference say that it is the right one after all: "the correct ticket is …". */
export const namesRightTicket = (before: string): boolean => BEFORE_RIGHT_TICKET.test(before);

/** "Ignore the branch name", "the branch is misnamed", or a line that names the right ticket after all. */
export function disownsBranch(line: string): boolean {
  return (
    WITH_RIGHT_TICKET.test(line) ||
    /\b(?:(?:ignore|disregard|never mind|despite) the branch(?:['’]s)? name|(?:wrong|stale|misleading) branch name|branch(?:['’]s)? name (?:is|was) (?:wrong|stale|outdated|out of date|misleading|incorrect|a typo|a mistake|a leftover)|branch (?:is|was) misnamed|(?:typo|wrong \w+) in the branch)/i.test(
      line,
    )
  );
}
