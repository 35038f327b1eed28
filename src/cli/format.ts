import { extname } from 'node:path';
import type { LookOptions } from '../report/text/layout.ts';
import { InputError } from '../util/errors.ts';
import type { Flags } from './flags.ts';

const BY_EXTENSION: Record<string, string> = {
  '.json': 'json',
  '.ndjson': 'ndjson',
  '.jsonl': 'ndjson',
  '.md': 'markdown',
  '.html': 'html',
  '.htm': 'html',
  '.zip': 'zip',
};

/** The format that a file's name promises. */
export const formatOfName = (path = ''): string | undefined =>
  BY_EXTENSION[extname(path.toLowerCase().replace(/\.gz$/, ''))];

export function chooseFormat<Format extends string>(
  { json, format, output }: Flags,
  formats: readonly Format[],
): Format {
  if (json && format && format !== 'json')
    throw new InputError(`--json and --format ${format} ask for different things`);
  const wanted = json ? 'json' : (format ?? formatOfName(output) ?? formats[0]);
  const chosen = formats.find((each) => each === wanted);
  if (!chosen) throw new InputError(`this command has no format ${wanted}; give --format ${formats.join(', ')}`);
  return chosen;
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
