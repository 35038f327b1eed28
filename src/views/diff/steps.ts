import { UPDATES } from '../../cycle/calls/intent.ts';
import type { Cycle } from '../../cycle/cycle.ts';
import { VOLATILE } from '../../cycle/volatile.ts';
import { payloadStart } from '../../preflight/prompt.ts';
import { asObject } from '../../util/json.ts';
import { digest } from '../../util/text.ts';
import { abridge, isDescribed, type Moment } from '../events/moment.ts';
import { replay } from '../events/replay.ts';
import type { Focus } from '../focus.ts';

/** What is compared: a call with its result, or another event that steers a session. Not yet redacted. */
export interface Step {
  moment: Moment;
  result?: Moment;
  /** Steps with equal keys are the same step. */
  key: number;
  /** Equal where what was written, or what came back, is the same too. */
  input: number;
  output: number;
}

const KEPT_LENGTH = 2000;

/** A text without what always differs, the cycle's own ticket and pull request among it. */
export function createNormaliser({
  task,
  pullRequests,
}: Pick<Cycle, 'task' | 'pullRequests'>): (text: string) => string {
  const pulls =
    pullRequests.length > 0 &&
    new RegExp(
      String.raw`(?<=[#!]|(?:pulls?|issues|merge_requests)/|\b[pm]r \w{1,20} )(?:${pullRequests.join('|')})\b`,
      'g',
    );
  return (text) => {
    const general = task ? text.replaceAll(task, '<task>') : text;
    return (pulls ? general.replace(pulls, '<pr>') : general).replace(VOLATILE, '…');
  };
}

/** A model never words a message twice alike, so only the fields that name something tell calls apart. */
function namesIn(input: unknown, depth = 0): string[] {
  return Object.entries(asObject(input))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([key, value]) => {
      if (typeof value === 'object') return depth < 2 ? namesIn(value, depth + 1) : [];
      const isWording = /^(?:message|body|comment|summary|title|content|text|description|notes?|reason)$/.test(key);
      return isWording || (/\s/.test(`${value}`) && !/query|[js]ql/.test(key)) ? [] : `${key}=${value}`;
    });
}

/** A command without the messages that it sends. */
const withoutWording = (command: string): string =>
  command.replace(
    /(?<= -a?m |--(?:body|title|message)[ =]| -[fF] (?:body|title|description)=)(["']).{0,20000}?\1/gs,
    '',
  );

function identityOf({ kind, detail, tool, text, request, call }: Moment): string {
  // Two commands that open a pull request are the same step, however they are spelt.
  const writes = call?.steps.flatMap(({ act }) => (UPDATES.has(act) || act === 'commit' || act === 'push' ? act : []));
  if (request?.use.type === 'shell' && writes?.length) return `${tool} ${writes}`;
  if (request) return `${tool} ${isDescribed(request) ? text : namesIn(request.input)}`;
  return kind === 'preflight' || kind === 'prompt' ? 'prompt' : `${kind} ${detail}`;
}

/** What a step says beyond its identity. The payload is compared apart. */
function inputOf({ kind, text, gist, request }: Moment): string {
  if (request?.use.type === 'shell') return withoutWording(text);
  if (request) return request.use.type === 'edit' ? JSON.stringify(request.input) : '';
  if (kind === 'preflight') return text.slice(0, Math.max(payloadStart(text), 0));
  return /^(?:prompt|api-error|stop-blocked|runner)$/.test(kind) ? (gist ?? text) : '';
}

/** An answer to a write echoes what was written, so only its outcome counts. */
function outputOf({ text, call, failure, detail }: Moment): string {
  const isEcho = call?.steps.every(
    ({ act }) => UPDATES.has(act) || /^(?:status|note|memory|edit|commit|push)$/.test(act),
  );
  return `${failure?.kind} ${detail} ${isEcho && !failure ? '' : text}`;
}

/** Details that only some formats record, or that only repeat another event. */
const INCIDENTAL = new Set<string | undefined>(['repeat', 'completed', 'heartbeat']);

function isCompared({ kind, detail, subAgent }: Moment, { hasTranscript }: Cycle): boolean {
  if (subAgent || INCIDENTAL.has(detail)) return false;
  return kind === 'runner' ? !hasTranscript : !/^(?:thinking|message|harness)$/.test(kind);
}

const isPrompt = ({ moment: { kind } }: Step): boolean => kind === 'prompt' || kind === 'preflight';

/** Some formats do not record the prompt, which is then no step that the other cycle has over this one. */
export const comparable = (steps: Step[], others: Step[]): Step[] =>
  others.some(isPrompt) ? steps : steps.filter((step) => !isPrompt(step));

export async function readSteps(focus: Focus): Promise<Step[]> {
  const normalise = createNormaliser(focus.cycle);
  const steps: Step[] = [];
  const open = new Map<Moment['call'], Step>();
  await replay(focus, (moment) => {
    if (!isCompared(moment, focus.cycle)) return;
    const kept = abridge(moment, KEPT_LENGTH);
    if (moment.kind === 'result') {
      Object.assign(open.get(moment.call) ?? {}, { result: kept, output: digest(normalise(outputOf(moment))) });
      open.delete(moment.call);
      return;
    }
    const step = {
      moment: kept,
      key: digest(normalise(identityOf(moment))),
      input: digest(normalise(inputOf(moment))),
      output: 0,
    };
    if (moment.call) open.set(moment.call, step);
    steps.push(step);
  });
  return steps;
}
