import { holdsSecrets, maskSecrets } from '../../../src/analysis/judge/secrets.ts';

const list = (text) => text.split(/\s+/);
const isSecret = (path, ...lines) => holdsSecrets({ path, lines });

test('files that hold secrets are known by their names', () => {
  const paths = list(`.env api/.env.production .envrc prod.env certs/tls.key a.pem .npmrc .netrc id_ed25519 .aws/config
    config/secrets.yml secrets/db.json secrets/db_password credentials.json config/credentials.yml.enc client_secret.json
    app-secrets.prod.yaml prod.tfvars terraform.tfstate service-account.json`);
  expect(paths.filter((path) => !isSecret(path))).toEqual([]);
});

test('samples, and source that only handles secrets, are not among them', () => {
  const paths = list(`.env.example src/env.ts src/config/credentials.ts auth/password.py secrets/store.go
    src/keyboard.ts config/settings.yml secretary.json`);
  expect(paths.filter((path) => isSecret(path))).toEqual([]);
});

test('a private key or a Kubernetes secret makes any file one of them', () => {
  expect(isSecret('a.json', `"key": "-----BEGIN ${'PRIVATE'} KEY-----"`)).toBe(true);
  expect(isSecret('deploy/db.yml', 'apiVersion: v1', 'kind: Secret')).toBe(true);
  expect(isSecret('deploy/db.yml', 'kind: SecretStore')).toBe(false);
});

test.each([
  [`fetch(url, 'ghp_${'a'.repeat(36)}')`, false, "fetch(url, '[secret]')"],
  ["connect('postgres://app:hunter22@db/shop')", false, "connect('postgres://app:[secret]@db/shop')"],
  ["const apiKey: string = 'abc123def';", false, "const apiKey: string = '[secret]';"],
  ['  DB_PASSWORD: hunter22', true, '  DB_PASSWORD: [secret]'],
  ['"client_secret": "abc123def",', true, '"client_secret": "[secret]",'],
])('%s loses its secret', (line, isSettings, masked) => {
  expect(maskSecrets(line, isSettings)).toBe(masked);
});

test.each([
  ['const token = readToken(request);', false],
  ["if (password === 'changeme') refuse();", false],
  ["errors.password = 'Too short, sorry';", false],
  ['require_password: true', true],
  ['token_lifetime: 3600', true],
])('%s stays as it is', (line, isSettings) => {
  expect(maskSecrets(line, isSettings)).toBe(line);
});
