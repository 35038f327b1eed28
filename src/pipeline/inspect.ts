import { buildReport, screenFor } from '../report/build.ts';
import type { Report } from '../report/report.ts';
import { type Analysis, analyse, type Options } from './analysis.ts';

export interface InspectOptions extends Options {
  /** Of several cycles, leave out the boundaries' summaries and info findings, which the text and Markdown overviews do not show. */
  brief?: boolean;
}

export async function reportOn(analysis: Analysis, brief = false): Promise<Report> {
  const isBrief = brief && analysis.cycles.length > 1;
  const screen = await screenFor(analysis, isBrief);
  // The workers' memory is better spent on the report.
  await analysis.pool.close();
  return buildReport(analysis, screen, isBrief);
}

/** Diagnoses every cycle in the inputs. What cannot be read is listed in the report's `problems`. */
export const inspect = (inputs: string[], options: InspectOptions = {}): Promise<Report> =>
  analyse(inputs, { listCopies: true, ...options }, (analysis) => reportOn(analysis, options.brief));
