import type { EventOf } from '../../formats/event.ts';
import type { Step } from '../cycle.ts';
import { gitStep, hostStep, trackerStep, webStep } from './hosts.ts';
import { intend, isScratch, repositoryOfPath, ticketIn } from './intent.ts';
import { fileChangedBy, localAct, SILENT } from './programs.ts';
import { type Segment, splitCommand } from './shell.ts';
import { scopeOf } from './test-scope.ts';
import { toolSteps } from './tool-steps.ts';
import type { Workflow } from './workflow.ts';

/** What a call sets out to do, kept only until its result comes. */
export interface Plan {
  type: EventOf<'call'>['use']['type'];
  steps: Step[];
  /** For a shell command: its parts, and the part that each step comes from. */
  segments: Segment[];
  origins: Segment[];
  /** A tool that returns a log or a file as it is. */
  readsText?: boolean;
}

const NO_SEGMENTS: Segment[] = [];

/** Where a call runs, and the repository that a `cd` has led to since. */
interface Place {
  cwd: string | undefined;
  repository: string | undefined;
}

const placeOf = (cwd: string | undefined): Place => ({ cwd, repository: repositoryOfPath(cwd) });

function editStep(path: string, { cwd, repository }: Place): Step {
  if (isScratch(path, cwd)) return intend('note', 'files');
  const relative = !/^(?:[/~$]|\.\.|\w:)/.test(path);
  return intend('edit', path, { repository: repositoryOfPath(path) ?? (relative ? repository : undefined) });
}

function segmentSteps(segment: Segment, before: Segment | undefined, place: Place, workflow: Workflow): Step[] {
  const { program, args } = segment;
  const { repository } = place;
  const changed = fileChangedBy(segment);
  if (changed !== undefined) return [editStep(changed, place)];
  if (SILENT.has(program)) return [];
  if (args.includes('--help') || args[0] === '--version') return [intend('read', 'files')];
  if (program === 'git') {
    const step = gitStep(args, repository);
    const opensRequest = step.act === 'push' && args.some((arg) => arg.endsWith('merge_request.create'));
    return opensRequest ? [step, intend('pr', 'code-host', { repository })] : [step];
  }
  if (program === 'gh' || program === 'glab') return [hostStep(args, repository)];
  if (program === 'curl' || program === 'wget') return [webStep(args)];
  if (program === 'jira' || program === 'acli') return [trackerStep(args)];
  const acts = workflow.get(program);
  if (acts) {
    if (args.includes('--dry-run') || args.includes('--find-template')) return [intend('read', 'files')];
    const task = ticketIn(args.join(' '));
    return acts.map((act) => intend(act, 'tracker', { task, repository, state: act === 'task' ? program : undefined }));
  }
  const act = localAct(segment, before);
  // A filter after a pipe only shapes the output of the step before it.
  if (act === 'read') return segment.after === '|' ? [] : [intend(act, 'files')];
  return [intend(act, program, { repository, tests: act === 'test' ? scopeOf(segment) : undefined })];
}

function shellPlan(command: string, cwd: string | undefined, workflow: Workflow): Plan {
  const plan: Plan = { type: 'shell', steps: [], segments: splitCommand(command), origins: [] };
  const place = placeOf(cwd);
  for (const [at, segment] of plan.segments.entries()) {
    if (segment.program === 'cd') {
      const target = segment.args[0] ?? '~';
      const sibling = place.repository && /^\.\.\/([\w-][\w.-]*)/.exec(target)?.[1];
      place.repository =
        repositoryOfPath(target) ?? (sibling || (/^[/~$.]/.test(target) ? undefined : place.repository));
    }
    for (const step of segmentSteps(segment, plan.segments[at - 1], place, workflow)) {
      plan.steps.push(step);
      plan.origins.push(segment);
    }
  }
  if (plan.steps.length === 0) plan.steps.push(intend('read', 'files'));
  return plan;
}

function stepsOf({ use, name, input, cwd }: EventOf<'call'>, workflow: Workflow): Step[] {
  switch (use.type) {
    case 'edit':
      return (use.paths.length ? use.paths : ['']).map((path) => editStep(path, placeOf(cwd)));
    case 'read':
      return [intend('read', /^https?:/.test(use.target) || /web/i.test(name) ? 'web' : 'files')];
    case 'delegate':
    case 'wait':
      return [intend(use.type, name)];
    case 'housekeeping':
      return [intend('note', name)];
    default:
      return toolSteps(name, input, workflow);
  }
}

export function planCall(event: EventOf<'call'>, workflow: Workflow): Plan {
  if (event.use.type === 'shell') return shellPlan(event.use.command, event.cwd, workflow);
  const { type } = event.use;
  const readsText = type === 'other' && /_(?:logs?|trace|output|file|contents?|console_messages)$/.test(event.name);
  return { type, steps: stepsOf(event, workflow), segments: NO_SEGMENTS, origins: NO_SEGMENTS, readsText };
}
