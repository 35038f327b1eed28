import type { Command } from 'commander';
import { analyse } from '../../pipeline/analysis.ts';
import { reportOn } from '../../pipeline/inspect.ts';
import { REPORT_FORMATS, renderPieces } from '../../report/render.ts';
import { deliver } from '../deliver.ts';
import { type Flags, withAnalysis, withFailOn, withOutput } from '../flags.ts';
import { chooseFormat, lookOf } from '../format.ts';
import { inputsOf, optionsOf } from '../options.ts';

async function run(inputs: string[], flags: Flags): Promise<void> {
  const format = chooseFormat(flags, REPORT_FORMATS);
  await analyse(
    inputsOf(inputs),
    { ...(await optionsOf(flags)), listCopies: format === 'json' || format === 'ndjson' },
    async (analysis) => {
      const report = await reportOn(analysis, format === 'text' || format === 'markdown');
      const isWorthShowing = report.cycles.length > 0 || (report.complete && format === 'json');
      const output = isWorthShowing ? await renderPieces(report, format, lookOf(flags)) : undefined;
      const findings = [...report.findings, ...report.cycles.flatMap((cycle) => (cycle.isCopy ? [] : cycle.findings))];
      await deliver({ output, sources: analysis.sources, gaps: report, findings }, flags);
      // Other filters may rightly match nothing, but a cycle is asked for by name.
      if (flags.cycle && report.cycles.length === 0) process.exitCode = 2;
    },
  );
}

export function addReport(program: Command): void {
  withAnalysis(withFailOn(withOutput(program, REPORT_FORMATS)))
    .argument('[input...]', 'files, folders, globs, ZIPs, .gz, .zst, a dashboard URL, or - for a pipe')
    .action(run);
}
