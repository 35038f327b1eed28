import type { Command } from 'commander';
import { asJson } from '../../report/render.ts';
import { InputError } from '../../util/errors.ts';
import type { Preflight } from '../../views/preflight/preflight.ts';
import type { PreflightFormat } from '../../views/preflight/render.ts';
import type { Flags } from '../flags.ts';
import { chooseFormat, lookOf } from '../format.ts';
import { runView, withView } from '../view.ts';

const FORMATS: PreflightFormat[] = ['text', 'json', 'markdown'];

const EXAMPLES = `
  cycle-inspect preflight cycle-1126.jsonl
  cycle-inspect preflight cycle-1126.jsonl --fixture -o false-start.json
  cycle-inspect preflight cycle-runs.json --cycle 1140 --expect start
  python3 01-gh-pr-status.py | cycle-inspect preflight --fail-on error`;

function renderFixture({ scripts, fixture, cycle }: Preflight): string {
  if (scripts.length === 0) throw new InputError(`${cycle.source} holds no preflight results, so there is no fixture`);
  return asJson(fixture);
}

async function run(inputs: string[], flags: Flags & { fixture?: boolean }): Promise<void> {
  const format = chooseFormat<PreflightFormat>(flags, flags.fixture ? ['json'] : FORMATS);
  const { preflightOf } = await import('../../views/preflight/preflight.ts');
  const { renderPreflight } = await import('../../views/preflight/render.ts');
  await runView(inputs, flags, preflightOf, (view) =>
    flags.fixture ? renderFixture(view) : renderPreflight(view, format, lookOf(flags)),
  );
}

export function addPreflight(program: Command): void {
  const command = program
    .command('preflight')
    .summary('what each preflight script found, or a fixture of it')
    .description(
      "The preflight payload by script, with ▶ at the items that ask for a session. Given a script's raw output, it checks the one-object protocol.",
    )
    .argument('[input...]', "a transcript, a ZIP, the runner's records, a script's output, or - for a pipe")
    .optionsGroup('Output:')
    .option('--fixture', 'the least JSON that reproduces the decision, for a regression test');
  withView(command, FORMATS, EXAMPLES).action(run);
}
