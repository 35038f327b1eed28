import type { Decision, Event } from '../formats/event.ts';
import { kindOfFile } from '../preflight/grammar.ts';
import type { Script } from '../preflight/model.ts';
import { parsePayload } from '../preflight/parse.ts';
import { payloadStart } from '../preflight/prompt.ts';
import { clip } from '../util/text.ts';
import type { Cycle, Mark, RunnerFact } from './cycle.ts';

type Launch = Pick<Cycle, 'decision' | 'scripts'> & Pick<Cycle['boundaries'], 'preflight'> & { decidedAt: Mark | null };

/** The scripts' joined text, if this event carries it. */
export function payloadOf(event: Event): string | undefined {
  if (event.kind === 'preflight') return event.text;
  const start = event.kind === 'prompt' ? payloadStart(event.text) : -1;
  return event.kind === 'prompt' && start >= 0 ? event.text.slice(start) : undefined;
}

/** `GitHub start · Jira skip (inferred)` */
export function describeScripts(scripts: Script[]): string {
  const statuses = scripts.map(({ name, status }) => `${name} ${status ?? 'unknown'}`).join(' · ') || 'no output';
  return scripts.some(({ inferred }) => inferred) ? `${statuses} (inferred)` : statuses;
}

function statedScript({ name, status, content, text }: Extract<RunnerFact, { kind: 'script' }>): Script {
  const parts = content && status !== 'error' ? parsePayload(content, status).scripts : [];
  const kind = parts.find((part) => part.kind !== 'custom')?.kind ?? kindOfFile(name);
  return { name, kind, status, inferred: false, text: clip(text), items: parts.flatMap((part) => part.items) };
}

/** How the cycle began: what preflight found and what the runner decided. */
export function readLaunch(payload: Mark | undefined, runner: RunnerFact[], sessionAt: Mark | null): Launch {
  const stated = runner.filter((fact) => fact.kind === 'script');
  const decided = runner.find((fact) => fact.kind === 'decision');
  const decision: Decision | null = decided?.decision ?? (sessionAt ? 'start' : null);
  const scripts = stated.length
    ? stated.map(statedScript)
    : payload
      ? parsePayload(payload.text, decision).scripts
      : [];
  const at = (mark: Mark | null | undefined, text: string): Mark | null =>
    mark ? { source: mark.source, line: mark.line, time: mark.time, text } : null;
  const preflight = at(stated[0] ?? payload, describeScripts(scripts));
  const why = decided?.reason ? ` (${decided.reason})` : '';
  return { decision, scripts, preflight, decidedAt: decision && at(decided ?? preflight, `${decision}${why}`) };
}
