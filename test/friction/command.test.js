import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { addFriction } from '../../src/cli/commands/friction.ts';
import { inFolder, series } from '../report/support.js';
import { beforeAndAfter } from '../selections.js';

const runOn = (files, output, ...flags) =>
  inFolder(files, async (folder) => {
    const told = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const path = join(folder, output);
    const program = new Command().exitOverride();
    addFriction(program);
    await program.parseAsync(['friction', join(folder, 'events.jsonl'), '-o', path, ...flags], { from: 'user' });
    return {
      text: existsSync(path) && readFileSync(path, 'utf8'),
      code: process.exitCode ?? 0,
      told: told.mock.calls.join(''),
    };
  });

afterEach(() => {
  process.exitCode = undefined;
  vi.restoreAllMocks();
});

describe('the friction command', () => {
  it('takes its format from the name of the output, and the size of a window', async () => {
    const { text, code } = await runOn(beforeAndAfter(), 'out.json', '--window', '30');
    expect([JSON.parse(text).windows.length, code]).toEqual([2, 0]);
  });

  it.each([
    [1, beforeAndAfter(), ['--fail-on', 'warning']],
    [0, beforeAndAfter(), ['--fail-on', 'error']],
    [0, beforeAndAfter(), ['--fail-on', 'warning', '--since', '2026-06-02T16:00']],
    [1, series(), ['--fail-on', 'error']],
  ])('exits %i (%#)', async (code, files, flags) => {
    expect(await runOn(files, 'out.txt', ...flags)).toMatchObject({ code });
  });

  it('writes nothing and exits 2 where nothing can be read', async () => {
    expect(await runOn({}, 'out.txt')).toEqual({ text: false, code: 2, told: expect.stringContaining('events.jsonl') });
  });
});
