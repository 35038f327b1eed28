import { describe, expect, it } from 'vitest';
import { bash, call, edit, pathIn, readFile, session, times, verdict } from '../support.js';

const attempt = (n) => bash(`node scripts/try-${n}.js`, `Error: Cannot find module './try-${n}.js'`, 1);
const story = (steps) => session('Fix the search.', [steps, 'I am stuck.']);

describe('no-progress', () => {
  it.each([
    ['twenty different failures', times(20, attempt)],
    [
      'failures with reads between',
      times(8, (n) => [attempt(n), attempt(n + 50), readFile(pathIn('catalog', `${n}.ts`))]),
    ],
    [
      'edits that never apply',
      times(22, (n) =>
        call(
          'Edit',
          { file_path: pathIn(), old_string: `v${n}` },
          '<tool_use_error>String to replace not found in file.</tool_use_error>',
          true,
        ),
      ),
    ],
    [
      'guessed paths',
      times(24, (n) =>
        n % 4 ? call('Read', { file_path: `/srv/${n}.yml` }, 'File does not exist.', true) : bash(`ls /srv/d${n}`, 'a'),
      ),
    ],
    [
      'one test command with other flags',
      times(21, (n) => bash(`npm test -- --shard=${n}`, `Tests: ${n + 1} failed`, 1)),
    ],
  ])('finds %s', async (_, steps) => {
    expect(await verdict(story(steps))).toEqual(['no-progress']);
  });

  it.each([
    ['nineteen failures', times(19, attempt)],
    ['a long read', times(40, (n) => readFile(pathIn('catalog', `${n}.ts`)))],
    ['searches that find nothing', times(25, (n) => bash(`rg name${n} src`, '', 1))],
    ['a change in the middle', [times(12, attempt), edit(), times(12, (n) => attempt(n + 20))]],
    ['a few failures among reads', times(8, (n) => [attempt(n), readFile(`/a${n}`), readFile(`/b${n}`)])],
  ])('is quiet on %s', async (_, steps) => {
    expect(await verdict(story(steps))).toEqual([]);
  });
});
