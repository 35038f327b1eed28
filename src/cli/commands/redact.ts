import type { Command } from 'commander';
import { InputError } from '../../util/errors.ts';
import { oneLine, printable } from '../../util/printable.ts';
import { count, number } from '../../util/words.ts';
import { deliver } from '../deliver.ts';
import { tuneHeap } from '../engine.ts';
import { type Flags, withOutput, withSources } from '../flags.ts';
import { formatOfName } from '../format.ts';
import { tell } from '../messages.ts';
import { inputsOf, optionsOf } from '../options.ts';
import { isStandardOutput } from '../output.ts';

function describeCounts(counts: Record<string, number>): string {
  const kinds = Object.entries(counts).sort(([a], [b]) => (a < b ? -1 : 1));
  if (kinds.length === 0) return 'found nothing to mask';
  const total = kinds.reduce((sum, [, amount]) => sum + amount, 0);
  return `masked ${count(total, 'value')}: ${kinds.map(([kind, amount]) => `${number(amount)} ${kind}`).join(', ')}`;
}

/** A file keeps its control codes, but a terminal would act on them. */
async function* forTerminal(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) yield printable(decoder.decode(chunk, { stream: true }));
}

async function run(input: string | undefined, flags: Flags): Promise<void> {
  const { redact } = await import('../../redact/redact.ts');
  const [named = '-'] = inputsOf(input === undefined ? [] : [input]);
  const { chunks, isZip, sources, problems, leftOut, counts } = await redact(named, {
    ...(await optionsOf(flags)),
    onSize: tuneHeap,
  });
  const onTerminal = flags.output === '/dev/tty' || (isStandardOutput(flags.output) && process.stdout.isTTY);
  const promised = formatOfName(flags.output);
  if (isZip && (onTerminal || (promised && promised !== 'zip') || /\.gz$/i.test(flags.output ?? '')))
    throw new InputError('a ZIP gives a ZIP: name a .zip file with -o');
  if (!isZip && promised === 'zip') throw new InputError('only a ZIP gives a ZIP: give -o another name');
  await deliver({ output: onTerminal ? forTerminal(chunks) : chunks, sources }, flags);

  for (const name of leftOut) tell(oneLine(`left out ${name}`));
  for (const { source, message } of problems) tell(oneLine(`left out ${source}: ${message}`));
  tell(describeCounts(counts()));
  if (problems.length > 0) process.exitCode = 2;
}

export function addRedact(program: Command): void {
  withSources(withOutput(program.command('redact'), []))
    .description('the same file, line for line, with all that is private masked')
    .argument('[input]', 'a transcript, any text, a ZIP, or - for a pipe')
    .action(run);
}
