import { namesRightTicket } from './corrections.ts';

/** What the words before a reference say of it. */
export type Stance = 'delivers' | 'part' | 'labelled' | 'cited' | 'passing' | 'disowned' | 'none';

const NOUN = String.raw`(?:(?:the|this|these|following|jira|linear|github|gh|(?:issue|ticket|bug|task|work item)(?:s|\(s\))?|story|number|no\.) ?[:=–—-]? ?){0,4}`;
const ending = (words: string): RegExp =>
  new RegExp(`(?:^|[^\\p{L}\\p{N}])(?:${words}) ?[:=–—-]? ?${NOUN}[[(<"“]?$`, 'iu');

const VERB =
  'clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?|address(?:es)?|complete[sd]?|delivers?|solves?|finishes';
const DELIVERS = ending(`${VERB}|(?:fix|implementation) (?:for|of)`);
const PART = ending(
  `(?:partial(?:ly)?|partly) (?:${VERB})(?: for| of)?|(?:part|step|phase|half|slice)(?: \\d{1,2}(?: ?(?:/|of) ?\\d{1,2})?)? (?:of|for)|(?:contributes?|contributing) to|towards?|progress on`,
);
const LABEL =
  /(?:^|[.|;(] ?)[^\p{L}\p{N}]{0,8}(?:(?:the|this|our|your|linked|associated|relevant|corresponding|correct|right|actual|real|fixed|closed|resolved|jira|linear|github)[ -]){0,3}(?:jira|linear|tickets?|issues?|story|task|bug|card|work items?)(?:\(s\))?(?:[ -](?:links?|url|id|key|numbers?|no\.?|ref|references?|fixed|closed|resolved|addressed|solved))?(?: ?[:|=–—-] ?| )[[(<]?$/iu;
const CITED = ending('refs?|references?|(?:this|pr|change|work) is for');

// Said anywhere earlier in the sentence, these take back even a closing keyword.
const DENIED =
  /\b(?:e\.g\.?|eg|for (?:example|instance)|examples?|ex:|such as|format|syntax|(?:write|type|put|use|add) ["“'])[^.]{0,30}$|(?:\b(?:not|never|without|nor|longer)|n['’]t)(?: (?:yet|fully|completely|actually|really|quite|entirely|to|meant|intended|try|attempt))* \w+:? (?:issue )?$|\b(?:(?:later|next|future|separate|another|follow-?up|previous|earlier)(?: (?:pr|pull request|change|commit))?[,:]? (?:(?:we|i|which|that|will|can|should|to|already)(?:['’]ll)? ){1,3}|(?:todo|later|next|follow-?up)(?: pr)?: |(?:which|that|#\d+|supposed to|tried to|already) )\w+ $/i;
const PASSING =
  /\b(?:relate[sd]|see|cf|similar|same as|like|unlike|follow(?:s|ing|[- ]?ups?)|after|before|since|until|once|block(?:s|ed|ing|ers?)|unblocks?|depend(?:s|ing|ent|ency|encies)|requires?|needs|based on|branched|builds? on|on top of|stacked|supersede[sd]|replaces|duplicates?|reverts?|reverted|reverting|undo(?:es)?|roll(?:s|ing)? ?back|introduced|caused by|broken? (?:by|in)|regression|(?:found|noticed|spotted|discovered|discussed|mentioned|tracked|handled|covered|done|added|left|fixed) (?:in|by|while|during|under|for)|split (?:from|out|off)|extracted from|leftovers? from|prep(?:are|ares|aration)? for|out of scope|not|the branch|branch (?:name|says|is (?:named|called)|still)|sorry|oops|epic|parent|context|background|todo|later|next|previous(?:ly)?|will be)\b[^.;!?]{0,50}$/i;
// A title describes the change, so there the word must stand right before the reference.
const PASSING_IN_TITLE = ending(
  'relate[sd](?: to)?|see(?: also)?|similar to|like|follow(?:s|[- ]?up)(?: (?:to|of|for|on|from))?|after|before|since|until|blocked by|unblocks?|depends on|needs|requires|reverts?(?: of)?|undo|roll ?back(?: of)?|(?:introduced|caused|broken|added) (?:by|in|with)|(?:regression|fallout|leftovers?) (?:from|of|in)|prep(?:are|aration)? for|not|e\\.g\\.',
);

export function stanceOf(before: string, phrases: readonly string[], inTitle: boolean): Stance {
  if (DENIED.test(before) && (!inTitle || DELIVERS.test(before))) return 'passing';
  if (PART.test(before)) return /\b(?:as|was|not) part of/i.test(before) ? 'passing' : 'part';
  const own = phrases
    .filter((phrase) => phrase.trim())
    .map((phrase) => phrase.trim().replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  if (DELIVERS.test(before) || (own.length > 0 && ending(own.join('|')).test(before))) return 'delivers';
  if (LABEL.test(before) || namesRightTicket(before)) return 'labelled';
  if ((inTitle ? PASSING_IN_TITLE : PASSING).test(before)) return 'passing';
  return CITED.test(before) ? 'cited' : 'none';
}

/** "SHOP-1 (part 2)", "SHOP-1, partially". */
export function saysPartAfter(after: string): boolean {
  return (
    /^[\])]?[\s,:–—-]*[([]?(?:partial(?:ly)?[.)\]]|partial(?:ly)?$|partly|in part\b|part \d)/i.test(after) ||
    /[([](?:part \d|\d\/\d[)\]])/i.test(after)
  );
}

/** "SHOP-1 will follow", "SHOP-1 (follow-up)". */
export function saysPassingAfter(after: string): boolean {
  return /^[\])]?[\s,:–—-]*\(?(?:will |is (?:not|still|next|out|left|blocked)|was |has to|must |needs to|covers |tracks |introduced |added |broke |remains |stays |related\b|follow-?up\)|blocker|blocked|epic\)|parent\)|later\b|in a (?:later|separate|follow|future)|out of scope|not (?:in|part|yet))/i.test(
    after,
  );
}
