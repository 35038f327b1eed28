import { joined } from '../../report/figures.ts';
import { document, fenced, prose } from '../../report/markdown/escape.ts';
import { findingName, titleOf } from '../../report/phrases.ts';
import { asJson } from '../../report/render.ts';
import type { CycleReport } from '../../report/report.ts';
import { isFault } from '../../report/standing.ts';
import { createLook, hang, type LookOptions, paragraphs } from '../../report/text/layout.ts';
import { verdictLines } from '../verdict.ts';
import type { Diff } from './diff.ts';
import { paintOf, preflightLines, SIDES, SIGNS, type Side, stepLines } from './lines.ts';
import { describeFirstFailure, describeParting } from './parting.ts';

export interface DiffLook extends LookOptions {
  /** Every step, with none folded or left out. */
  full?: boolean;
}

async function asText(diff: Diff, options: DiffLook): Promise<string> {
  const look = await createLook(options);
  const { bold } = look.paint;
  const failure = describeFirstFailure(diff);
  const head = (side: Side): string[] => [
    ...hang(`${SIGNS[side]} ${side.padEnd(4)}  `, titleOf(diff[side]), look, {
      paint: bold,
      paintLead: paintOf(side, look),
    }),
    ...verdictLines(diff[side], look, ' '.repeat(8)),
  ];
  const titled = (title: string, lines: string[]): string[] => (lines.length ? [bold(title), ...lines] : []);
  return paragraphs([
    SIDES.flatMap(head),
    [
      ...hang('', describeParting(diff), look, { paint: bold }),
      ...(failure ? hang('', failure, look, { most: 2 }) : []),
    ],
    titled('Preflight', preflightLines(diff, look)),
    titled('Steps', stepLines(diff, look, options.full === true)),
  ]);
}

async function asMarkdown(diff: Diff, { full = false }: DiffLook): Promise<string> {
  const look = await createLook({ width: 140 });
  const about = (cycle: CycleReport): string =>
    prose(joined(titleOf(cycle), ...cycle.findings.filter(isFault).map(findingName)));
  const section = (title: string, lines: string[]): string[] =>
    lines.length ? [`### ${title}`, fenced(lines.join('\n'), 'diff')] : [];
  return document([
    `## ${prose(`Cycle ${diff.good.id} against cycle ${diff.bad.id}`)}`,
    `- **Good (-):** ${about(diff.good)}\n- **Bad (+):** ${about(diff.bad)}`,
    prose([describeParting(diff), describeFirstFailure(diff)].filter(Boolean).join(' ')),
    ...section('Preflight', preflightLines(diff, look)),
    ...section('Steps', stepLines(diff, look, full)),
  ]);
}

const RENDERERS = { text: asText, json: asJson, markdown: asMarkdown };

export type DiffFormat = keyof typeof RENDERERS;

export const renderDiff = async (diff: Diff, format: DiffFormat = 'text', options: DiffLook = {}): Promise<string> =>
  RENDERERS[format](diff, options);
