import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Config } from '../config/settings.ts';
import type { DiscoverOptions } from '../input/discover.ts';
import type { Options } from '../pipeline/analysis.ts';
import type { Filters } from '../pipeline/filters.ts';
import type { LookOptions } from '../report/text/layout.ts';
import { InputError } from '../util/errors.ts';
import type { LineRange } from '../views/timeline/filter.ts';
import { tuneEngine } from './engine.ts';
import { showProgress } from './messages.ts';

/** The options that commands share, as commander gives them. */
export interface Flags
  extends Filters,
    Pick<Options, 'expect' | 'unattended' | 'threads' | 'include' | 'exclude' | 'redact'> {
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
    .option('--pr <number>', 'only this pull or merge request', (value: string, earlier: number[] = []) => [
      ...earlier,
      ...many(value).map((each) => wholeNumber(each.replace(/^.*[#!/]/, ''))),
    ])
    .option('--repo <name>', 'only this repository', many)
    .option('--instance <id>', 'only this instance or agent', many)
    .option('--since <time>', 'only those started from then (ISO, UTC)')
    .option('--until <time>', 'only those started up to then')
    .addOption(new Option('--expect <decision>', 'what preflight should have decided').choices(['start', 'skip']))
    .option('--unattended', 'judge sessions as if nobody was watching');
}

const EXTENSIONS: Record<string, string> = {
  json: 'json',
  ndjson: 'ndjson',
  jsonl: 'ndjson',
  md: 'markdown',
  html: 'html',
  htm: 'html',
};

export function chooseFormat<Format extends string>(
  { json, format, output }: Flags,
  formats: readonly Format[],
): Format {
  if (json && format && format !== 'json')
    throw new InputError(`--json and --format ${format} ask for different things`);
  // Commander has not checked a format that was given before the command's name.
  if (format && !formats.some((each) => each === format))
    throw new InputError(`this command has no format ${format}; give ${formats.join(', ')}`);
  const wanted = json ? 'json' : (format ?? EXTENSIONS[output?.split('.').at(-1) ?? '']);
  return formats.find((each) => each === wanted) ?? (formats[0] as Format);
}

export function lookOf({ output, color }: Flags): LookOptions {
  const { env, stdout } = process;
  const onTerminal = !output && stdout.isTTY === true;
  const forced = Boolean(env.FORCE_COLOR) && !/^(?:0|false)$/.test(env.FORCE_COLOR ?? '');
  return {
    width: (onTerminal && stdout.columns) || Number(env.COLUMNS) || undefined,
    colour: color !== false && !env.NO_COLOR && !output && (forced || (onTerminal && env.TERM !== 'dumb')),
  };
}

/** With no input named, a pipe is the input. */
export function inputsOf(inputs: string[]): string[] {
  if (inputs.length > 0) return inputs;
  if (process.stdin.isTTY) throw new InputError('name a file, folder, ZIP or URL, or pipe one in; see --help');
  return ['-'];
}

function headersOf(given: string[] = []): Record<string, string> {
  const { CYCLE_INSPECT_TOKEN: token, CYCLE_INSPECT_COOKIE: cookie } = process.env;
  const headers: Record<string, string> = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(cookie && { cookie }),
  };
  for (const header of given) {
    const [, name, value] = /^([\w-]+):(.*)$/.exec(header) ?? [];
    if (!name || !value) throw new InputError('--header takes "Name: value"');
    headers[name.toLowerCase()] = value.trim();
  }
  return headers;
}

export function discoveryOf({ include, exclude, header }: Flags): DiscoverOptions {
  // Standard input is opened only if it is read, because opening it takes time.
  const stdin = { [Symbol.asyncIterator]: () => process.stdin[Symbol.asyncIterator]() };
  return { include, exclude, stdin, headers: headersOf(header), onSize: tuneEngine };
}

export async function configOf({ config }: Flags): Promise<Config | undefined> {
  const path = config ?? process.env.CYCLE_INSPECT_CONFIG;
  return path ? (await import('../config/load.ts')).loadConfig(path) : undefined;
}

export async function optionsOf(flags: Flags): Promise<Options> {
  return {
    ...flags,
    ...discoveryOf(flags),
    config: await configOf(flags),
    onProgress: showProgress,
  };
}
