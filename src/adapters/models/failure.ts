import * as z from 'zod';
import { type FailureKind, ServiceError } from '../../domain/errors.ts';

const REFUSALS: Record<number, [FailureKind, string]> = {
  401: ['unauthorized', 'check the API key'],
  403: ['forbidden', 'check that the API key may use this model'],
  404: ['not-found', 'check `model.name` and `model.base_url`'],
  408: ['unavailable', 'try again later'],
  429: ['rate-limited', 'a rate limit or a spending cap was reached'],
};

function adviceOn(status: number): [FailureKind, string] {
  if (status >= 500) return ['unavailable', 'try again later'];
  if (status < 400) return ['bad-reply', 'set `model.base_url` to the address that it redirects to'];
  return REFUSALS[status] ?? ['bad-reply', "check `model.name`, `model.max_tokens_field` and the model's context size"];
}

/** The HTTP reply behind an error. AWS's SDK keeps it elsewhere than the others. */
interface SdkError {
  name?: string;
  status?: number;
  headers?: Headers;
  $response?: { statusCode: number; headers: Record<string, string> };
}

function retryAfterOf(value: string | null | undefined): number | null {
  if (!value) return null;
  const seconds = Number.isNaN(Number(value)) ? (Date.parse(value) - Date.now()) / 1000 : Number(value);
  return Number.isNaN(seconds) ? null : Math.max(0, seconds);
}

/**
 * Names an SDK's error in our own words, as a clause for a report. Nothing of the original is kept: a server may echo
 * the key or the code, and the address may be private.
 */
export function modelFailure(error: unknown): ServiceError {
  const { name, headers, $response, status = $response?.statusCode } = (error ?? {}) as SdkError;
  if (error instanceof z.ZodError || name === 'SyntaxError')
    return new ServiceError('model', 'bad-reply', 'the server did not answer as a model API; check `model.base_url`');
  if (name === 'CredentialsProviderError')
    return new ServiceError('model', 'unauthorized', 'no AWS credentials were found; set AWS_PROFILE or an access key');
  if (!status)
    return new ServiceError(
      'model',
      'unavailable',
      'the server could not be reached; check `model.base_url` and the key',
    );
  const [kind, advice] = adviceOn(status);
  const retryAfter = retryAfterOf($response ? $response.headers['retry-after'] : headers?.get('retry-after'));
  return new ServiceError('model', kind, `the server answered ${status}; ${advice}`, retryAfter);
}
