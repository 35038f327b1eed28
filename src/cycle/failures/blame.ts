import { anyOf } from '../../util/patterns.ts';
import { lineAt } from '../../util/text.ts';
import { intend } from '../calls/intent.ts';
import type { Plan } from '../calls/plan.ts';
import type { Act, Step } from '../cycle.ts';
import type { Trouble } from './output.ts';
import { BUILD_FAILED, STEP_FAILED, TESTS_FAILED } from './signs.ts';

/** What a command's output looks like when this part of it failed. */
const FAILED_PART: Partial<Record<Act, RegExp>> = {
  test: TESTS_FAILED,
  build: BUILD_FAILED,
  push: anyOf(
    'm',
    /failed to push|rejected\]|^remote: (?:Permission|error)|no upstream branch|src refspec/,
    /unable to access|Could not read from remote|Authentication failed for|could not read Username/,
  ),
  pr: /pull request (?:create|for)|merge request|createPullRequest|Validation Failed|must first push/i,
  commit:
    /nothing (?:added )?to commit|no changes added|pre-commit|commit-msg|gpg failed|Author identity|failed to write commit/,
  install:
    /^npm (?:ERR!|error) (?:code|network)|^ERR_PNPM|Could not (?:find a version|resolve dependenc)|No matching distribution/m,
};

/** What it looks like when this part worked. */
const WORKED_PART: Partial<Record<Act, RegExp>> = {
  commit: /^\[\S+ (?:\(root-commit\) )?[\da-f]{7,}\] /m,
  push: /^ [*+ ] +(?:\[new branch\]|[\da-f]{7,}\.{2,3}[\da-f]{7,}) [^\n]*->|^Everything up-to-date/m,
  pr: /^https:\/\/\S+\/(?:pull|merge_requests)\/\d+$|"html_url"/m,
  test: /\b[1-9]\d* (?:passed|passing)\b|^ok {1,2}\t/m,
};

/** How a workflow's script names its steps. The first match stands. */
const SCRIPT_STEPS: [RegExp, Act][] = [
  [/slack|delete \w+ branch/i, 'note'],
  [/transition/i, 'transition'],
  [/comment/i, 'comment'],
  [/memory_store|learning/i, 'memory'],
  [/task/i, 'task'],
  [/pull\/merge|pull request|merge request|\b[PM]R\b/i, 'pr'],
  [/push|fork|repository/i, 'push'],
  [/assign|sprint|board|email|account/i, 'ticket'],
];

/** The step that a script's `FAIL` line is about: by the name on that line, or by the numbered heading above it. */
function scriptActAt(output: string, at: number): Act | undefined {
  const line = lineAt(output, at);
  const named = /(?:\[FAIL(?:ED)?\]|✗) ([\w -]{1,40}):/.exec(line)?.[1];
  const heading = output
    .slice(0, at)
    .match(/^(?:\d+\. |\[\d+\/\d+\] ).*/gm)
    ?.at(-1);
  const about = named ?? heading ?? line;
  return /^✗ Workflow failed/.test(line)
    ? undefined
    : (SCRIPT_STEPS.find(([words]) => words.test(about))?.[1] ?? 'note');
}

function blameScript(steps: Step[], { output, hidden }: Trouble): Step | undefined {
  const acts = [...output.matchAll(STEP_FAILED)].flatMap(({ index }) => scriptActAt(output, index) ?? []);
  // These scripts either report every step and go on, or stop at the first that fails.
  const wentOn = hidden && /^DONE\b/m.test(output);
  for (const act of acts) {
    if (!steps.some((step) => step.act === act)) steps.push(intend(act, 'tracker', { task: steps[0]?.task }));
  }
  let culprit: Step | undefined;
  for (const step of steps) {
    if (acts.includes(step.act)) {
      step.outcome = 'failed';
      culprit ??= step;
    } else if (acts.length > 0 && (!culprit || wentOn)) step.outcome = 'done';
  }
  return culprit;
}

function findCulprit({ steps, origins }: Plan, { output, at }: Trouble): number {
  const line = lineAt(output, at);
  const pointed = steps.findIndex(({ act }) => FAILED_PART[act]?.test(output));
  if (pointed >= 0) return pointed;
  const worked = steps.findLastIndex(({ act }) => WORKED_PART[act]?.test(output));
  const open = (test: (step: Step, program: string) => boolean): number =>
    steps.findIndex((step, index) => index > worked && test(step, origins[index]?.program ?? ''));
  const candidates = [
    open(
      (_, program) =>
        line.startsWith(`${program}: `) ||
        line.includes(`${program}: command not found`) ||
        line.endsWith(`not found: ${program}`),
    ),
    open(({ aim }) => aim === 'code-host' && /^(?:HTTP |GraphQL: )/.test(line)),
    open(({ aim }) => /^git (?:merge|rebase)$/.test(aim) && /^CONFLICT|would be overwritten/m.test(output)),
    open((_, program) => program === 'git' && /^(?:fatal|error|CONFLICT)\b/.test(line)),
    open(({ act }) => act !== 'read' && act !== 'wait' && act !== 'edit'),
  ];
  return candidates.find((index) => index >= 0) ?? steps.length - 1;
}

/** Sets each step's outcome, blaming only the part that the output points to, and returns that part. */
export function blame(plan: Plan, trouble: Trouble, neverRan: boolean): Step {
  const { steps, origins } = plan;
  const isScript = origins.some((origin, index) => origin === origins[index + 1]);
  const inScript = isScript && !neverRan ? blameScript(steps, trouble) : undefined;
  if (inScript) return inScript;

  const index = neverRan
    ? Math.max(
        0,
        steps.findLastIndex(({ act }) => act === 'push'),
      )
    : findCulprit(plan, trouble);
  let stopped = neverRan;
  steps.forEach((step, at) => {
    if (at > index) stopped ||= origins[at] === origins[index] || origins[at]?.after !== ';';
    if (at === index) step.outcome = 'failed';
    else if (!stopped || WORKED_PART[step.act]?.test(trouble.output)) step.outcome = 'done';
  });
  return steps[index] as Step;
}
