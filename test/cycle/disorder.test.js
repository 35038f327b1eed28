// Files whose records are repeated, reordered, lost, or numbered oddly by a gateway.
import { describe, expect, it } from 'vitest';
import { bash, cycleOf, session, verdict } from '../support.js';

const refused = bash('git push', 'fatal: Authentication failed', 128);
const story = (options) =>
  session('Go.', [bash('ls', 'a'), bash('git commit -m x', '1 file changed'), refused, 'No luck.'], options);
const resultAt = (records) => records.findIndex(({ message }) => message?.content[0].is_error);
const rewritten = (records, pattern, replacement) => JSON.parse(JSON.stringify(records).replace(pattern, replacement));

describe('history that is appended again', () => {
  it('changes nothing', async () => {
    const records = story();
    const again = [...records, ...records.slice(0, 4)];
    expect(await verdict(records)).toEqual(['bookkeeping-failed/push']);
    expect(await verdict(again)).toEqual(await verdict(records));
    expect((await cycleOf(again)).ending).toEqual((await cycleOf(records)).ending);
  });

  it('is told from records that only share a uuid', async () => {
    expect((await cycleOf(story().map((record) => ({ ...record, uuid: 'same' })))).toolCalls).toBe(3);
  });
});

it('calls that reuse an id in later replies all count', async () => {
  const records = rewritten(story(), /toolu_[\w-]+/g, 'Bash:0');
  expect(await cycleOf(records)).toMatchObject({
    toolCalls: 3,
    boundaries: { failure: { line: resultAt(records) + 1 } },
  });
});

describe('a failed result', () => {
  it('finds its call further down', async () => {
    const records = story();
    const at = resultAt(records);
    const swapped = records.with(at, records[at - 1]).with(at - 1, records[at]);
    expect((await cycleOf(swapped)).failures).toMatchObject([{ kind: 'credentials', count: 1 }]);
    expect(await verdict(swapped)).toEqual(['bookkeeping-failed/push']);
  });

  it('is a failure although its call is lost, and a passing one is not', async () => {
    const records = story();
    const at = resultAt(records);
    expect((await cycleOf(records.toSpliced(at - 1, 1))).boundaries.externalFailure.line).toBe(at);
    expect((await cycleOf(records.slice(0, at - 1).toSpliced(-2, 1))).failures).toEqual([]);
  });
});

describe('messages with one id', () => {
  const withUsage = (records, inputs) =>
    records.map((record) =>
      record.type === 'assistant'
        ? { ...record, message: { ...record.message, id: 'same', usage: { input_tokens: inputs.shift() } } }
        : record,
    );

  it.each([
    ['are several requests where their prompts differ', [10, 20, 30, 40], 100],
    ['are one where they do not', [10, 10, 10, 10], 10],
    ['keep their count when a later record has none', [10, 0, 0, 0], 10],
  ])('%s', async (_, inputs, input) => expect((await cycleOf(withUsage(story(), inputs))).usage.input).toBe(input));
});
