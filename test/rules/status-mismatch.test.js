import { describe, expect, it } from 'vitest';
import { at, claudeSession, findingsOf, fixtures, paperclipRun, run, shell } from '../producers.js';

const find = findingsOf('status-mismatch');
const result = (isError) => ({ subtype: 'success', is_error: isError, result: 'The last words' });
const times = { started_at: at(0), finished_at: at(20) };
const row = (type, more) => ({
  id: 7,
  cycle_type: type,
  instance_id: 'bot',
  ...times,
  progress: { repo: 'tides', summary: 'Over.' },
  ...more,
});
const cost = (isError) => ({
  timestamp: at(20),
  instance_id: 'bot',
  duration_ms: 20_000,
  num_turns: 2,
  cost_usd: 0.1,
  no_work: false,
  is_error: isError,
  summary: 'Over.',
});
const [prompt, answer] = claudeSession('s', 0);
const apiError = {
  ...answer,
  isApiErrorMessage: true,
  message: { model: '<synthetic>', role: 'assistant', content: [{ type: 'text', text: 'API Error: 529' }] },
};
const orphan = row('idle', { progress: { summary: 'Nothing new' }, input_prompt: 'Nothing new', has_transcript: true });

describe('status-mismatch', () => {
  it.each([
    ['false-failure', [paperclipRun({ errorCode: 'claude_auth_required', resultJson: result(false) })]],
    ['false-failure', { 'rows.json': [row('error')], 'cycle-7.jsonl': [prompt, answer] }],
    ['false-process-lost', fixtures('paperclip/runs.json', 'paperclip/00000000-0000-4000-8000-000000000102.ndjson')],
    ['false-success', [paperclipRun({ status: 'succeeded', resultJson: result(true) })]],
    ['false-success', [paperclipRun({ status: 'succeeded', signal: 'SIGKILL' })]],
    [
      'false-success',
      [paperclipRun({ status: 'succeeded', usageJson: { inputTokens: 0 }, stderrExcerpt: 'Quota exceeded' })],
    ],
    ['false-success', { 'rows.json': [row('triage_only')], 'cycle-7.jsonl': [prompt, apiError] }],
    ['false-success', { 'rows.json': [row('task_work')], 'costs.jsonl': [cost(true)] }],
    ['false-idle', run(1, 0, { status: 'idle', records: [shell('git push origin fix')] })],
    ['stray-transcript', { 'rows.json': [orphan], 'cycle-7.jsonl': [prompt, answer] }],
  ])('gives %s (%#), with both sides as evidence', async (cause, files) => {
    const found = await find(files);
    expect(found).toMatchObject([{ cause }]);
    expect(found[0].evidence.filter(Boolean).length).toBeGreaterThan(1);
  });

  it.each([
    ['a true failure', [paperclipRun({ errorCode: 'adapter_failed', resultJson: result(true) })]],
    [
      'a true success',
      { 'rows.json': [row('task_work')], 'costs.jsonl': [cost(false)], 'cycle-7.jsonl': [prompt, answer] },
    ],
    ['an error row with only a summary', [row('error')]],
    ['a failed cost row with only a summary', [cost(true)]],
    [
      'a retry on standard error',
      [paperclipRun({ status: 'succeeded', usageJson: { inputTokens: 9 }, stderrExcerpt: '429' })],
    ],
    ['an idle run that only looked', run(1, 0, { status: 'idle', records: [shell('git status')] })],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
