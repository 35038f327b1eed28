import type { Command } from 'commander';
import type { DiffFormat } from '../../views/diff/render.ts';
import { deliver } from '../deliver.ts';
import type { Flags } from '../flags.ts';
import { chooseFormat, lookOf } from '../format.ts';
import { inputsOf, optionsOf } from '../options.ts';
import { withView } from '../view.ts';

const FORMATS: DiffFormat[] = ['text', 'json', 'markdown'];

const EXAMPLES = `
  cycle-inspect diff cycle-1123.jsonl cycle-1126.jsonl
  cycle-inspect diff good.jsonl 'transcripts.zip!cycle-1126.jsonl'
  cycle-inspect diff transcripts.zip --cycle 1123,1126
  cycle-inspect diff transcripts.zip    # the first divergent, and a healthy one`;

async function run(inputs: string[], flags: Flags & { full?: boolean }): Promise<void> {
  const format = chooseFormat(flags, FORMATS);
  const { withDiff } = await import('../../views/diff/diff.ts');
  const { renderDiff } = await import('../../views/diff/render.ts');
  await withDiff(inputsOf(inputs), await optionsOf(flags), async (diff, sources) => {
    const text = await renderDiff(diff, format, { ...lookOf(flags), full: flags.full });
    await deliver({ output: [text], sources, gaps: diff, findings: diff.bad.findings }, flags);
  });
}

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .summary('two cycles aligned, from where they part')
    .description(
      'Two cycles aligned, from the first event where they part. Ids, times and wording, which always differ, are ignored.',
    )
    .usage('[options] GOOD BAD\n       cycle-inspect diff [options] INPUT... --cycle GOOD,BAD')
    .argument('[input...]', 'two transcripts or ZIP members; or inputs that hold both cycles')
    .optionsGroup('Output:')
    .option('--full', 'every step, with none folded');
  withView(command, FORMATS, EXAMPLES, 'the two cycles to compare, the good one first').action(run);
}
