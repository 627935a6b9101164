/** Runs in the reader's browser. It only shows, hides and opens what is already on the page. */
export const SCRIPT = `
const all = (selector) => [...document.querySelectorAll(selector)];
const [controls, search, openAll, shown] = ['#controls', '#search', '#open-all', '#shown'].flatMap(all);
const rows = all('details');
const texts = rows.map((row) => row.textContent.toLowerCase());
const filters = all('button[data-category]');
const isPressed = (button) => button.getAttribute('aria-pressed') === 'true';

function filter() {
  const words = search.value.toLowerCase().split(' ');
  const chosen = filters.filter(isPressed).map((button) => button.dataset.category);
  rows.forEach((row, index) => {
    const isChosen = chosen.length === 0 || chosen.includes(row.dataset.category);
    row.hidden = !isChosen || !words.every((word) => texts[index].includes(word));
  });
  for (const section of all('section')) section.hidden = !section.querySelector('details:not([hidden])');
  const count = rows.filter((row) => !row.hidden).length;
  shown.textContent = count === rows.length ? '' : 'Showing ' + count + ' of ' + rows.length + ' rows.';
}

search.addEventListener('input', filter);
for (const button of filters) {
  button.addEventListener('click', () => {
    button.setAttribute('aria-pressed', !isPressed(button));
    filter();
  });
}
openAll.addEventListener('click', () => {
  const open = openAll.textContent === 'Open all';
  for (const row of rows) row.open = open;
  openAll.textContent = open ? 'Close all' : 'Open all';
});

let closed = [];
addEventListener('beforeprint', () => {
  closed = rows.filter((row) => !row.open);
  for (const row of closed) row.open = true;
});
addEventListener('afterprint', () => {
  for (const row of closed) row.open = false;
});
controls.hidden = rows.length === 0;
`;
