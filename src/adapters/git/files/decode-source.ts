import { decodeBytes } from '../../../domain/decode-text.ts';

const BINARY_EXTENSIONS = new Set(
  `png jpg jpeg gif webp avif bmp ico icns tif tiff psd heic pdf zip gz tgz bz2 xz zst 7z rar jar war aar apk ipa whl
  nupkg exe dll so dylib class wasm woff woff2 ttf otf eot mp3 mp4 m4a mov avi webm ogg wav flac docx xlsx pptx sqlite
  parquet onnx safetensors`.split(/\s+/),
);

/** Such files are neither fetched nor read. */
export function isBinaryExtension(extension: string): boolean {
  return BINARY_EXTENSIONS.has(extension);
}

/** A source file's lines as git counts them, or null for a binary file. */
export function decodeSource(bytes: Buffer): string[] | null {
  const text = decodeBytes(bytes);
  if (text === null) return null;
  // A carriage return ends a line only in a file that has no line feed. Elsewhere it becomes a space, as do Unicode's
  // separators, because language servers would break lines there and so count differently from git.
  const lines = text.split(text.includes('\n') ? /\r?\n/ : '\r').map((line) => line.replace(/[\r\u2028\u2029]/g, ' '));
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function joinLines(lines: readonly string[]): string {
  return lines.length === 0 ? '' : `${lines.join('\n')}\n`;
}
