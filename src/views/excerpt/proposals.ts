import type { Finding } from '../../report/report.ts';
import type { Layer } from '../../rules/rule.ts';

/** The smallest change that would have prevented a finding: by its rule and cause, else its rule, else its layer. */
const BY_RULE: Record<string, string> = {
  'false-positive-start/addressed-feedback': 'Skip when no unresolved feedback is newer than last_addressed.',
  'false-positive-start/bot-feedback': "Do not count a bot's routine comment as new feedback.",
  'false-positive-start/handled-ci-failure':
    'Skip a CI failure that was addressed, until a new commit, check run or comment gives new evidence.',
  'false-positive-start/no-repository': 'Do not count a candidate as work unless its repository resolves.',
  'false-positive-start/parked-task': 'Do not count a task that waits for a person as interrupted.',
  'false-positive-start/nothing-actionable': 'Say start only for an item that asks for something.',
  'missed-work/start-ignored': "Start a session whenever one script says start, whatever the others' output.",
  'missed-work/unchecked-pr':
    "Record the pull request in the task's metadata, and report a task whose pull request cannot be found.",
  'preflight-error': 'Make the script exit 0 with exactly one JSON object, and send its diagnostics to standard error.',
  'not-claimed': 'Unblock the agent that the work waits for, or route the work to another.',
  'tool-loop':
    'Give the instructions a stop condition: after a repeated result, change the approach or report the obstacle.',
  'environment-failure':
    'Repair what refused the call, and check it in preflight, so that no session starts while it is broken.',
  'api-error': "Record the cycle as failed, and retry it once the model's API answers.",
  'turn-limit': 'Find where the turns went, then split the task or raise the limit.',
  'no-tool-call':
    'Check that the session gets its tools and instructions, and record a session that calls none as failed.',
  'unpublished-handoff': 'Push the branch before the work is handed on.',
  'hook-loop':
    'Let the hook allow the stop once it has been heard, and keep it from firing on sessions that it started.',
  'double-delivery': 'Claim the work atomically before a session starts.',
};

const BY_LAYER: Record<Layer, string> = {
  preflight: 'Make the script that covers this work say start for it.',
  'false-positive-preflight':
    "Make the script say skip for this provider response. Change its classification, not the agent's prompt.",
  'provider-events': 'Keep a request open until it gets a reply or a push, and only then move last_addressed.',
  routing: 'Name the repository in the preflight content, and refuse changes to any that the ticket does not name.',
  'task-state': 'Record on the task that the trigger was handled, and make preflight read that record.',
  'prompt-skill-environment': 'Repair the first failing step, and give the instructions an explicit stop condition.',
  'post-work': 'Check the result of each bookkeeping step, and retry or report the one that fails.',
  'agent-reasoning': 'Check the claim with a deterministic step before the session may report it.',
  runner: 'Make the runner detect this ending, record it truly, and retry or tell a person.',
  orchestration: 'Limit how often the same work can be handed out, and pass it to a person at the limit.',
  cost: 'Trim what every session loads, and set a budget that ends a session.',
  selection: 'Correct the weights or the guard of the selector, so that its choices can vary.',
};

export const proposalFor = ({ rule, cause, boundary }: Finding): string =>
  BY_RULE[`${rule}/${cause}`] ?? BY_RULE[rule] ?? BY_LAYER[boundary];
