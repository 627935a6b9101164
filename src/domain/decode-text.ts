import { hash } from 'node:crypto';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { LRUCache } from 'lru-cache';
import { InputError } from './errors.ts';

// What editors save today. With DOS and old Mac code pages among them, short texts are guessed wrong.
const ENCODINGS = `ascii utf-8 utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256
  cp874 cp932 cp949 gb18030 big5hkscs`.split(/\s+/);

// UTF-8's accented letters and punctuation, as they look in Windows-1252.
const GARBLED = /[ÂÃ][\u00A0-\u00BF]|â€/;

/** A guess takes a millisecond and half a megabyte, and each push reads most of the same files again. */
const guesses = new LRUCache<string, ReturnType<typeof chardet.detect>, Uint8Array>({
  max: 5000,
  memoMethod: (_, __, { context: bytes }) =>
    chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1, compatNames: false }),
});

/** The text that the bytes hold, or null if they are binary. */
export function decodeBytes(bytes: Uint8Array): string | null {
  const { encoding } = guesses.memo(hash('sha256', bytes, 'base64'), { context: bytes });
  return encoding && iconv.decode(bytes, encoding);
}

/** The text of a file that a user wrote, with any line ends as line feeds. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const text = decodeBytes(bytes);
  if (text === null || text.includes('\0')) throw new InputError(`${name} is not a text file. Save it as UTF-8 text.`);
  const garbled = GARBLED.exec(text)?.[0];
  if (garbled && !Buffer.from(bytes).includes(garbled))
    throw new InputError(`${name} mixes two encodings, so some letters read as "${garbled}". Save it as UTF-8 text.`);
  return text
    .normalize()
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}
