import fc from 'fast-check';
import * as z from 'zod';
import { readMarker, writeMarker } from '../../../src/jobs/markers/marker.ts';

const schema = z.object({ text: z.string() });

test('any data comes back, from a marker that cannot end an HTML comment', () => {
  const holds = (text) => {
    const marker = writeMarker({ text }, 'here', 'key');
    expect(marker).toMatch(/^[\w.:+/]+$/);
    expect(readMarker(marker, schema, 'here', 'key')).toEqual({ data: { text }, trusted: true });
  };
  fc.assert(fc.property(fc.string({ unit: 'grapheme' }), holds), { seed: 1 });
});

test('a marker from another place or another key is not trusted, and a damaged one is not read', () => {
  const marker = writeMarker({ text: 'a' }, 'here', 'key');
  expect(readMarker(marker, schema, 'there', 'key').trusted).toBe(false);
  expect(readMarker(marker, schema, 'here', 'other').trusted).toBe(false);
  fc.assert(
    fc.property(fc.string(), (text) => readMarker(text, schema, 'here', 'key') === null),
    { seed: 1 },
  );
});
