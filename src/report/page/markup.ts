import { html } from 'hono/html';
import { splitCode } from '../text.ts';

/** Made by the `html` tag, which escapes every string that is put into it. */
export type Markup = ReturnType<typeof html>;

/** A sentence of ours, in which backticks mark code. */
export function prose(sentence: string): Markup {
  return html`${splitCode(sentence).map(({ text, isCode }) => (isCode ? html`<code>${text}</code>` : text))}`;
}

/** Only a web address becomes a link. */
export function anchor(label: Markup | string, url: string | null): Markup {
  return url && /^https?:\/\//.test(url) ? html`<a href="${url}" rel="noreferrer">${label}</a>` : html`${label}`;
}
