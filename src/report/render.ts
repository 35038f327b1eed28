import { renderMarkdown } from './markdown/report.ts';
import type { Report } from './report.ts';
import { acrossByCycle } from './standing.ts';
import { renderBatch } from './text/batch.ts';
import { renderCycle } from './text/cycle.ts';
import { createLook, type LookOptions } from './text/layout.ts';

type Pieces = string | Iterable<string>;
type Renderer = (report: Report, options: LookOptions) => Pieces | Promise<Pieces>;

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
export const asNdjson = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

async function renderText(report: Report, options: LookOptions): Promise<string> {
  const look = await createLook(options);
  const [only, ...others] = report.cycles;
  return only && others.length === 0 ? renderCycle(only, report, look) : renderBatch(report, look);
}

/** What `asJson` gives, a cycle at a time. */
function* renderJson({ schemaVersion, cycles, ...rest }: Report): Iterable<string> {
  yield `{\n  "schemaVersion": ${schemaVersion},\n  "cycles": [`;
  for (const [index, cycle] of cycles.entries()) {
    yield `${index ? ',' : ''}\n    ${JSON.stringify(cycle, null, 2).replaceAll('\n', '\n    ')}`;
  }
  yield `${cycles.length ? '\n  ' : ''}],${asJson(rest).slice(1)}`;
}

/** One cycle a line. Each also names the rules across cycles that concern it, which would otherwise be lost. */
function* renderNdjson(report: Report): Iterable<string> {
  const across = acrossByCycle(report);
  for (const cycle of report.cycles) {
    const acrossCycles = [...new Set(across.get(cycle.id)?.map(({ rule }) => rule))];
    yield asNdjson([{ ...cycle, acrossCycles, firstDivergent: cycle.id === report.firstDivergent }]);
  }
}

const RENDERERS = {
  text: renderText,
  json: renderJson,
  ndjson: renderNdjson,
  markdown: renderMarkdown,
  html: async (report) => (await import('./html/page.ts')).renderHtml(report),
} satisfies Record<string, Renderer>;

export type ReportFormat = keyof typeof RENDERERS;
export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

/** The report in pieces, so that a large one is written without being held whole. */
export async function renderPieces(
  report: Report,
  format: ReportFormat,
  options: LookOptions,
): Promise<Iterable<string>> {
  const pieces = await (RENDERERS[format] as Renderer)(report, options);
  return typeof pieces === 'string' ? [pieces] : pieces;
}

export const render = async (
  report: Report,
  format: ReportFormat = 'text',
  options: LookOptions = {},
): Promise<string> => [...(await renderPieces(report, format, options))].join('');
