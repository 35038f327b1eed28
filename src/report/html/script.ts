/** Filters the cycles, and opens what a link leads to. The page is whole without it. */
export const SCRIPT = `
const filter = document.getElementById('filter');
const [words, outcome, shown] = filter?.children ?? [];
const rows = [...document.querySelectorAll('.cycle')];
let texts;

function narrow() {
  const wanted = words.value.trim().toLowerCase();
  if (wanted) texts ??= rows.map((row) => row.textContent.toLowerCase());
  rows.forEach((row, at) => {
    row.hidden = !['', row.dataset.outcome].includes(outcome.value) || (wanted !== '' && !texts[at].includes(wanted));
  });
  for (const group of document.querySelectorAll('.list > div')) group.hidden = [...group.children].every((row) => row.hidden);
  const count = rows.filter((row) => !row.hidden).length;
  shown.value = count < rows.length ? count + ' of ' + rows.length : '';
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.hidden) {
    words.value = outcome.value = '';
    narrow();
  }
  for (let part = target; part; part = part.parentElement) if (part.tagName === 'DETAILS') part.open = true;
  target?.scrollIntoView();
}

filter?.removeAttribute('hidden');
filter?.addEventListener('input', narrow);
addEventListener('click', ({ target }) => reveal(target.closest('a')?.getAttribute('href') ?? ''));
addEventListener('hashchange', () => reveal(location.hash));
reveal(location.hash);
`;
