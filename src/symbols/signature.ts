import { asShortLine, MAX_DETAIL } from './limits.ts';

export function tidySignature(text: string): string | null {
  const line = asShortLine(text, MAX_DETAIL)
    .replace(/([([]) /g, '$1')
    .replace(/,? ([)\]])/g, '$1');
  return line.replace(/ ?[{:;,=]$/, '') || null;
}

/** Where no syntax tree says where the body starts: the text up to a brace or a line end outside brackets. */
export function signatureFromText(declaration: string): string | null {
  const text = declaration.slice(0, MAX_DETAIL * 4);
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const char = text.charAt(index);
    if ('(['.includes(char)) depth++;
    else if (')]'.includes(char)) depth--;
    else if (depth <= 0 && '{\n'.includes(char)) return tidySignature(text.slice(0, index));
  }
  return tidySignature(text);
}
