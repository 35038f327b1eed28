import { describe, expect, it } from 'vitest';
import { render } from '../../src/report/render.ts';
import { claudeSession, run, shell, times } from '../producers.js';
import { looped, reportOn, series, skipped, worked } from './support.js';

const working = { type: 'status', state: 'working' };
const done = { type: 'assistant', text: 'Done.' };

describe('the outcome of a cycle', () => {
  it.each([
    ['error', 'a loop', looped(1)],
    ['worked', 'a commit', worked(1)],
    ['worked', "a runner's success", run(1, 0)],
    ['read-only', 'an answer to a person', claudeSession('s1', 0, { entrypoint: 'cli' })],
    ['idle', 'a managed session that only read', run(1, 0, { status: 'idle', records: [working, shell('ls'), done] })],
    ['idle', "a runner's no-op", run(1, 0, { status: 'idle' })],
    ['unknown', 'a claim with no end', run(1, 0).slice(0, 1)],
    ['skipped', 'a skip', skipped(1)],
  ])('is %s for %s', async (outcome, _, files) => {
    expect((await reportOn(files)).cycles).toMatchObject([{ outcome }]);
  });
});

describe('the totals', () => {
  it('count a dollar once, however many findings blame it', async () => {
    const { cycles, totals, findings } = await reportOn(series());
    expect([findings[0].wastedUsd, cycles[2].findings[0].wastedUsd]).toEqual([0.8, 0.2]);
    expect(cycles.map(({ wastedUsd }) => wastedUsd)).toEqual([0, 0, 0.2, 0.2, 0.2, 0.2]);
    expect(totals).toMatchObject({ cycles: 6, toolCalls: 6, wastedUsd: 0.8, usage: { costUsd: 1.6 } });
  });

  it('count nothing as wasted that is only a note', async () => {
    const waits = times(12, () => [shell('sleep 30'), { type: 'usage', costUsd: 0.1 }]);
    const { cycles, totals } = await reportOn(run(1, 0, { records: [...waits, shell('git commit -am fix'), done] }));
    expect(cycles[0].findings).toMatchObject([{ severity: 'info', wastedUsd: expect.closeTo(1.1) }]);
    expect(totals.wastedUsd).toBe(0);
  });

  it('count the requests of a resumed copy once', async () => {
    const resumed = claudeSession('b', 3600, { requestsOf: 'a', turns: ['Go on'] });
    const { cycles, totals } = await reportOn({ 'a.jsonl': claudeSession('a', 0), 'b.jsonl': resumed });
    expect([...cycles, totals].map(({ usage }) => usage.output)).toEqual([10, 20, 20]);
  });

  it('include sub-agents, and say so', async () => {
    const subAgent = claudeSession('a', 5, { requestsOf: 'x' }).map((record) => ({
      ...record,
      isSidechain: true,
      agentId: 'x',
    }));
    const other = claudeSession('b', 3600, { prompt: 'Other work' });
    const report = await reportOn({
      'a.jsonl': claudeSession('a', 0),
      'a/subagents/agent-x.jsonl': subAgent,
      'b.jsonl': other,
    });
    expect([...report.cycles, report.totals].map(({ usage }) => usage.output)).toEqual([10, 10, 30]);
    expect(report.totals.subAgents).toEqual({
      count: 1,
      toolCalls: 0,
      costUsd: report.cycles[0].subAgents[0].usage.costUsd,
    });
    expect(await render(report)).toContain('the totals include 1 sub-agent');
    expect(await render({ ...report, cycles: report.cycles.slice(0, 1) })).toContain('not counted above: 1 sub-agent');
  });
});

describe('NDJSON', () => {
  it("has each of the report's cycles on a line, with what holds across them", async () => {
    const report = await reportOn(series());
    const lines = (await render(report, 'ndjson'))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toMatchObject(report.cycles);
    expect(lines.map(({ acrossCycles }) => acrossCycles.join())).toEqual(['', '', ...Array(4).fill('repeated-work')]);
    expect(lines.filter(({ firstDivergent }) => firstDivergent)).toMatchObject([{ id: '3' }]);
  });
});

it('gives no task, not an empty one, to a session that pushed without naming a branch', async () => {
  const { cycles } = await reportOn(run(1, 0, { records: [shell('git push'), done] }));
  expect(cycles).toMatchObject([{ task: null }]);
});
