import { parse } from 'yaml';

// Each source is cut down to what its author knew before the work: no plan, notes, ticks or file lists.

const BULLET = /^(?:[-*+]|\d+[.)])\s+(?:\[[ xX~-]\]\s*)?(?:#\d+\s+)?/;
const PLAN = /^(?:#+ |\*\*)(?:implementation|files?\b|key files|plan\b|notes?\b|technical)/im;

const oneLine = (text) => text.replaceAll('✅', '').trim().split(/\s+/).join(' ');

function topLevelItems(section) {
  const lines = section.split('\n').filter((line) => line.trim());
  const margin = Math.min(...lines.map((line) => line.search(/\S/)));
  const items = [];
  for (const line of lines.map((each) => each.slice(margin))) {
    if (BULLET.test(line)) items.push([line.replace(BULLET, '')]);
    else if (!/^(?:#|\*\*|---)/.test(line)) items.at(-1)?.push(line.replace(/\[[ xX]\]\s*/g, ''));
  }
  return items.map((parts) => oneLine(parts.join(' ')));
}

function fromTaskFile(source) {
  const text = source.replace(/<!--[\s\S]*?-->\n?/g, '');
  const sections = text.split(/^## /m).slice(1);
  const section = (heading) => (sections.find((each) => heading.test(each)) ?? '').replace(/^.*\n?/, '');
  const named = /^title:\s*(?:[>|]-?)?(.*(?:\n +\S.*)*)/m.exec(text) ?? /^# (.+)/m.exec(text);
  const title = oneLine(named?.[1] ?? '');
  const [description] = section(/^(?:description|story|user story)[ :]*\n/i).split(PLAN);
  return {
    title: /^['"]/.test(title) ? title.slice(1, -1).replaceAll("''", "'") : title,
    description: description.trim().replace(/---$/, '').trim(),
    criteria: topLevelItems(section(/^acceptance criteria[ :]*\n/i)),
  };
}

function fromSweBenchPro(source, key) {
  const at = source.indexOf(`instance_id: ${key}\n`);
  const end = source.indexOf('\n- image_name: ', at);
  const [instance] = parse(source.slice(source.lastIndexOf('- image_name: ', at), end < 0 ? undefined : end));
  const body = instance.problem_statement;
  const cut = body.lastIndexOf('\n\nRequirements:\n');
  const unquote = (part) =>
    part.startsWith('"') ? JSON.parse(part.trim().replace(/[\n\r\t]/g, (c) => JSON.stringify(c).slice(1, -1))) : part;
  const statement = unquote(body.slice(0, cut)).replace(/^[\s#*]*(?:issue )?title[\s:*]*/i, '');
  const [requirements] = body.slice(cut).replace('\n\nRequirements:\n', '').split('\n\nNew interfaces introduced:');
  const [title, ...rest] = statement.trim().split('\n');
  return {
    title: title.replace(/^[#* ]+|[#* ]+$/g, ''),
    description: rest
      .join('\n')
      .trim()
      .replace(/^#{1,2} /gm, '### '),
    criteria: topLevelItems(unquote(requirements)),
  };
}

/** The export's columns begin with the key, the title and the description. It wrote line breaks as two spaces. */
function fieldsFromCsv(source, key) {
  const cell = /"((?:[^"]|"")*)"|[^,\n]*/y;
  let at = source.indexOf(`\n${key},`) + key.length + 2;
  const [summary, description] = [0, 1].map(() => {
    cell.lastIndex = at;
    const [whole, quoted] = cell.exec(source);
    at += whole.length + 1;
    return quoted?.replaceAll('""', '"') ?? whole;
  });
  return { summary, description: description.replaceAll('  ', '\n') };
}

function fieldsFromJson(source) {
  const { summary, description, issuetype } = JSON.parse(source).fields;
  return { summary, description, issuetype };
}

/** A case's ticket as a file that `pr-agent verify --ticket-file` takes, and its criteria as they were written. */
export function ticketFileOf({ repo, ticket, criteria_count }, mirror) {
  const source = mirror.text(ticket.repo ?? repo, ticket.commit, ticket.path);
  if (criteria_count === undefined) {
    const fields = ticket.path.endsWith('.json') ? fieldsFromJson(source) : fieldsFromCsv(source, ticket.key);
    return { name: 'ticket.json', text: JSON.stringify({ key: ticket.key, fields }), criteria: [] };
  }
  const { title, description, criteria } = ticket.key ? fromSweBenchPro(source, ticket.key) : fromTaskFile(source);
  const checklist = criteria.map((criterion) => `- [ ] ${criterion}\n`).join('');
  return { name: 'ticket.md', text: `# ${title}\n\n${description}\n\n## Acceptance Criteria\n${checklist}`, criteria };
}
