import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readOutput } from '../../src/formats/codex/output.ts';
import { commandOf } from '../../src/formats/codex/tools.ts';
import { readReply } from '../../src/formats/gptme/reply.ts';
import { readResult } from '../../src/formats/gptme/result.ts';
import { fixtures, read } from '../producers.js';

const options = { seed: 5, numRuns: 150 };
const PARTS = ['```', '```shell', '\n', ' ', '<think>', '</think>', '<tool-use>', '</tool-use>', '<shell>', '</shell>']
  .concat(['@shell(a): ', '{', '}', '"', "'", '\\', 'Ran command:', 'Return code: 1', 'Exit code: 1', 'Output:'])
  .concat(['bash -lc ', '[HEARTBEAT] ', '[ADAPTER:x] ', 'agent=a', 'status=', 'attempt=1/', 'tick=skipped']);
const text = fc
  .array(fc.oneof(fc.constantFrom(...PARTS), fc.string()), { maxLength: 40, size: 'max' })
  .map((parts) => parts.join(''));

const SAMPLES = fixtures(
  ...['rollout', 'legacy', 'exec'].map((name) => `codex/${name}.jsonl`),
  ...['named-calls/conversation', 'session-records'].map((name) => `gptme/${name}.jsonl`),
  ...['runs', 'run-events', 'course/heartbeat-runs', 'course/issues'].map((name) => `paperclip/${name}.json`),
  'paperclip/wake-requests.jsonl',
  'paperclip/00000000-0000-4000-8000-000000000102.ndjson',
  'events/runner.jsonl',
);
const recordsOf = (sample) =>
  sample.startsWith('[')
    ? JSON.parse(sample)
    : sample
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));

/** Every place in a value, as an object and a key. */
const placesIn = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

describe("the other producers' readers", () => {
  it('take any text', async () => {
    const property = fc.asyncProperty(text, async (each) => {
      for (const result of [readResult(each), readOutput(each)])
        expect(result.text.length).toBeLessThanOrEqual(each.length);
      for (const call of readReply(each).calls) expect(call.input).toBeTypeOf('object');
      const { cycles } = await read({ 'a.log': `[HEARTBEAT] agent=a status=claimed\n${each}` });
      expect(cycles.length).toBeGreaterThan(0);
    });
    await fc.assert(property, options);
  });

  it('give back any script that was quoted for a shell', () => {
    const quoted = (script) => `bash -lc '${script.replaceAll("'", `'"'"'`)}'`;
    fc.assert(
      fc.property(text, (script) => commandOf(quoted(script)) === script),
      options,
    );
  });

  it.each(Object.entries(SAMPLES))('take any value in any field of %s', async (name, sample) => {
    const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constant({ toString: 1 }));
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(), value), { minLength: 3 }), async (changes) => {
      const records = recordsOf(sample);
      const places = records.flatMap(placesIn);
      for (const [index, replacement] of changes) {
        const [holder, key] = places[index % places.length];
        holder[key] = replacement;
      }
      for (const { usage } of (await read({ [name]: records })).cycles)
        expect(usage.input + usage.output).not.toBeNaN();
    });
    await fc.assert(property, { ...options, numRuns: 60 });
  });
});
