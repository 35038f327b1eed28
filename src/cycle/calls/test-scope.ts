import { detach } from '../../util/text.ts';
import type { TestScope } from '../cycle.ts';
import type { Segment } from './shell.ts';

const PICKS_BY_NAME =
  /^(?:-[kt]|-run|-Dtest|--(?:grep|tests|testNamePattern|test-name-pattern|example|lf|last-failed))(?:=|$)|::|_spec\.rb:\d/;
const TEST_FILE = /(?:test|spec)[\w./-]{0,200}\.(?:py|rb|php|exs|[cm]?[jt]sx?)$/i;
const GO_PACKAGE = /^\.\/\w/;
const FAILED_FILE = /^ {0,4}(?:FAIL(?:ED)?|ERROR|rspec)[ \t]{1,4}([\w./@-]{1,300})/gm;

const nameOf = (path: string): string => detach(path.split('/').findLast((part) => /\w/.test(part)) ?? path);

export function scopeOf({ program, args }: Segment): TestScope {
  // Elsewhere `--filter` picks a package of a workspace, which may hold all the tests.
  const filters = /^(?:dotnet|phpunit|swift)$/.test(program) && args.some((arg) => arg.startsWith('--filter'));
  if (filters || args.some((arg) => PICKS_BY_NAME.test(arg))) return { partial: true, files: [] };
  const names = program === 'go' ? GO_PACKAGE : TEST_FILE;
  const files = args.filter((arg) => arg[0] !== '-' && names.test(arg) && !arg.includes('.config.')).map(nameOf);
  return { partial: files.length > 0, files };
}

export const failedFiles = (output: string): string[] => [
  ...new Set(Array.from(output.matchAll(FAILED_FILE), ([, path = '']) => nameOf(path))),
];
