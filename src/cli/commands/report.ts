import { type Command, Option } from 'commander';
import { analyse } from '../../pipeline/analysis.ts';
import { reportOn } from '../../pipeline/inspect.ts';
import { REPORT_FORMATS, renderPieces } from '../../report/render.ts';
import type { Finding } from '../../report/report.ts';
import { tellGaps } from '../messages.ts';
import { chooseFormat, type Flags, inputsOf, lookOf, optionsOf, withAnalysis, withOutput } from '../options.ts';
import { writeOutput } from '../output.ts';

export const withFailOn = (command: Command): Command =>
  command.addOption(new Option('--fail-on <severity>', 'exit 1 on a finding this bad').choices(['warning', 'error']));

export function failOn(findings: Finding[], { failOn: least }: Flags): void {
  if (least && findings.some(({ severity }) => severity === 'error' || severity === least)) process.exitCode ||= 1;
}

async function run(inputs: string[], flags: Flags): Promise<void> {
  const format = chooseFormat(flags, REPORT_FORMATS);
  await analyse(inputsOf(inputs), await optionsOf(flags), async (analysis) => {
    const report = await reportOn(analysis, format === 'text' || format === 'markdown');
    if (report.cycles.length > 0 || (report.complete && format === 'json')) {
      await writeOutput(await renderPieces(report, format, lookOf(flags)), {
        path: flags.output,
        inputs: analysis.sources,
      });
    }
    tellGaps(report);
    failOn([...report.findings, ...report.cycles.flatMap(({ findings }) => findings)], flags);
  });
}

export function addReport(program: Command): void {
  withAnalysis(withFailOn(withOutput(program, REPORT_FORMATS)))
    .argument('[input...]', 'files, folders, globs, ZIPs, .gz, .zst, a dashboard URL, or - for a pipe')
    .action(run);
}
