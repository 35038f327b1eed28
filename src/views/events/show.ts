import type { BoundaryName, Cycle, Failure } from '../../cycle/cycle.ts';
import { describeScripts } from '../../cycle/launch.ts';
import type { EventOf } from '../../formats/event.ts';
import type { Screen } from '../../pipeline/screen.ts';
import { triggersOf } from '../../preflight/triggers.ts';
import type { JsonObject } from '../../util/json.ts';
import { oneLine, shorten } from '../../util/printable.ts';
import { toIso } from '../../util/time.ts';
import { changesOf } from './changes.ts';
import { type EventKind, isDescribed, type Moment } from './moment.ts';
import { aimOf } from './translate.ts';

/** One event of a cycle. All of its text is already redacted. */
export interface TimelineEvent {
  line: number;
  time: string | null;
  /** Given when the line is not in the cycle's own source. */
  source?: string;
  kind: EventKind;
  /** Which fact of the runner it is, why a session ended, `declined` on a result, or `repeat` on a prompt. */
  detail?: string;
  /** On a call and its result. */
  tool?: string;
  /** Its start on one line, or all of it in the full view. */
  text: string;
  boundaries: BoundaryName[];
  /** On a call: null if no result came. */
  resultLine?: number | null;
  /** On a result. */
  callLine?: number;
  /** On a call: what it changed, as far as its result shows. */
  changes?: string[];
  /** `text` is the line of the result that shows the failure. */
  failure?: Omit<Failure, 'mark'> & { text: string };
  subAgent?: string;
}

export const SUMMARY_LENGTH = 240;

function fieldLines(input: JsonObject, shown: string): string[] {
  return Object.entries(input).flatMap(([key, value]) => {
    const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
    if (text === shown) return [];
    return text.includes('\n') ? `${key}:\n${text.trimEnd().replace(/^/gm, '  ')}` : `${key}: ${text}`;
  });
}

/** A moment's whole text, masked. A call's input is masked as a record, where its keys tell what is secret. */
export function wholeText({ text, request }: Moment, screen: Screen): string {
  if (!request || request.use.type === 'shell') return screen.text(text).trimEnd().replace(/^\n+/, '');
  const aim = isDescribed(request) ? screen.text(text) : '';
  return screen.text([aim, ...fieldLines(screen.record(request.input), aim)].filter(Boolean).join('\n'));
}

/** `GitHub start · Jira skip: SHOP-1 CI FAILING` says more than the instructions that open a prompt. */
function describeLaunch({ scripts }: Cycle): string {
  const causes = triggersOf(scripts).map(({ item }) => `${item.key} ${item.bucket}`);
  return [describeScripts(scripts), causes.join(', ')].filter(Boolean).join(': ');
}

/** The working folder, which opens most paths and commands, would leave a line no room for the rest. */
function relativeTo(folder: string | undefined, text: string): string {
  if (!folder || folder.length < 12) return text;
  const moved = `cd ${folder} && `;
  return ` ${text.startsWith(moved) ? text.slice(moved.length) : text}`.replaceAll(` ${folder}/`, ' ').trim();
}

/** A call's plain fields or, where it has none, its input as JSON. */
function describeInput(request: EventOf<'call'>, screen: Screen): string {
  const input = screen.record(request.input);
  return aimOf({ ...request, input }) || JSON.stringify(input).slice(1, -1);
}

/** A moment's text on one line, masked. */
export function summaryText({ kind, text, request, cwd }: Moment, cycle: Cycle, screen: Screen): string {
  if (kind === 'preflight' && cycle.scripts.length > 0) return screen.line(describeLaunch(cycle), SUMMARY_LENGTH);
  const aim = request && !isDescribed(request) ? describeInput(request, screen) : text;
  return shorten(relativeTo(cwd && screen.line(cwd), screen.line(aim)), SUMMARY_LENGTH);
}

/** The part of a masked text around a position, on one line. */
export function textAround(text: string, at: number): string {
  const start = Math.max(at - 16, 0);
  return shorten(`${start ? '…' : ''}${oneLine(text.slice(start, at + 4 * SUMMARY_LENGTH))}`, SUMMARY_LENGTH);
}

/** `text` must have passed through the screen. */
export function toEvent(moment: Moment, text: string, cycle: Cycle, screen: Screen): TimelineEvent {
  const { line, time, source, kind, detail, tool, boundaries, call, failure, subAgent } = moment;
  const event: TimelineEvent = { line, time: toIso(time), kind, text, boundaries };
  if (source !== cycle.source) event.source = screen.path(source);
  if (detail) event.detail = detail;
  if (tool) event.tool = screen.line(tool, SUMMARY_LENGTH);
  if (call && kind === 'result') event.callLine = call.line;
  if (call && kind === 'call') {
    event.resultLine = call.resultLine;
    event.changes = changesOf(moment).map((change) => screen.line(change, SUMMARY_LENGTH));
  }
  if (failure) {
    const { mark, ...facts } = failure;
    event.failure = { ...facts, text: screen.line(mark.text || moment.text, SUMMARY_LENGTH) };
  }
  if (subAgent) event.subAgent = screen.line(subAgent, SUMMARY_LENGTH);
  return event;
}
