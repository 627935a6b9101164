import { idiomsWhere } from '../text/idioms.ts';
import { QUOTED } from './clauses.ts';

const NEGATION = /\b(?:no|not|never|nobody|nothing|none|cannot|without|unless|except)\b|n't\b/i;
const NEGATIVE_STATE =
  /\b(?:non|missing|absent|disable[sd]?|off|false|nil|null|empty|fail\w*|errors?|lack\w*|un(?!it|iq|ion|der|til)[a-z]{3,}|in(?:valid|active|complete))\b/i;

export const isNegated = (text: string): boolean => NEGATION.test(text.replace(QUOTED, ''));

/** It denies something or names a lack, so code may say the same with a `not` or without one. */
export const soundsNegative = (text: string): boolean => NEGATION.test(text) || NEGATIVE_STATE.test(text);

export const isRefusal = (text: string): boolean =>
  idiomsWhere(({ term, said }) => term === '~refusal' && said.test(text)).length > 0;
