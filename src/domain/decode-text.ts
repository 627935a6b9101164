import { InputError } from './errors.ts';

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a BOM, UTF-16 shows as NUL bytes on one side of its line breaks and Latin letters.
  const nuls = [0, 0];
  for (const [index, byte] of bytes.subarray(0, 4096).entries())
    if (byte === 0) nuls[index % 2] = (nuls[index % 2] ?? 0) + 1;
  const [even = 0, odd = 0] = nuls;
  if (bytes.length % 2 === 0 && odd > 4 * even && odd > 1) return 'utf-16le';
  if (bytes.length % 2 === 0 && even > 4 * odd && even > 1) return 'utf-16be';
  return 'utf-8';
}

/** The text of a file as people save it: UTF-8, UTF-16 or Windows-1252, with any BOM or line ends. */
export function decodeText(bytes: Uint8Array, name: string): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  if (text.includes('\0')) throw new InputError(`${name} is not a text file. Save it as UTF-8 text.`);
  return text
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}
