type Env = Record<string, string>;

// The rest of GIT_* would point git elsewhere (as inside a hook), trace secrets or change its output.
const OWN_SETTINGS = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH|SSL_\w+|PROXY_SSL_\w+)$/;
const SYSTEM = /^(PATH|PATHEXT|SYSTEMROOT|TMPDIR|TEMP|TMP|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE)$/i;
const USER = /^(HOME|HOMEDRIVE|HOMEPATH|USERPROFILE|XDG_CONFIG_HOME|SUDO_UID)$/;

const ALWAYS: Env = {
  LC_ALL: 'C',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_ATTR_NOSYSTEM: '1',
};

function inherit(...names: RegExp[]): Env {
  const kept = Object.entries(process.env).filter(([name]) => names.some((pattern) => pattern.test(name)));
  return Object.fromEntries(kept) as Env;
}

/** Adds settings that outrank every config file, and that reach neither a process list nor the disk. */
export function withConfig(env: Env, config: Record<string, string>): Env {
  const result = { ...env };
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(config)) {
    result[`GIT_CONFIG_KEY_${count}`] = key;
    result[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...result, GIT_CONFIG_COUNT: String(count) };
}

/** For the user's repository. Their config is read, since it says which folders they trust. */
export function userEnvironment(): Env {
  return withConfig({ ...inherit(SYSTEM, USER, OWN_SETTINGS), ...ALWAYS }, { 'core.fsmonitor': 'false' });
}

/** For folders of our own: no config, attributes, credential helpers or .netrc of anyone's. */
export function sealedEnvironment(): Env {
  return { ...inherit(SYSTEM, OWN_SETTINGS), ...ALWAYS, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
}
