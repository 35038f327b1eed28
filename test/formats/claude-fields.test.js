import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SESSION_FIELDS } from '../../src/formats/claude/fields.ts';
import { claudeCode } from '../../src/formats/claude/session.ts';
import { readCycles } from '../../src/pipeline/read-cycles.ts';
import { isObject } from '../../src/util/json.ts';
import { apiError, attachment, bash, call, jsonl, session, system, user } from '../support.js';

const nested = (type, message) => ({
  record: { type: 'progress', data: { type: 'agent_progress', agentId: 'a1', message: { type, message } } },
});

/** Every kind of record that the reader takes something from, and copies that it does not. */
const RECORDS = [
  { type: 'queue-operation', operation: 'enqueue', sessionId: 's', content: 'Mend the “search”' },
  ...session('Mend the “search”', [
    { calls: [{ ...bash('npm test', 'FAIL a.test.ts', 1).calls[0], more: { toolUseResult: { stdout: 'FAIL\n' } } }] },
    ['1→a “long” file\n', '<tool_use_error>No', '\nExit code 1\n'].map((text) => call('Read', {}, text.repeat(99))),
    bash('make', 'error: no rule\n'.repeat(99), 2),
    call('mcp__tracker__get', { key: 'LIB-1', nested: { list: [1, 2.5] } }, { ok: true }),
    { record: { type: 'assistant', message: { id: 'm', content: [{ type: 'thinking', thinking: 'Hm\t😀' }] } } },
    { record: { type: 'assistant', isSidechain: true, agentId: 'a2', gitBranch: 'b', message: { content: 'Aside' } } },
    { record: { type: 'cost-state', totalCostUSD: 0.25, hasUnknownModelCost: false } },
    nested('assistant', {
      id: 'n',
      usage: { output_tokens: 5 },
      content: [{ type: 'tool_use', id: 't', name: 'Read' }],
    }),
    {
      record: {
        type: 'assistant',
        message: {
          model: 'm',
          usage: { speed: 'fast', iterations: [{ type: 'advisor_message', model: 'n', input_tokens: 9 }] },
        },
      },
    },
    nested('user', { content: [{ type: 'tool_result', content: 'copy' }] }),
    system('api_error', { error: { status: 529, error: { error: { message: 'Overloaded' } } }, retryAttempt: 2 }),
    user([{ type: 'text', text: 'Summary' }], { isCompactSummary: true, isMeta: true }),
    attachment('max_turns_reached', { maxTurns: 3 }),
    attachment('budget_usd', { remaining: 0, total: 2 }),
    apiError('API Error: 500'),
    { record: { type: 'newer-kind', payload: [{}] } },
  ]),
];

async function readAll(text, skim) {
  const bytes = Buffer.from(text);
  const source = { name: 'a.jsonl', size: bytes.length, named: true, location: { kind: 'memory', bytes } };
  const events = [];
  return { events, reading: await readCycles(source, { skim }, (event) => events.push(event)) };
}

function shuffled(value, ranks) {
  if (Array.isArray(value)) return value.map((item) => shuffled(item, ranks));
  if (!isObject(value)) return value;
  const ranked = Object.entries(value).map(([key, inner]) => [key, shuffled(inner, ranks), ranks.next().value]);
  return Object.fromEntries(ranked.sort((a, b) => a[2] - b[2]));
}

test('skimming changes no event and no problem, whatever the key order and the damage', async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(200), fc.constantFrom('', '\n', '\0\0', '\\', '\t', '"')), {
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.nat()), damage, async (ranks, cuts) => {
      const text = cuts.reduce(
        (all, [place, length, junk]) =>
          all.slice(0, place % all.length) + junk + all.slice((place % all.length) + length),
        jsonl(shuffled(RECORDS, ranks)),
      );
      expect(await readAll(text, true)).toEqual(await readAll(text, false));
    }),
    { seed: 6, numRuns: 150 },
  );
});

test('the reader looks at no field that skimming leaves out', () => {
  const unlisted = new Set();
  const watched = (value, fields, path) => {
    if (fields === true || typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => watched(item, fields, path));
    return new Proxy(value, {
      get(target, key) {
        if (!fields[key]) unlisted.add(`${path}.${key}`);
        return watched(target[key], fields[key] ?? true, `${path}.${key}`);
      },
    });
  };
  const treeOf = (fields) => fields((inside) => (inside ? treeOf(inside) : true));
  const reader = claudeCode.createReader({ emit() {}, unknown() {} }, 'a.jsonl');
  for (const record of RECORDS) reader.record(watched(record, treeOf(SESSION_FIELDS), ''), 1);
  expect([...unlisted]).toEqual([]);
});
