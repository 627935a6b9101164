import { blank } from './language.ts';

// Macros that stand for nothing that we list. The grammars take each for a name, and lose the declaration after it.
const NOISE = [
  // `class SHOP_EXPORT Cart {`
  /(?<=\b(?:class|struct) )[A-Z][A-Z\d]{0,30}_[A-Z\d_]{1,40}(?= (?!final\b)\w{1,80}(?: final)?\s{0,8}[:{])/g,
  // `SHOP_API int total();`
  /\b[A-Z][A-Z\d_]{0,40}_(?:API|EXPORT|INLINE)(?= [A-Za-z_])/g,
  // Qt's additions to the language.
  /\bQ_(?:OBJECT|GADGET|INVOKABLE)\b|^[ \t]{0,16}(?:signals|Q_SIGNALS):(?!:)/gm,
  /^[ \t]{0,16}(?:Q_(?:PROPERTY|ENUMS?|FLAGS?|DISABLE_COPY|DECLARE_[A-Z]{1,20})\([^()]{0,400}\);?)/gm,
  /(?<=\b(?:public|protected|private) )(?:slots|Q_SLOTS)(?= ?:)/g,
  /\b(?:emit|Q_EMIT)(?= [A-Za-z_])/g,
  // Its braces stand in two separate `#ifdef`s.
  /^#if(?:def __cplusplus| defined\(__cplusplus\))\s{1,8}(?:extern "C"\s{0,8}\{|\};?)[^\n]{0,80}\s{1,8}#endif/gm,
];

export const prepareC = (text: string): string => NOISE.reduce((rest, pattern) => rest.replace(pattern, blank), text);
