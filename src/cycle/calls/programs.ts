import { anyOf } from '../../util/patterns.ts';
import type { Act } from '../cycle.ts';
import type { Segment } from './shell.ts';

const names = (text: string): Set<string> => new Set(text.split(/\s+/));

/** They set the scene and do nothing that a diagnosis cares about. */
export const SILENT = names(
  ': [ [[ case cd echo exit export for local popd printf pushd read set source . test true unset',
);

const BY_NAME: [Set<string>, Act][] = [
  [
    names(
      `ag awk basename bat cat cmp column comm command cut date df diff dirname du egrep env fd fgrep file find
      grep head hostname id journalctl jq less ls lsof nl od pgrep printenv ps pwd readlink realpath rg sed
      sort stat strings tac tail tee tr tree type uname uniq wc which whoami xxd yq`,
    ),
    'read',
  ],
  [names('sleep wait watch'), 'wait'],
  [names('ava bats ctest cypress ginkgo gotestsum jest mocha nox phpunit pytest rspec tox unittest vitest'), 'test'],
  [
    names(
      `biome black clang cmake eslint flake8 g++ gcc gofmt golangci-lint javac knip mypy oxlint pre-commit
      prettier pylint pyright rubocop ruff rustc shellcheck stylelint tsc ty webpack`,
    ),
    'build',
  ],
  [names('apply_patch patch'), 'edit'],
];
const ACT_OF = new Map(BY_NAME.flatMap(([programs, act]) => [...programs].map((each) => [each, act] as const)));

/** What they do depends on the task that they are given. */
const TASK_RUNNERS =
  names(`apt apt-get bazel brew bun bundle cabal cargo composer dart deno dnf docker dotnet flutter go gradle
  gradlew hatch just lein make mise mix mvn mvnw next npm nx pdm pip pip3 playwright pnpm podman poetry
  rails rake sbt stack swift task turbo uv vite yarn`);
const TASKS: [RegExp, Act][] = [
  [/^(?:install|i|add|sync|download|tidy|pull)$/, 'install'],
  [/(?:^|[:_-])(?:tests?|e2e|spec|nextest|verify|cypress|jest|vitest|ci)(?:$|[:_-])/, 'test'],
  [/(?:^|[:_-])(?:build|compile|lint|clippy|vet|check|typecheck|tsc|fmt|format|package)(?:$|[:_-])/, 'build'],
  [/(?:^|[:_-])seed(?:$|[:_-])/, 'seed'],
];

/** Database clients, and programs that run a statement given on their command line. */
const DATABASES =
  names(`aws clickhouse-client docker duckdb kubectl manage.py mariadb mongo mongosh mysql node oc podman psql
  python python3 rails redis-cli sqlite3`);
const CONTAINER_TOOLS = names('docker kubectl oc podman');

const INSERTS = anyOf(
  'i',
  /\bINSERT\s{1,9}(?:OR \w+ |IGNORE )?INTO\b|\bUPDATE \S{1,80} SET\b|\bCOPY \w{1,80} FROM\b/,
  /\.insert(?:One|Many)\(|\.objects\.create\(|\.create!\(/,
  /^(?:put-item|loaddata)$/,
);

export const insertsRows = (text: string): boolean => INSERTS.test(text);

export const isScriptFile = (program: string): boolean => /\.(?:py|sh|rb|[cm]?[jt]s)$/.test(program);

/** The file that a command changes by redirection or in place. */
export function fileChangedBy({ program, args, writes }: Segment): string | undefined {
  if (writes && /^(?:cat|echo|printf|jq|sed|awk)$/.test(program)) return writes;
  if ((program === 'sed' || program === 'perl') && args.some((arg) => /^-[a-zE]{0,3}i|^--in-place/.test(arg)))
    return args.at(-1);
  return undefined;
}

/** What a program that runs on the agent's own machine is for. */
export function localAct({ program, args, after }: Segment, before: Segment | undefined): Act {
  const known = ACT_OF.get(program);
  if (known) return known;
  if (CONTAINER_TOOLS.has(program) && args.slice(0, 3).some((arg) => /^(?:logs|get|describe|ps|inspect)$/.test(arg)))
    return 'read';
  const piped = after === '|' && before && /^(?:echo|printf|cat)$/.test(before.program) ? before.args : [];
  if (DATABASES.has(program) && (args.some(insertsRows) || piped.some(insertsRows))) return 'seed';
  if (DATABASES.has(program) && args.some((arg) => /(?:seed|fake|sample)[\w-]{0,40}\.sql$/.test(arg))) return 'seed';
  if (program === 'redis-cli' && args.some((arg) => /^(?:h?set|[lr]push|xadd)$/i.test(arg))) return 'seed';
  if (program === 'node' && args.includes('--test')) return 'test';
  if (TASK_RUNNERS.has(program)) {
    if (program === 'npm' && args[0] === 'ci') return 'install';
    if (program === 'make' && args[0] === 'check') return 'test';
    if (args.length === 0) return program === 'yarn' ? 'install' : 'build';
    for (const arg of args.slice(0, 5)) {
      const act = arg[0] === '-' ? undefined : TASKS.find(([pattern]) => pattern.test(arg))?.[1];
      if (act) return act;
    }
  }
  return /(?:^|[_-])tests?(?:[._-]|$)/.test(program) ? 'test' : 'run';
}
