/** As for curl and git, the scheme may be left out. A SOCKS proxy is left to git, which can use one. */
function proxyIn(name: string): string {
  const value = (process.env[name.toLowerCase()] || process.env[name] || '').trim();
  const url = value.includes('://') ? value : `http://${value}`;
  return /^https?:/i.test(url) && URL.canParse(url) ? url : '';
}

/** Makes every `fetch` of this process, and so Octokit and the model SDKs, obey the proxy variables. */
export async function useProxyVariables(): Promise<void> {
  const [httpProxy, httpsProxy] = [proxyIn('HTTP_PROXY'), proxyIn('HTTPS_PROXY')];
  if (!httpProxy && !httpsProxy) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = (await import('undici')).default;
  setGlobalDispatcher(new EnvHttpProxyAgent({ httpProxy, httpsProxy }));
}
