import { isUtf8 } from 'node:buffer';

const BINARY_EXTENSIONS = new Set(
  `png jpg jpeg gif webp avif bmp ico icns tif tiff psd heic pdf zip gz tgz bz2 xz zst 7z rar jar war aar apk ipa whl
  nupkg exe dll so dylib class wasm woff woff2 ttf otf eot mp3 mp4 m4a mov avi webm ogg wav flac docx xlsx pptx sqlite
  parquet onnx safetensors`.split(/\s+/),
);

/** Such files are neither fetched nor read. */
export function isBinaryExtension(extension: string): boolean {
  return BINARY_EXTENSIONS.has(extension);
}

function textOf(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return new TextDecoder('utf-16le').decode(bytes);
  if (mark === 'feff') return new TextDecoder('utf-16be').decode(bytes);
  return isUtf8(bytes) ? bytes.toString() : new TextDecoder('windows-1252').decode(bytes);
}

/** A source file's lines as git counts them, or null for a binary file. Only a line feed ends a line. */
export function decodeSource(bytes: Buffer): string[] | null {
  const text = textOf(bytes).replace(/^\uFEFF/, '');
  if (text.slice(0, 8000).includes('\0')) return null;
  // Language servers would break lines at these, and so count differently from git.
  const lines = text
    .replaceAll('\r\n', '\n')
    .replace(/[\r\u2028\u2029]/g, ' ')
    .split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function joinLines(lines: readonly string[]): string {
  return lines.length === 0 ? '' : `${lines.join('\n')}\n`;
}
