import { QUOTED } from './clauses.ts';

const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

const ENGLISH = words('the an of to and or is are be for with when should must that not from by can it this if');
/** Grammar of other languages in Latin letters, without what is also English or common in code. */
const OTHER = words(`
  der das und ist sind wird werden nicht ein eine einen einer mit von zu für auf bei wenn kann muss soll dem den nur
  le la les des du un une est sont et ou pour avec dans sur doit peut pas que qui au aux ne se
  el los las una del en con por para debe puede cuando es al y
  um uma não com deve pode quando da dos são na
  il lo gli di della che non può sono
  het een van voor wordt worden niet moet kan bij
  och att är som ska inte og ikke skal
  się jest nie oraz dla musi na
  ve bir için ile yang dan untuk harus dengan
`);

/** Whether the text is in another language than English, the language of nearly all identifiers. */
export function isForeign(wording: string): boolean {
  const found =
    wording
      .replace(QUOTED, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu) ?? [];
  const english = found.filter((word) => ENGLISH.has(word)).length;
  return found.filter((word) => OTHER.has(word) || /[^a-z]/.test(word)).length > english;
}
