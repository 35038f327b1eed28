import type { Command } from 'commander';
import { FRICTION_FORMATS, renderFriction } from '../../friction/render.ts';
import { analyse } from '../../pipeline/analysis.ts';
import { deliver } from '../deliver.ts';
import { type Flags, wholeNumber, withAnalysis, withFailOn, withOutput } from '../flags.ts';
import { chooseFormat, lookOf } from '../format.ts';
import { inputsOf, optionsOf } from '../options.ts';

async function run(inputs: string[], flags: Flags & { window?: number }): Promise<void> {
  const format = chooseFormat(flags, FRICTION_FORMATS);
  const { frictionOf } = await import('../../friction/friction.ts');
  await analyse(inputsOf(inputs), await optionsOf(flags), async (analysis) => {
    const friction = await frictionOf(analysis, flags.window);
    const isWorthShowing = analysis.cycles.length > 0 || friction.complete;
    const output = isWorthShowing ? [await renderFriction(friction, format, lookOf(flags))] : undefined;
    await deliver({ output, sources: analysis.sources, gaps: friction, findings: friction.findings }, flags);
  });
}

export function addFriction(program: Command): void {
  const command = program
    .command('friction')
    .description('behaviour over many cycles: categories, pivots, idle rate, wasted cost')
    .argument('[input...]', 'files, folders, globs, ZIPs, a dashboard URL, or - for a pipe')
    .option('--window <sessions>', 'the number of sessions in a window (default: 20)', wholeNumber);
  withAnalysis(withFailOn(withOutput(command, FRICTION_FORMATS))).action(run);
}
