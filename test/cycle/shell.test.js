import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { optionValue, splitCommand } from '../../src/cycle/calls/shell.ts';

const outline = (command) =>
  splitCommand(command)
    .map(({ after, program }) => `${after} ${program}`.trim())
    .join(' ');

describe('splitCommand', () => {
  it.each([
    ['cd a && npm test 2>&1 | tail -5 || true; ls\npwd', 'cd && npm | tail || true ; ls ; pwd'],
    ['echo "a && b" \'c | d\' e\\;f', 'echo'],
    ['ls # && git push', 'ls'],
    ['git \\\n  push', 'git'],
    ['CI=1 sudo -u bot timeout 30 /usr/bin/make', 'make'],
    ['npx -y vitest', 'vitest'],
    ['uv run --with pytest-cov pytest', 'pytest'],
    ['python3 -m pytest', 'pytest'],
    ['python3 -u tools/wrap_up.py', 'wrap_up.py'],
    ['command -v gh', 'command'],
    ['true && bash -lc "git push && gh pr create"', 'true && git && gh'],
    ['url=$(gh pr create)', 'gh'],
    ['url="$(gh pr create --fill)" && echo "$url"', 'gh && echo'],
    ['if grep -q x a; then make; fi', 'grep ; make'],
    ['(cd a && make) && ls', 'cd && make && ls'],
    ["cat > a.sh <<'EOF'\ngit push\nEOF\nls", 'cat ; ls'],
    ['cat <<EOF\nEOFX\ngit push\nEOF\nls', 'cat ; ls'],
    ['cat <<-EOF\n\tgit push\n\tEOF\nls', 'cat ; ls'],
    ['git commit -m "$(cat <<\'EOF\'\nSay "hi" && go\nEOF\n)" && git push', 'git && git'],
    ['echo "never closed && git push', 'echo'],
    ['', ''],
  ])('reads %j', (command, expected) => {
    expect(outline(command)).toBe(expected);
  });

  it.each([
    ['echo a > b.txt', 'b.txt'],
    ['echo a >>"b c.txt"', 'b c.txt'],
    ['make >/dev/null 2>errors.txt', undefined],
    ['make 2>&1', undefined],
  ])('finds the file that %j writes', (command, file) => {
    expect(splitCommand(command)[0].writes).toBe(file);
  });

  it('gives back any quoted arguments', () => {
    const quoted = (arg) => `'${arg.replaceAll("'", "'\\''")}'`;
    const roundTrip = fc.property(fc.array(fc.string()), (args) => {
      expect(splitCommand(['tool', ...args.map(quoted)].join(' '))).toMatchObject([{ program: 'tool', args }]);
    });
    fc.assert(roundTrip, { seed: 1 });
  });

  it('makes words of nothing but its input, whatever that is', () => {
    const piece = fc.constantFrom(...'"\'\\`$(){}<>&|;#\n =-'.split(''), '<<', 'EOF', 'sh -c ', 'git', '\u00a0', '\f');
    const staysWithin = fc.property(fc.string({ unit: piece, maxLength: 60, size: 'max' }), (command) => {
      const words = splitCommand(command).flatMap(({ program, args }) => [program, ...args]);
      expect(words.join('').length).toBeLessThanOrEqual(command.length);
    });
    fc.assert(staysWithin, { seed: 2, numRuns: 2000 });
  });
});

describe('optionValue', () => {
  it.each([[['-X', 'POST']], [['-XPOST']], [['--method=POST']], [['a', '--method', 'POST']]])('reads %j', (args) => {
    expect(optionValue(args, '-X', '--method')).toBe('POST');
  });
});
