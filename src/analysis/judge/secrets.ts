import type { FileVersion } from '../../domain/change.ts';

const DATA = '(?:json|ya?ml|toml|ini|cfg|conf|properties|xml|txt|csv|enc)';

const SECRET_PATH = new RegExp(
  [
    String.raw`(?:^|/)\.env(?:rc|[.-](?!(?:example|sample|template|dist)$)[^/]*)?$`,
    String.raw`\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|ovpn|tfvars(?:\.json)?|tfstate(?:\.backup)?)$`,
    String.raw`(?:^|/)(?:[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|\.dev\.vars|kubeconfig)$`,
    String.raw`(?:^|/)(?:id_(?:rsa|dsa|ecdsa|ed25519)|wp-config\.php|local\.settings\.json)$`,
    String.raw`(?:^|/)\.(?:ssh|aws|gnupg|kube|docker|secrets?)/`,
    // Source files with such names handle secrets. Data files hold them.
    String.raw`(?:^|[/._-])(?:secrets?|credentials?|passwords?|service[_-]?account)(?:(?:[/._-][^/]*)?\.${DATA}|/[^/.]+)?$`,
  ].join('|'),
  'i',
);

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
const KUBERNETES_SECRET = /^kind: *["']?Secret\b/;

const TOKEN =
  /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-|sk-|[sr]k_live_|whsec_|AIza|ATATT|eyJ)[\w.=-]{20,})/g;
const URL_PASSWORD = /(:\/\/[^\s/:@"']{0,100}:)[^\s/@"'{$]{1,200}(?=@)/g;
const SECRET_NAME = String.raw`(?:passw(?:or)?d|secret|token|(?:api|access|secret|private|signing)[_-]?key)["']?(?:: ?\w+)? *[:=] *`;
/** In code only a quoted word can be a secret. In a settings file a bare one can too. */
const QUOTED_VALUE = new RegExp(String.raw`(${SECRET_NAME}["'])[^\s"']{6,}`, 'gi');
const SETTING_VALUE = new RegExp(String.raw`(${SECRET_NAME}["']?)(?!(?:true|false|null)\b)[^\s"'$]{4,}`, 'gi');

/** By its name or its content. No line of such a file goes to a model. */
export function holdsSecrets({ path, lines }: Pick<FileVersion, 'path' | 'lines'>): boolean {
  return SECRET_PATH.test(path) || lines.some((line) => PRIVATE_KEY.test(line) || KUBERNETES_SECRET.test(line));
}

/** Blanks what looks like a token or a password in any other text. */
export function maskSecrets(text: string, isSettings = false): string {
  return text
    .replace(TOKEN, '[secret]')
    .replace(URL_PASSWORD, '$1[secret]')
    .replace(isSettings ? SETTING_VALUE : QUOTED_VALUE, '$1[secret]');
}
