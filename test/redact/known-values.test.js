import { expect, test } from 'vitest';
import { findKnownValues, withPartsAmong, wordsToLookUp } from '../../src/redact/known-values.ts';
import { createRedactor } from '../../src/redact/redactor.ts';
import { privateSamples } from './samples.js';
import { base64, generator, jsonl, redactText, shows, sourceOf } from './support.js';

const r = generator(11);

/** A snippet as a report would print it. */
async function asReported(snippet, content) {
  const redactor = createRedactor();
  const words = wordsToLookUp([snippet]);
  redactor.learn(withPartsAmong(words, await findKnownValues(sourceOf(content), {}, words)));
  return redactor.mask(snippet);
}

test('ordinary text has no word to look up', () => {
  const texts = [
    'The CI failure on storefront#151 was addressed at 2026-08-03T18:33:00Z',
    'SHOP-140 [pr_open] shop-bot-1 claude-opus-4-6 NO_WORK_FOUND',
    'src/components/NotificationPreferencesDrawer/useNotificationPreferences.test.tsx',
    'mcp__bot-memory__task_update gh pr checks 151 --repo acme/storefront',
  ];
  expect(wordsToLookUp(texts)).toEqual([]);
});

test('a plain word or a short value does not spread', async () => {
  const source = sourceOf(jsonl([{ text: 'DB_PASSWORD=postgres\nAPI_TOKEN=x7k2p9' }]));
  expect(await findKnownValues(source, {})).toEqual([]);
});

test('a report never shows a value that redact would mask', async () => {
  let spread = 0;
  for (const { text, secret, marked } of privateSamples(r)) {
    const snippet = `used ${secret} again`;
    const content = jsonl([{ first: snippet }, { second: text }]);
    if (shows((await redactText(content)).split('\n')[0], secret)) continue;
    spread++;
    expect(shows(await asReported(snippet, content), secret), marked).toBe(false);
  }
  expect(spread).toBeGreaterThan(100);
});

const value = `${r(9)}4${r(20)}`;
const phrase = ['maple', 'tractor', 'violet', 'harbour'].join('-');
const odd = `p@ss"w0rd/${r(3)}`;
test.each([
  ['the start of a secret', value.slice(0, 14), jsonl([{ text: `TOKEN=${value}` }])],
  ['the end of a secret', value.slice(-14), jsonl([{ text: `TOKEN=${value}` }])],
  ['a secret in base64', base64(`is ${value}`), jsonl([{ text: `TOKEN=${value}` }])],
  ['a secret labelled only in base64', value, jsonl([{ text: `Authorization: Basic ${base64(`bot:${value}`)}` }])],
  ['a secret labelled only percent-encoded', odd, jsonl([{ text: `redis://:${encodeURIComponent(odd)}@localhost` }])],
  ['a passphrase', phrase, jsonl([{ text: `DB_PASSWORD=${phrase}` }])],
  ['a secret under a key', value, jsonl([{ input: { password: value } }])],
  ['a secret in pretty-printed JSON', value, JSON.stringify({ name: 'API_KEY', value }, null, 2)],
  ['a secret in a log, below its label', value, `password:\n  ${value}\n`],
  ['a secret in a damaged line', value, `ent":"TOKEN=${value}\\nnext"}}\n`],
  [
    'a branch that is a secret elsewhere',
    value,
    jsonl([{ gitBranch: value }, { gitBranch: value, text: `TOKEN=${value}` }]),
  ],
  ['a user name from the working folder', value, jsonl([{ cwd: `/home/${value}/app` }, { cwd: `/home/${value}/app` }])],
])('the look-up finds %s', async (_, word, content) => {
  expect(await asReported(`saw ${word} here`, content)).toMatch(/^saw \[\w+:1\] here$/);
});

test('the look-up leaves a hash alone', async () => {
  const commit = r(40, 'hex');
  const content = jsonl([{ text: `commit ${commit}\nhttps://git.acme.com/commit/${commit}\nTOKEN=${value}` }]);
  expect(await asReported(commit, content)).toBe(commit);
});
