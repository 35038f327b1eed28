import { stripVTControlCharacters } from 'node:util';
import { describe, expect, it } from 'vitest';
import { friction, renderFriction } from '../../src/index.ts';
import { bar, sparkline } from '../../src/report/plot.ts';
import { claudeSession, run, shell, times } from '../producers.js';
import { inFolder, manyCycles, reportOn, series, skipped } from '../report/support.js';
import { beforeAndAfter, mixed, sessions } from '../selections.js';

const measure = (files, options) => inFolder(files, (folder) => friction([folder], { threads: 1, ...options }));
const textOf = async (files, width = 80) => renderFriction(await measure(files), 'text', { width });
const names = (rates) => rates.map(({ name, count }) => `${name} ${count}`);

describe('friction', () => {
  it('sets each window beside the one before, so that a fix shows', async () => {
    const { windows, overall, findings, categorySource } = await measure(beforeAndAfter());
    expect(windows.map(({ pivots }) => pivots.share)).toEqual([0, 0.55, 0]);
    expect(windows[1]).toMatchObject({
      position: 21,
      firstCycle: '21',
      lastCycle: '40',
      idle: { count: 4, of: 20, share: 0.2 },
      unexplainedPivots: { count: 6, of: 20, share: 0.3 },
      costUsd: 10,
    });
    expect(names(windows[1].categories)).toEqual(['infrastructure 9', 'content 6', 'code 5']);
    expect(names(overall.decisions[0].values)).toEqual(['quick 46', 'standard 7', 'extended 7']);
    expect([categorySource, ...findings.map(({ rule }) => rule)]).toEqual(['recorded', 'selector-conflict']);
  });

  it('counts windows back from the newest session', async () => {
    const { windows } = await measure(
      sessions(23, (n) => ({ category: mixed(n) })),
      { window: 10 },
    );
    expect(windows.map(({ position, sessions, idle }) => [position, sessions, idle.share])).toEqual([
      [1, 3, null],
      [4, 10, 0],
      [14, 10, 0],
    ]);
  });

  it("leaves skipped cycles out of the rates, and adds up to the report's totals", async () => {
    const [{ overall, windows }, { totals }] = [await measure(manyCycles(300)), await reportOn(manyCycles(300))];
    const sum = (of) => windows.reduce((total, window) => total + window[of], 0);
    expect(overall.idle.of + overall.skipped).toBe(300);
    expect([sum('sessions'), sum('skipped')]).toEqual([overall.sessions, overall.skipped]);
    expect(sum('costUsd')).toBeCloseTo(totals.usage.costUsd);
    expect(sum('wastedUsd')).toBeCloseTo(totals.wastedUsd);
  });

  it('calls a false start idle, and neither an answer nor an unknown end', async () => {
    const files = {
      'a.jsonl': series(),
      'b.jsonl': claudeSession('s', 9e4),
      'c.jsonl': [...run(8, 1e5, { status: 'failed' }), run(9, 2e5)[0]],
    };
    expect((await measure(files)).overall).toMatchObject({
      sessions: 9,
      idle: { count: 4, of: 8 },
      failed: { count: 1, of: 8 },
    });
  });

  it('derives categories from the work done, and says so', async () => {
    const commands = ['gh pr create --fill', 'git commit -m x', 'git commit -m y', 'gh pr comment 5 -b ok'];
    const files = times(12, (n) => run(n, n * 3600, { records: [shell(commands[n % 4])] }));
    expect(names((await measure(files)).overall.categories)).toEqual(['code 6', 'pull request 3', 'bookkeeping 3']);
    expect(await textOf(files)).toContain('derived from the work done');
  });

  it('gives no share where there is too little data', async () => {
    expect(await measure(series())).toMatchObject({ enoughData: false, overall: { idle: { count: 4, share: null } } });
    expect(await textOf(series())).toMatch(/Not enough data: 6 sessions.*idle +4\/6/s);
    expect(await textOf(skipped(1))).toContain('Not enough data: 0 sessions');
  });

  it('does not make a mix or pivots of an import that hardly has them', async () => {
    const rows = times(100, (n) => ({
      session_id: `a${n}`,
      harness: 'gptme',
      outcome: 'productive',
      category: n % 17 ? null : 'code',
    }));
    expect(await measure(rows)).toMatchObject({ findings: [], overall: { categories: [{ share: null }] } });
    expect(await textOf(rows, 200)).toContain('Not enough data for the category mix and pivots.');
  });

  it('masks the names that it prints, also a value that is known as secret from another line', async () => {
    const secret = ['Zq7', 'tide', '81xKw'].join('');
    const login = run(99, 0, { records: [shell(`export DB_PASSWORD=${secret}`)] });
    const files = [
      ...login,
      ...sessions(25, () => ({ recommended: `a ${secret}`, category: `b ${secret}`, choices: { [secret]: secret } })),
    ];
    const result = await measure(files);
    expect(result.findings.map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(['selector-conflict', 'constant-decision']),
    );
    expect(JSON.stringify(result)).not.toContain(secret);
  });

  it('refuses a window of one', async () => {
    await expect(measure(series(), { window: 1 })).rejects.toThrow('a window takes 2 sessions or more');
  });
});

describe("friction's formats", () => {
  it('text', async () => {
    expect(await textOf(beforeAndAfter())).toMatchInlineSnapshot(`
      "60 sessions · builder · 2026-06-01 00:00 to 2026-06-03 11:00 UTC

      Last 20 sessions: 0% idle, 0% failed, 0% pivots.
      Better than the 20 before: idle from 20% to 0%, pivots from 55% to 0%,
      unexplained from 30% to 0%.

      ▲ The selector is at odds with its guard
        The selector recommended "infrastructure" and was overridden 11 times running.
        11 of 60 sessions of builder pivoted (18%), 6 of them unexplained. It has not
        recurred in the last 29 sessions.
        First check: why this recommendation keeps its score after it is overridden: a
        boost or an alias that ignores what is already overrepresented.
        selector-conflict · cycles 21, 22, 23 and 8 more
          events.jsonl:102  recommended infrastructure, did content: diversity guard
          events.jsonl:107  recommended infrastructure, did code: diversity guard
          events.jsonl:112  recommended infrastructure, did content: diversity guard

        sessions             all    1–20   21–40   41–60  change  trend
        idle                  7%      0%     20%      0%     -20  ▁▄▁
        failed                0%      0%      0%      0%       =  ▁▁▁
        pivots               18%      0%     55%      0%     -55  ▁█▁
          unexplained        10%      0%     30%      0%     -30  ▁▆▁
        cost              $30.00  $10.00  $10.00  $10.00       =  ███
        wasted             $0.00   $0.00   $0.00   $0.00       =  ▁▁▁
        category
          infrastructure     32%     25%     45%     25%     -20  ▅█▅
          content            27%     25%     30%     25%      -5  ▅▆▅
          code               25%     25%     25%     25%       =  ▅▅▅
          research           17%     25%      0%     25%     +25  ▅▁▅
        scope
          quick              77%    100%    100%     30%     -70  ██▄
          standard           12%      0%      0%     35%     +35  ▁▁▆
          extended           12%      0%      0%     35%     +35  ▁▁▆
      "
    `);
  });

  it('text fits any width, and colour changes nothing else', async () => {
    for (const result of [await measure(beforeAndAfter()), await measure(manyCycles(600)), await measure(series())]) {
      for (const width of [40, 60, 80, 140]) {
        const plain = await renderFriction(result, 'text', { width });
        expect(plain.split('\n').filter((line) => line.length > width)).toEqual([]);
        expect(
          stripVTControlCharacters(await renderFriction(result, 'text', { width, colour: true })).replace(/ +$/gm, ''),
        ).toBe(plain);
      }
    }
  });

  it('Markdown keeps a name as text', async () => {
    const result = await measure(sessions(20, () => ({ category: '@team|<b>' })));
    expect(await renderFriction(result, 'markdown')).toContain('| category: `@team\\|<b>` | 100% |');
  });

  it('NDJSON has a window a line', async () => {
    const result = await measure(beforeAndAfter());
    const lines = (await renderFriction(result, 'ndjson')).trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(result.windows);
  });

  it('plots keep a little apart from nothing, and from no data', () => {
    expect(sparkline([0, 0.01, null, 1], 10, 0.5)).toBe('▁▂·█');
    expect(sparkline([0, 0, 1, 1, 1, 0], 3, 1)).toBe('▁█▅');
    expect([0, 0.01, 0.5, 1].map((share) => bar(share, 4))).toEqual(['', '▏', '██', '████']);
  });
});
