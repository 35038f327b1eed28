import type { Cycle, Mark } from '../cycle/cycle.ts';
import type { Analysis } from '../pipeline/analysis.ts';
import type { Observed } from '../rules/run.ts';

const MOST_EVIDENCE = 12;

/** The lines of a finding, each once. Of too many, the first ones and the last ones stay. */
export function citedBy({ evidence }: Observed): Mark[] {
  const marks = evidence.filter((mark) => mark !== null && mark !== undefined);
  const few = marks.length > MOST_EVIDENCE ? [...marks.slice(0, MOST_EVIDENCE - 3), ...marks.slice(-3)] : marks;
  return few.filter(
    (mark, at) =>
      few.findIndex((each) => each.line === mark.line && each.source === mark.source && each.text === mark.text) === at,
  );
}

export interface Quotes {
  quoted: Map<string, string[]>;
  quote(source: string, text: string | undefined): void;
  quoteFinding(finding: Observed, cycle: Cycle | undefined): void;
}

/** Gathers the texts that will be shown, so that only those need looking up. It starts with what is not one cycle's. */
export function createQuotes({ across, problems }: Analysis): Quotes {
  const quoted: Quotes['quoted'] = new Map();
  const quote: Quotes['quote'] = (source, text) => {
    if (text && !quoted.get(source)?.push(text)) quoted.set(source, [text]);
  };
  const quoteFinding: Quotes['quoteFinding'] = (finding, cycle) => {
    for (const { source, text } of citedBy(finding)) quote(source, text);
    if (cycle) quote(cycle.source, `${finding.message} ${finding.firstCheck ?? ''}`);
  };
  for (const finding of across) quoteFinding(finding, finding.cycles?.[0]);
  for (const { source, message } of problems) quote(source, message);
  return { quoted, quote, quoteFinding };
}
