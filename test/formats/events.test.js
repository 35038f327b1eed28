import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { COMMON, RECORD_TYPES } from '../../src/formats/events/records.ts';
import { fixtures, read } from '../producers.js';

const docs = readFileSync(new URL('../../docs/event-format.md', import.meta.url), 'utf8');

/** The reader takes null for a field that is left out, so the schema must allow it too. */
const propertiesOf = (fields) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, { schema, required }]) => [
      name,
      required ? schema : { anyOf: [schema, { type: 'null' }] },
    ]),
  );
const requiredOf = (fields) => Object.keys(fields).filter((name) => fields[name].required);

describe('the event format', () => {
  it('has a JSON Schema that is in step with the reader (`vitest -u` rewrites it)', async () => {
    const schema = {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      title: 'One line of the cycle-inspect event format',
      type: 'object',
      required: ['type'],
      properties: propertiesOf(COMMON),
      oneOf: Object.entries(RECORD_TYPES).map(([type, { description, fields }]) => ({
        description,
        required: requiredOf(fields),
        properties: { type: { const: type }, ...propertiesOf(fields) },
      })),
    };
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../schemas/events.schema.json');
  });

  it.each(Object.entries(RECORD_TYPES))('documents the fields of %s', (type, { fields }) => {
    const names = Object.entries(fields).map(([name, { required }]) => (required ? `**\`${name}\`**` : `\`${name}\``));
    expect(docs).toContain(`| \`${type}\` | ${names.join(', ')} |`.replace('|  |', '| |'));
  });

  it('reads the example in its docs as healthy work', async () => {
    const { cycles, findings, problems } = await read({ 'example.jsonl': /```jsonl\n(.*?)```/s.exec(docs)[1] });
    const boundaries = { preflight: { line: 1 }, decision: { line: 2 }, working: { line: 3 }, toolCall: { line: 4 } };
    expect(cycles).toMatchObject([{ id: '41', format: 'events', task: 'TIDE-7', boundaries }]);
    expect([findings, problems]).toEqual([[], []]);
  });

  it('keeps interleaved cycles apart', async () => {
    const { cycles } = await read(fixtures('events/runner.jsonl'));
    expect(cycles.map(({ id, decision, toolCalls }) => [id, decision, toolCalls])).toEqual([
      ['41', 'start', 2],
      ['42', null, 0],
      ['43', 'skip', 0],
    ]);
  });

  it('reads bare status and tool records as one cycle', async () => {
    const { cycles } = await read([
      { type: 'status', state: 'working' },
      { type: 'tool', name: 'deploy', failed: true, output: null },
    ]);
    expect(cycles).toMatchObject([{ boundaries: { working: { line: 1 }, failure: { line: 2 } } }]);
  });

  it.each([
    [{ type: 'tool', exitCode: '1' }, 'invalid tool record: "name" is missing; "exitCode" must be a whole number'],
    [{ type: 'decision', decision: 'go' }, '"decision" must be one of start, skip, error'],
    [{ type: 'claimed', timestamp: '01/02/2026' }, '"timestamp" must be an ISO 8601 time'],
    [{ type: 'usage', costUsd: -1 }, '"costUsd" must be a number, 0 or more'],
    [{ type: 'constructor' }, '"type" must be one of preflight, '],
  ])('names the fault in %j, and reads on', async (record, message) => {
    const { cycles, problems } = await read([
      { cycle: 1, ...record },
      { cycle: 2, type: 'claimed' },
    ]);
    expect(problems).toMatchObject([{ line: 1, message: expect.stringContaining(message) }]);
    expect(cycles).toMatchObject([{ id: '2' }]);
  });
});
