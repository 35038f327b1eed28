// Made-up cycles for the renderers' tests, and a way to report on them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inspect } from '../../src/pipeline/inspect.ts';
import { jsonl, run, shell, times } from '../producers.js';

/** Writes `{ name: records or text }`, or one file's records, to a folder that lasts as long as `use`. */
export async function inFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'report-'));
  try {
    for (const [name, content] of Object.entries(Array.isArray(files) ? { 'events.jsonl': files } : files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), Array.isArray(content) ? jsonl(content) : content);
    }
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const reportOn = (files, options) => inFolder(files, (folder) => inspect([folder], { threads: 1, ...options }));

const payload = (task) => `## GH PR Status (1 PRs checked)

### CI FAILING (1)
${task} [pr_open] tides
  last_addressed: 2026-05-31T08:00:00Z
  PR tides#5 (github) state=OPEN [ci_fail:e2e]`;
const usage = (costUsd) => ({ type: 'usage', input: 100, output: 20, costUsd });
const say = (text) => ({ type: 'assistant', text });
const preflight = (status, content) => ({ type: 'preflight', script: 'gh-pr-status', status, content });
const HALF_HOUR = 1800;

export const worked = (n, task = 'TIDE-7', costUsd = 0.4) =>
  run(n, n * HALF_HOUR, {
    task,
    records: [shell('git commit -am tidy && git push origin tidy'), usage(costUsd), say('Committed.')],
  });

export const falseStart = (n, task = 'TIDE-7', closing = 'Same failure as before. NO_WORK_FOUND') =>
  run(n, n * HALF_HOUR, {
    task,
    status: 'idle',
    records: [preflight('start', payload(task)), shell('gh pr checks 5', 'e2e fail'), usage(0.2), say(closing)],
  });

export const looped = (n, task = 'TIDE-8', output = 'Error: the tide table is empty') =>
  run(n, n * HALF_HOUR, {
    task,
    records: [...times(3, () => shell('npm run tides', output, 1)), usage(0.6), say('I gave up.')],
  });

export const skipped = (n) =>
  run(n, n * HALF_HOUR, {
    status: 'skipped',
    records: [preflight('skip', 'Nothing to do'), { type: 'decision', decision: 'skip' }],
  }).slice(1);

/** Two good cycles, then four false starts on one trigger. */
export const series = () => [...times(2, (n) => worked(n + 1)), ...times(4, (n) => falseStart(n + 3))];

/** Mostly healthy, with a few loops throughout and a spell of false starts after the middle. */
export const manyCycles = (count) =>
  times(count, (at) => {
    const [n, task] = [at + 1, `TIDE-${100 + Math.floor(at / 12)}`];
    if (at > count * 0.6 && at < count * 0.75 && at % 12 > 3) return falseStart(n, task);
    if (at % 97 === 40) return looped(n, task);
    return at % 3 === 2 ? skipped(n) : worked(n, task, 0.2 + ((at * 7) % 13) / 20);
  });
