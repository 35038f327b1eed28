import { describe, expect, it } from 'vitest';
import { at, findingsOf, paperclipRun, run } from '../producers.js';

const find = findingsOf('not-claimed');
const wake = (reason, status = 'skipped') => [{ id: 'w', agent_id: 'a', status, reason, requested_at: at(0) }];
const queued = (more) => ({ cycle: 1, timestamp: at(0), type: 'queued', ...more });

describe('not-claimed', () => {
  it.each([
    ['over-budget', wake('budget.blocked')],
    ['over-budget', wake('heartbeat.daily_cost_limit')],
    ['paused', wake('company.inactive')],
    ['paused', [paperclipRun({ status: 'cancelled', startedAt: null, errorCode: 'agent_not_invokable' })]],
    ['offline', [queued({ blockedBy: 'owner offline' })]],
    ['pinned', [queued({ target: 'night-shift' }), ...run(2, 1000)]],
    ['unknown', [queued(), ...run(2, 1000)]],
  ])('gives %s', async (cause, files) => {
    expect(await find(files)).toMatchObject([{ cause, severity: 'warning' }]);
  });

  it.each([wake('heartbeat.timer.no_actionable_work'), wake('issue_rewake_throttled'), wake('x', 'coalesced')])(
    'only notes a harmless skip',
    async (row) => {
      expect(await find([row])).toMatchObject([{ cause: 'skipped', severity: 'info' }]);
    },
  );

  it.each([
    ['a short wait', [queued(), ...run(2, 600)]],
    ['work that was claimed once the block lifted', [queued({ blockedBy: 'paused' }), ...run(1, 5000)]],
    ['work that was withdrawn', [queued(), { cycle: 1, timestamp: at(5000), type: 'end', status: 'cancelled' }]],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
