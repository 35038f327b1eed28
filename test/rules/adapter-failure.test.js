import { describe, expect, it } from 'vitest';
import { findingsOf, fixtures, jsonl, logChunk, paperclipRun } from '../producers.js';

const find = findingsOf('adapter-failure');

describe('adapter-failure', () => {
  it.each([
    ['binary-missing', { errorCode: 'adapter_failed', error: 'Command not found in PATH: "codex"' }],
    ['binary-missing', { error: 'spawn claude ENOENT' }],
    ['binary-missing', { errorCode: 'acpx_backend_missing' }],
    ['binary-missing', { exitCode: 127 }],
    ['auth', { errorCode: 'claude_auth_required', error: 'The login timed out' }],
    ['auth', { errorCode: 'refresh_token_expired' }],
    ['auth', { error: 'HTTP invoke failed with status 401' }],
    ['rate-limit', { errorCode: 'claude_transient_upstream' }],
    ['rate-limit', { errorCode: 'provider_quota' }],
    ['rate-limit', { error: 'HTTP invoke failed with status 429' }],
    ['timeout', { status: 'timed_out' }],
    ['timeout', { errorCode: 'codex_output_inactivity_monitor' }],
    ['timeout', { error: 'Process exited with code 143', exitCode: 143 }],
    ['bad-output', { error: 'Failed to parse claude JSON output' }],
    ['bad-output', { errorCode: 'acpx_protocol_error' }],
    ['process-lost', { error: 'Process lost -- child pid 401 is no longer running' }],
    ['process-lost', { status: 'interrupted', errorCode: 'server_shutdown_interrupted' }],
    ['unknown', { error: 'Cannot read settings at line 401', exitCode: 2 }],
    ['unknown', { error: "ENOENT: no such file or directory, open 'notes.md'" }],
  ])('gives %s for %j', async (cause, row) => {
    expect(await find([paperclipRun(row)])).toMatchObject([{ cause, severity: 'error' }]);
  });

  it('gives each failure of a tick its own cause and first check', async () => {
    const found = await find(fixtures('paperclip/course/heartbeat-runs.json'));
    expect(found.map(({ cause }) => cause)).toEqual(['timeout', 'bad-output']);
    expect(found[0].firstCheck).not.toBe(found[1].firstCheck);
  });

  it('is less sure of a cause that only standard error gives', async () => {
    const row = paperclipRun({ error: 'Process exited with code 1', stderrExcerpt: 'starting\nInvalid API key\n' });
    expect(await find([row])).toMatchObject([{ cause: 'auth', confidence: 'medium' }]);
  });

  it('never matches the conversation', async () => {
    const said = jsonl([{ type: 'acpx.tool_call', name: 'Read', status: 'completed', text: '429 Too Many Requests' }]);
    const files = { 'runs.json': [paperclipRun({ error: 'It broke' })], 'run-1.ndjson': [logChunk(said)] };
    expect(await find(files)).toMatchObject([{ cause: 'unknown' }]);
  });

  it.each([
    ['a run that succeeded after a warning', { status: 'succeeded', stderrExcerpt: 'rate limit near, retrying' }],
    ['a run that is still going', { status: 'running', stderrExcerpt: '429, retrying' }],
    ['a run that a person cancelled', { status: 'cancelled', errorCode: 'cancelled', signal: 'SIGTERM' }],
    ['the turn limit', { errorCode: 'max_turns_exhausted' }],
    ['a false failure', { errorCode: 'claude_auth_required', resultJson: { subtype: 'success', is_error: false } }],
  ])('is quiet on %s', async (_, row) => {
    expect(await find([paperclipRun(row)])).toEqual([]);
  });
});
