import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { createRedactor } from '../redact/redactor.ts';
import { InputError } from '../util/errors.ts';
import { oneLine, printable } from '../util/printable.ts';
import { addDiff } from './commands/diff.ts';
import { addExcerpt } from './commands/excerpt.ts';
import { addFriction } from './commands/friction.ts';
import { addPreflight } from './commands/preflight.ts';
import { addRedact } from './commands/redact.ts';
import { addReport } from './commands/report.ts';
import { addRules } from './commands/rules.ts';
import { addTimeline } from './commands/timeline.ts';
import { tell } from './messages.ts';

const COMMANDS = [addReport, addTimeline, addPreflight, addExcerpt, addRedact, addDiff, addFriction, addRules];

const EXAMPLES = `
Examples:
  cycle-inspect cycle-1126.jsonl              where one cycle diverged, and why
  cycle-inspect transcripts.zip bot.log       many cycles, and the first that diverged
  cycle-inspect timeline cycle-1126.jsonl     every event, one a line
  cycle-inspect excerpt cycle-1126.jsonl | gh issue create -t "False start" -F -

Exit codes: 0 it ran, 1 --fail-on was met, 2 wrong usage or an input that could not be read.`;

const masked = (text: string): string => printable(createRedactor().mask(text));

/** `--json timeline FILE` means the same as `timeline --json FILE`. */
function handDown(program: Command, command: Command): void {
  if (command === program) return;
  for (const option of program.options) {
    const name = option.attributeName();
    if (program.getOptionValueSource(name) !== 'cli') continue;
    if (!command.options.some(({ long }) => long === option.long))
      throw new InputError(`${command.name()} has no option ${option.long}; see ${command.name()} --help`);
    const [before, after] = [program.getOptionValue(name), command.getOptionValue(name)];
    if (command.getOptionValueSource(name) !== 'cli') command.setOptionValue(name, before);
    else if (Array.isArray(before)) command.setOptionValue(name, [...before, ...after]);
  }
}

function createProgram(): Command {
  const program = new Command('cycle-inspect')
    .description(
      "Shows where an agent's cycle first diverged, which layer is likely at fault, and the lines that prove it. All output is redacted.",
    )
    .version(manifest.version)
    .helpOption('-h, --help', 'show this help')
    .enablePositionalOptions()
    .configureOutput({ outputError: (text) => tell(oneLine(masked(text.replace(/^error: /, '')))) })
    .addHelpText('after', EXAMPLES)
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program.hook('preAction', handDown);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  process.exitCode = 2;
  if (error instanceof InputError) tell(oneLine(masked(error.message)));
  else if (process.env.CYCLE_INSPECT_DEBUG) tell(masked(`${(error as Error).stack}`));
  else tell(`a fault in cycle-inspect itself: ${oneLine(masked(`${error}`))} (CYCLE_INSPECT_DEBUG=1 shows where)`);
}

// A closed pipe ends the help, or a note, quietly. Where data is written, its own writer hears of a failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

createProgram().parseAsync().catch(fail);
