/** Thrown by a route to answer with an error. */
export class Refusal extends Error {
  constructor(status, message, headers = {}) {
    super(message);
    this.reply = { status, headers, body: { message, documentation_url: 'https://docs.github.com/rest' } };
  }
}

export const ok = (body, status = 200) => ({ status, body });

export function found(value) {
  if (!value) throw new Refusal(404, 'Not Found');
  return value;
}

export function validate(condition, problem) {
  if (!condition) throw new Refusal(422, `Validation Failed: ${problem}`);
}

/** One page of `items` with its Link header. With `key`, the list stands in an object beside `total_count`. */
export function page({ github, path, query }, items, toJson, { key, parameter = 'page' } = {}) {
  const size = Math.min(Number(query.per_page ?? 30), github.maxPageSize);
  const number = Number(query[parameter] ?? 1);
  const list = items.slice((number - 1) * size, number * size).map((item) => toJson(item));
  const link = (to, rel) =>
    `<${github.apiUrl}${path}?${new URLSearchParams({ ...query, [parameter]: to })}>; rel="${rel}"`;
  const links = [];
  if (number > 1) links.push(link(number - 1, 'prev'));
  if (number * size < items.length) links.push(link(number + 1, 'next'));
  return {
    status: 200,
    headers: links.length > 0 ? { link: links.join(', ') } : {},
    body: key ? { total_count: items.length, [key]: list } : list,
  };
}
