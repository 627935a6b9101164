import { createHmac, timingSafeEqual } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type * as z from 'zod';
import { FORMAT_VERSION, refuseNewer } from '../../state/format.ts';

const MAX_BYTES = 1024 * 1024;

export interface Marked<T> {
  data: T;
  /** Its signature holds. People with write permission can edit our comment, and so its marker. */
  trusted: boolean;
}

function sign(text: string, secret: string): string {
  return createHmac('sha256', secret).update(text).digest('hex').slice(0, 32);
}

/**
 * What a comment last said, kept in the comment itself: `version:data:signature`.
 * The signature covers `place`, so a marker copied from another thread is not trusted.
 */
export function writeMarker(data: object, place: string, secret: string): string {
  const body = `${FORMAT_VERSION}:${deflateRawSync(JSON.stringify(data)).toString('base64').replaceAll('=', '')}`;
  return `${body}:${sign(`${place}:${body}`, secret)}`;
}

/** Null for a damaged marker, whose comment is then written afresh. */
export function readMarker<T>(marker: string, schema: z.ZodType<T>, place: string, secret: string): Marked<T> | null {
  const [version = '', packed = '', signature = ''] = marker.split(':');
  const expected = Buffer.from(sign(`${place}:${version}:${packed}`, secret));
  const given = Buffer.from(signature);
  const trusted = given.length === expected.length && timingSafeEqual(given, expected);
  if (trusted) refuseNewer(version, `Our comment on ${place}`);
  try {
    const json = inflateRawSync(Buffer.from(packed, 'base64'), { maxOutputLength: MAX_BYTES }).toString();
    return { data: schema.parse(JSON.parse(json)), trusted };
  } catch {
    return null;
  }
}
