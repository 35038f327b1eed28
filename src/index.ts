export type { Config, Price } from './config/settings.ts';
export type { BoundaryName, SubAgent, Usage } from './cycle/cycle.ts';
export type { Options } from './pipeline/analysis.ts';
export { type InspectOptions, inspect } from './pipeline/inspect.ts';
export { createRedactor, type Redactor } from './redact/redactor.ts';
export { type ReportFormat, render } from './report/render.ts';
export type * from './report/report.ts';
export { InputError, type Problem } from './util/errors.ts';
