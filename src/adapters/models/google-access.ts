import { type AuthClient, GoogleAuth, OAuth2Client } from 'google-auth-library';
import { ServiceError } from '../../domain/errors.ts';
import type { ModelOptions } from './vendor.ts';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';

export interface GoogleAccess {
  authClient: AuthClient;
  project: string;
  location: string;
}

/** With neither a token nor a key file, Google's library looks in its usual places: `gcloud`, or the machine's account. */
async function authClientOf({ variables }: ModelOptions): Promise<AuthClient> {
  const { GOOGLE_OAUTH_ACCESS_TOKEN: token, GOOGLE_APPLICATION_CREDENTIALS: keyFile } = variables;
  if (token) return new OAuth2Client({ credentials: { access_token: token } });
  return new GoogleAuth({ scopes: SCOPE, ...(keyFile && { keyFile }) }).getClient().catch(() => {
    throw new ServiceError(
      'model',
      'unauthorized',
      'no Google credentials were found; check GOOGLE_APPLICATION_CREDENTIALS',
    );
  });
}

export async function googleAccessOf(options: ModelOptions): Promise<GoogleAccess> {
  const { GOOGLE_CLOUD_PROJECT, ANTHROPIC_VERTEX_PROJECT_ID, GOOGLE_CLOUD_LOCATION, CLOUD_ML_REGION } =
    options.variables;
  return {
    authClient: await authClientOf(options),
    project: GOOGLE_CLOUD_PROJECT ?? ANTHROPIC_VERTEX_PROJECT_ID ?? '',
    location: GOOGLE_CLOUD_LOCATION ?? CLOUD_ML_REGION ?? 'global',
  };
}

/** Of Vertex AI's two SDKs, one takes its address with the API's version and one without. */
export const withoutVersion = (baseUrl: string): string => baseUrl.replace(/(\/v1)?\/?$/, '');
