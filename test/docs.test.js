// What is generated stays in step with its source. `npm test -- -u` rewrites it.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { configSchema } from '../src/config/schema.ts';
import { renderRules, rules } from '../src/index.ts';

const PAGES = ['README.md', 'CHANGELOG.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
const EXAMPLE = /(?<=```console\n\$ cycle-inspect (fixtures.*|\w+ fixtures.*)\n)[^`]*(?=```)/g;

const read = (path) => readFileSync(path, 'utf8');
const run = (args) =>
  execFileSync(process.execPath, ['bin/cycle-inspect.js', ...args.split(' ')], { env: { COLUMNS: '100' } }).toString();

test('the page on rules', async () => {
  await expect(await renderRules(rules(), 'markdown')).toMatchFileSnapshot(resolve('docs/rules.md'));
});

test("the configuration's schema", async () => {
  // JSON Schema cannot say that a pattern must compile.
  const { $schema, ...schema } = toJsonSchema(configSchema(v), { ignoreActions: ['check'] });
  const text = JSON.stringify({ $schema, title: 'cycle-inspect configuration', ...schema }, null, 2);
  await expect(`${text}\n`).toMatchFileSnapshot(resolve('schemas/config.schema.json'));
});

test.each(PAGES.filter((page) => read(page).includes('```console')))('%s shows real output', async (page) => {
  expect(read(page)).toMatch(EXAMPLE);
  await expect(read(page).replace(EXAMPLE, (_, args) => run(args))).toMatchFileSnapshot(resolve(page));
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const anchorsOf = (text) =>
    (text.match(/(?<=^#+ ).*/gm) ?? []).map((title) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(read(target)).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
