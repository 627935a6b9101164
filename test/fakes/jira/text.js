const paragraph = (line) => ({
  type: 'paragraph',
  content: line
    .split(/`([^`]+)`/)
    .map((text, index) => ({ type: 'text', text, ...(index % 2 && { marks: [{ type: 'code' }] }) }))
    .filter(({ text }) => text),
});

const wikiLine = (line) =>
  line
    .split(/`([^`]+)`/)
    .map((text, index) => (index % 2 ? `{{${text}}}` : text.replace(/[*_+{}[\]|!]|(?<!\w)-/g, '\\$&')))
    .join('');

/** Plain text, where backticks mark code, and then a list, as Jira would store them. */
export function richText(cloud, { text = '', heading, items = [] }) {
  const lines = text.split('\n').filter(Boolean);
  const titled = heading && items.length > 0;
  if (lines.length + items.length === 0) return null;
  if (!cloud) {
    const list = items.map((item) => ` * ${wikiLine(item)}`);
    return [...lines.map((line) => `${wikiLine(line)}\r\n`), ...(titled ? [`h3. ${heading}`] : []), ...list].join(
      '\r\n',
    );
  }
  const list = { type: 'bulletList', content: items.map((item) => ({ type: 'listItem', content: [paragraph(item)] })) };
  const title = { type: 'heading', attrs: { level: 3 }, content: [{ type: 'text', text: heading }] };
  return {
    type: 'doc',
    version: 1,
    content: [...lines.map(paragraph), ...(titled ? [title] : []), ...(items.length > 0 ? [list] : [])],
  };
}

function adfText(node) {
  const between = { paragraph: '', heading: '', tableRow: ' | ' }[node.type] ?? '\n';
  return node.text ?? (node.content ?? []).map(adfText).join(between);
}

function wikiText(line) {
  return line
    .replace(/\[((?:\\.|[^\\[\]|])*)\|[^\]]*\]/g, '$1')
    .replace(/^\* |^\|+|\|+$/g, '')
    .replace(/\\(.)|\*|\{\{|\}\}|(\|+)/g, (_, escaped, bar) => escaped ?? (bar ? ' | ' : ''))
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
}

/** What a reader sees of a comment. Both formats give the same text. */
export function plainText(body) {
  return typeof body === 'string' ? body.split(/\r?\n/).filter(Boolean).map(wikiText).join('\n') : adfText(body);
}
