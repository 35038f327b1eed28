import type { Command } from 'commander';
import { type Analysis, analyse, type Options } from '../pipeline/analysis.ts';
import type { CycleView } from '../views/focus.ts';
import { deliver } from './deliver.ts';
import { type Flags, withAnalysis, withFailOn, withOutput } from './flags.ts';
import { inputsOf, optionsOf } from './options.ts';

// What the commands that show one cycle have in common.

const ONE_CYCLE = 'of several, show this one; default: the first that diverged, else the newest';

export function withView(command: Command, formats: string[], examples: string, cycle = ONE_CYCLE): Command {
  return withAnalysis(withFailOn(withOutput(command, formats)), cycle).addHelpText('after', `\nExamples:${examples}`);
}

export async function runView<View extends CycleView>(
  inputs: string[],
  flags: Flags,
  viewOf: (analysis: Analysis, options: Options) => Promise<View>,
  render: (view: View) => Promise<string> | string | AsyncIterable<Uint8Array>,
): Promise<void> {
  const options = await optionsOf(flags);
  await analyse(inputsOf(inputs), options, async (analysis) => {
    const view = await viewOf(analysis, options);
    const rendered = await render(view);
    const output = typeof rendered === 'string' ? [rendered] : rendered;
    const findings = [...view.cycle.findings, ...view.acrossCycles];
    await deliver({ output, sources: analysis.sources, gaps: view, findings }, flags);
  });
}
