import type { Command } from 'commander';
import { InputError } from '../../util/errors.ts';
import { oneLine } from '../../util/printable.ts';
import { count, number } from '../../util/words.ts';
import { tell } from '../messages.ts';
import { configOf, discoveryOf, type Flags, inputsOf, withOutput, withSources } from '../options.ts';
import { writeOutput } from '../output.ts';

function describeCounts(counts: Record<string, number>): string {
  const kinds = Object.entries(counts).sort(([a], [b]) => (a < b ? -1 : 1));
  if (kinds.length === 0) return 'found nothing to mask';
  const total = kinds.reduce((sum, [, amount]) => sum + amount, 0);
  return `masked ${count(total, 'value')}: ${kinds.map(([kind, amount]) => `${number(amount)} ${kind}`).join(', ')}`;
}

async function run(input: string | undefined, flags: Flags): Promise<void> {
  const { redact } = await import('../../redact/redact.ts');
  const [named = '-'] = inputsOf(input === undefined ? [] : [input]);
  const options = { ...discoveryOf(flags), config: await configOf(flags) };
  const { chunks, isZip, sources, problems, leftOut, counts } = await redact(named, options);
  if (isZip && !flags.output && process.stdout.isTTY) throw new InputError('a ZIP gives a ZIP: name a file with -o');
  await writeOutput(chunks, { path: flags.output, inputs: sources });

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
