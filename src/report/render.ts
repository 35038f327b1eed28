import { renderMarkdown } from './markdown/report.ts';
import type { Report } from './report.ts';
import { acrossByCycle } from './standing.ts';
import { renderBatch } from './text/batch.ts';
import { renderCycle } from './text/cycle.ts';
import { createLook, type LookOptions } from './text/layout.ts';

type Renderer = (report: Report, options: LookOptions) => string | Promise<string>;

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
export const asNdjson = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

async function renderText(report: Report, options: LookOptions): Promise<string> {
  const look = await createLook(options);
  const [only, ...others] = report.cycles;
  return only && others.length === 0 ? renderCycle(only, report, look) : renderBatch(report, look);
}

/** One cycle a line. Each also names the rules across cycles that concern it, which would otherwise be lost. */
function renderNdjson(report: Report): string {
  const across = acrossByCycle(report);
  return asNdjson(
    report.cycles.map((cycle) => ({
      ...cycle,
      acrossCycles: [...new Set(across.get(cycle.id)?.map(({ rule }) => rule))],
      firstDivergent: cycle.id === report.firstDivergent,
    })),
  );
}

const RENDERERS = {
  text: renderText,
  json: asJson,
  ndjson: renderNdjson,
  markdown: renderMarkdown,
  html: async (report) => (await import('./html/page.ts')).renderHtml(report),
} satisfies Record<string, Renderer>;

export type ReportFormat = keyof typeof RENDERERS;
export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

export async function render(
  report: Report,
  format: ReportFormat = 'text',
  options: LookOptions = {},
): Promise<string> {
  return (RENDERERS[format] as Renderer)(report, options);
}
