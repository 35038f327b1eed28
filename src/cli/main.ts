import { existsSync } from 'node:fs';
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { InputError } from '../util/errors.ts';
import { nearest } from '../util/nearest.ts';
import { addDiff } from './commands/diff.ts';
import { addExcerpt } from './commands/excerpt.ts';
import { addFriction } from './commands/friction.ts';
import { addPreflight } from './commands/preflight.ts';
import { addRedact } from './commands/redact.ts';
import { addReport } from './commands/report.ts';
import { addRules } from './commands/rules.ts';
import { addTimeline } from './commands/timeline.ts';
import { fail, tellError } from './failure.ts';

const COMMANDS = [addReport, addTimeline, addPreflight, addExcerpt, addRedact, addDiff, addFriction, addRules];

const EXAMPLES = `
Examples:
  cycle-inspect cycle-1126.jsonl              where one cycle diverged, and why
  cycle-inspect transcripts.zip bot.log       many cycles, and the first that diverged
  cycle-inspect timeline cycle-1126.jsonl     every event, one a line
  cycle-inspect excerpt cycle-1126.jsonl | gh issue create -t "False start" -F -

Exit codes: 0 it ran, 1 --fail-on was met, 2 wrong usage or an input that could not be read.`;

/** `--json timeline FILE` means the same as `timeline --json FILE`. */
function handDown(program: Command, command: Command): void {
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

/** A mistyped command would pass for the name of a missing input. */
function refuseMistyped({ commands }: Command, first = ''): void {
  const names = commands.map((command) => command.name());
  const meant = /^[a-z]+$/i.test(first) && !existsSync(first) && !names.includes(first) && nearest(first, names);
  if (meant) throw new InputError(`${first} is no command and no file: did you mean ${meant}?`);
}

function createProgram(): Command {
  const program = new Command('cycle-inspect')
    .description(
      "Shows where an agent's cycle first diverged, which layer is likely at fault, and the lines that prove it. All output is redacted.",
    )
    .version(manifest.version)
    .helpOption('-h, --help', 'show this help')
    .helpCommand('help [command]', 'show the help of a command')
    .enablePositionalOptions()
    .configureOutput({ outputError: (text) => tellError(text.replace(/^error: /, '')) })
    .addHelpText('after', EXAMPLES)
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program.hook('preAction', (_, command) => {
    if (command !== program) handDown(program, command);
    command.setOptionValue('named', command.args);
  });
}

// A closed pipe ends the help, or a note, quietly. Where data is written, its own writer hears of a failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

async function main(): Promise<void> {
  const program = createProgram();
  refuseMistyped(program, process.argv[2]);
  await program.parseAsync();
}

main().catch(fail);
