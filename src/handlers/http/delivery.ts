import type { IncomingMessage } from 'node:http';
import { Refusal } from './reply.ts';

const MAX_BODY_BYTES = 5 * 1024 * 1024;

// GitHub waits 10 s, and counts any 2xx as delivered.
const STORE_SECONDS = 5;

/** The raw body, refused as soon as it is known to be too large. */
export function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = (): void => reject(new Refusal(413, 'The body is over 5 MB.'));
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) tooLarge();
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Refusal(400, 'The body was cut off.')));
  });
}

export function parseObject(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  } catch {
    // Refused below, like any other body that is no object.
  }
  throw new Refusal(400, 'The body is not a JSON object. Send it as application/json.');
}

/** Waits for an event to be stored. Without that the answer is 503, so that the sender keeps it. */
export async function storedInTime(storing: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Storing took over ${STORE_SECONDS} s.`)), STORE_SECONDS * 1000);
  });
  await Promise.race([storing, late]).finally(() => clearTimeout(timer));
}
