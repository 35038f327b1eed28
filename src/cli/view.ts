import type { Command } from 'commander';
import { type Analysis, analyse, type Options } from '../pipeline/analysis.ts';
import type { CycleView } from '../views/focus.ts';
import { failOn, withFailOn } from './commands/report.ts';
import { tellGaps } from './messages.ts';
import { type Flags, inputsOf, optionsOf, withAnalysis, withOutput } from './options.ts';
import { writeOutput } from './output.ts';

/** What the commands that show one cycle have in common. */

export const ONE_CYCLE = 'of several, show this one; default: the first that diverged, else the newest';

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
    const output = await render(view);
    await writeOutput(typeof output === 'string' ? [output] : output, { path: flags.output, inputs: analysis.sources });
    tellGaps(view);
    failOn([...view.cycle.findings, ...view.acrossCycles], flags);
  });
}
