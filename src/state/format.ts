import { InputError } from '../domain/errors.ts';

/** Records of the same major version are read; a later minor version only adds fields. */
export const FORMAT_VERSION = '1.0';

export class NewerFormatError extends InputError {
  constructor(what: string, version: string) {
    super(`${what} has format ${version}, from a newer release, and was left as it is. Upgrade pr-agent to read it.`);
  }
}

export function refuseNewer(version: string, what: string): void {
  if (Number.parseInt(version, 10) > Number.parseInt(FORMAT_VERSION, 10)) throw new NewerFormatError(what, version);
}

/** Null for an absent or damaged record, which is computed again. */
export function decodeRecord<T>(text: string | null | undefined, key: string): T | null {
  let record: { metadata?: { version?: unknown } } | null;
  try {
    record = JSON.parse(text ?? 'null');
  } catch {
    return null;
  }
  const version = record?.metadata?.version;
  if (typeof version !== 'string') return null;
  refuseNewer(version, `The stored record ${key}`);
  return record as T;
}

export function encodeRecord(record: object): string {
  return JSON.stringify({ ...record, metadata: { version: FORMAT_VERSION } });
}
