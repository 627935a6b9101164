import { InputError } from '../domain/errors.ts';
import { parseReference, type Reference } from '../domain/reference.ts';

/** Takes `owner/repo#12`, or the pull request's address. */
export function parsePullArgument(text: string): Reference {
  const reference = parseReference(text.replace(/^https?:\/\/[^/]+\/([^/]+\/[^/]+)\/pull\/(\d+).*$/, '$1#$2'));
  if (!reference) throw new InputError(`"${text}" is no pull request. Write it like acme/shop#12.`);
  return reference;
}
