export function fail(message) {
  console.error(message);
  process.exit(2);
}

/** Prints `{ column: { figure: number } }` as a Markdown table. */
export function printTable(title, columns) {
  const names = Object.keys(columns);
  const shown = (value) => (Number.isNaN(value) ? '–' : String(Number(value.toFixed(3))));
  const rows = Object.keys(columns[names[0]]).map((figure) => [
    figure,
    ...names.map((name) => shown(columns[name][figure])),
  ]);
  const lines = [[title, ...names], ['---', ...names.map(() => '--:')], ...rows];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

export function printRow({ case: item, number, status, text, reason, broken }) {
  const label = broken ? `${item.fault}: ${item.note}` : 'right';
  console.log(`${item.id} #${number} is ${status} (${label})\n  ${text}\n  ${reason}`);
}
