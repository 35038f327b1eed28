import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadConfig, parseConfig } from '../../src/config/load.ts';
import { RULES } from '../../src/rules/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const manual = readFileSync('docs/configuration.md', 'utf8');

test("the manual's example is a valid configuration", () => {
  const { $schema, ...example } = JSON.parse(/```json\n(.*?)```/s.exec(manual)[1]);
  expect(parseConfig({ $schema, ...example })).toEqual(example);
});

test('every threshold of every rule can be set', () => {
  const rules = Object.fromEntries(RULES.map(({ id, thresholds = {} }) => [id, thresholds]));
  expect(parseConfig({ rules })).toEqual({ rules });
});

test.each([
  [null, 'the configuration must be an object'],
  [[], 'the configuration must be an object'],
  [{ prices: [] }, 'prices must be an object'],
  [{ redacton: {} }, 'redacton is not known: did you mean redaction?'],
  [{ colour: true }, 'colour is not known: this takes $schema, redaction, rules, prices and workflow'],
  [{ redaction: { public_hosts: [] } }, 'redaction.public_hosts is not known: did you mean publicHosts?'],
  [{ redaction: { terms: 'acme' } }, 'redaction.terms must be a list'],
  [{ redaction: { terms: ['acme', 'a'] } }, 'redaction.terms[1] must have 3 characters or more'],
  [{ redaction: { values: [123456] } }, 'redaction.values[0] must be a string'],
  [
    { redaction: { patterns: ['(swordfish'] } },
    'redaction.patterns[0] is not a valid regular expression (unterminated group)',
  ],
  [{ redaction: { patterns: ['a*'] } }, 'redaction.patterns[0] must not match empty text'],
  [
    { redaction: { publicHosts: ['https://acme.com'] } },
    'redaction.publicHosts[0] must be a host name, with no scheme, port or path',
  ],
  [{ rules: { 'tool-loops': {} } }, 'rules.tool-loops is not known: did you mean tool-loop?'],
  [{ rules: { 'turn-limit': { most: 1 } } }, 'rules.turn-limit.most is not known: nothing can be set here'],
  [{ prices: { m: { input: 1, output: 1, cacheRead: 1 } } }, 'prices.m.cacheWrite is missing'],
  [{ prices: { m: { input: -1 } } }, 'prices.m.input must not be negative'],
  [
    { workflow: { requiredAfterPr: ['lunch'] } },
    'workflow.requiredAfterPr[0] must be one of push, pr, task, transition, comment, memory',
  ],
])('%j is refused', (value, message) => {
  expect(() => parseConfig(value)).toThrow(expect.objectContaining({ name: 'InputError', message }));
});

test('a file of values is read from beside the configuration, as Windows saves both', async () => {
  save('values.txt', '\ufeffswordfish\r\n\r\n#hash too\r\n');
  const path = save(
    'windows.json',
    `\ufeff${JSON.stringify({ redaction: { values: ['first'], valuesFile: 'values.txt' } })}\r\n`,
  );
  expect(await loadConfig(path)).toEqual({ redaction: { values: ['first', 'swordfish', '#hash too'] } });
});

test.each([
  ['', /: it is empty$/],
  ['{\n"redaction": {"values": ["swordfish"],}\n}', /: it is not valid JSON at line 2 /],
  ['{"redaction": {"values": [swordfish]}}', /: it is not valid JSON/],
  ['{"redaction": {"valuesFile": "absent.txt"}}', /: redaction.valuesFile: no such file or folder$/],
  [Buffer.from('{}', 'utf16le'), /: it is not UTF-8 text$/],
])('a bad file is named, and not quoted: %#', async (content, cause) => {
  const { message } = await loadConfig(save('bad.json', content)).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message).toContain('bad.json');
  expect(message).not.toContain('swordfish');
});
