export { loadConfig, parseConfig } from './config/load.ts';
export type { Config, Price } from './config/settings.ts';
export type { BoundaryName, SubAgent, Usage } from './cycle/cycle.ts';
export { type FrictionOptions, friction } from './friction/friction.ts';
export { type FrictionFormat, renderFriction } from './friction/render.ts';
export type { Fault, Friction, Measures, NamedRate, Rate } from './friction/types.ts';
export type { Options } from './pipeline/analysis.ts';
export { type InspectOptions, inspect } from './pipeline/inspect.ts';
export { type Redaction, type RedactOptions, redact } from './redact/redact.ts';
export { createRedactor, type Redactor } from './redact/redactor.ts';
export { type ReportFormat, render } from './report/render.ts';
export type * from './report/report.ts';
export { InputError, type Problem } from './util/errors.ts';
export { type Diff, type DiffRow, type DiffStep, diff } from './views/diff/diff.ts';
export type { PreflightDifference } from './views/diff/preflight.ts';
export { type DiffFormat, renderDiff } from './views/diff/render.ts';
export type { EventKind } from './views/events/moment.ts';
export type { TimelineEvent } from './views/events/show.ts';
export { type Excerpt, type ExcerptOptions, excerpt } from './views/excerpt/excerpt.ts';
export { type ExcerptFormat, renderExcerpt } from './views/excerpt/render.ts';
export type { Fixture } from './views/preflight/fixture.ts';
export { type Preflight, type PreflightItem, type PreflightScript, preflight } from './views/preflight/preflight.ts';
export { type PreflightFormat, renderPreflight } from './views/preflight/render.ts';
export { type RulesFormat, renderRules } from './views/rules/render.ts';
export { type RuleDescription, type Rules, type RulesOptions, rules } from './views/rules/rules.ts';
export { renderTimeline, renderTimelineStream, type TimelineFormat } from './views/timeline/render.ts';
export {
  streamTimeline,
  type Timeline,
  type TimelineOptions,
  type TimelineStream,
  timeline,
} from './views/timeline/timeline.ts';
