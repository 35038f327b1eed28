import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Options } from '../pipeline/analysis.ts';
import type { Filters } from '../pipeline/filters.ts';
import type { LineRange } from '../views/timeline/filter.ts';

/** The options that commands share, as commander gives them. */
export interface Flags
  extends Filters,
    Pick<Options, 'expect' | 'unattended' | 'threads' | 'include' | 'exclude' | 'redact'> {
  /** The arguments that are no options. */
  named?: string[];
  output?: string;
  format?: string;
  json?: boolean;
  config?: string;
  header?: string[];
  color?: boolean;
  failOn?: 'warning' | 'error';
}

export const many = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(',')];
const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(value);
}

/** `10-40`, `10-`, `-40` or `10`. */
export function lineRange(value: string): LineRange {
  const [, from, dash, to] = /^([1-9]\d*)?(-)?([1-9]\d*)?$/.exec(value) ?? [];
  if (!from && !to) throw new InvalidArgumentError('Give lines from 1, as in 10-40, 10- or 10.');
  if (Number(from) > Number(to)) throw new InvalidArgumentError('Give the first line first.');
  const last = dash ? to : from;
  return { from: from ? Number(from) : undefined, to: last ? Number(last) : undefined };
}

export function withOutput(command: Command, formats: string[]): Command {
  command.optionsGroup('Output:');
  if (formats.length > 1) {
    command.addOption(
      new Option('-f, --format <name>', `default: by -o's extension, else ${formats[0]}`).choices(formats),
    );
    command.option('--json', 'the same as --format json');
  }
  command.option('-o, --output <file>', 'write a private file, whole or not at all');
  return formats.includes('text') ? command.option('--no-color', 'plain text, as with NO_COLOR') : command;
}

export const withFailOn = (command: Command): Command =>
  command.addOption(new Option('--fail-on <severity>', 'exit 1 on a finding this bad').choices(['warning', 'error']));

/** Where input comes from, and how it is masked. */
export function withSources(command: Command): Command {
  return command
    .optionsGroup('Input:')
    .option('--include <glob>', 'in folders and ZIPs, read only these', repeated)
    .option('--exclude <glob>', 'in folders and ZIPs, leave these out', repeated)
    .option(
      '--header <"name: value">',
      'for a dashboard URL; or set CYCLE_INSPECT_TOKEN or CYCLE_INSPECT_COOKIE',
      repeated,
    )
    .option('--config <file>', 'own terms, thresholds, prices and tool names; or set CYCLE_INSPECT_CONFIG');
}

/** `cycle` says what `--cycle` does in a command that shows only one or two. */
export function withAnalysis(command: Command, cycle = 'only this cycle'): Command {
  command.optionsGroup('Output:').option('--no-redact', 'show private text as it is');
  return withSources(command)
    .option('--threads <number>', 'default: every core, where the input is large', wholeNumber)
    .optionsGroup('Cycles:')
    .option('--cycle <id>', cycle, many)
    .option('--task <key>', 'only this task', many)
    .option('--pr <number>', 'only this pull or merge request: 151, or storefront#151', many)
    .option('--repo <name>', 'only this repository', many)
    .option('--instance <id>', 'only this instance or agent', many)
    .option('--since <time>', 'only those started from then (ISO, UTC)')
    .option('--until <time>', 'only those started up to then')
    .addOption(new Option('--expect <decision>', 'what preflight should have decided').choices(['start', 'skip']))
    .option('--unattended', 'judge sessions as if nobody was watching');
}
