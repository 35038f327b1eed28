import type { Cycle } from '../cycle/cycle.ts';
import { itemsOf, type Trigger, triggersOf } from '../preflight/triggers.ts';
import { inPayload, nameItem, quoteItem } from './idle.ts';
import { defineRule, type Observation } from './rule.ts';

/** A task that says it has a pull request, although the scripts that check those found none for it. */
function uncheckedTask({ scripts }: Cycle): Trigger | undefined {
  const checkers = scripts.filter(({ kind }) => kind === 'github' || kind === 'gitlab');
  if (checkers.length === 0 || checkers.some(({ status }) => status === 'error')) return undefined;
  const checked = new Set(itemsOf(checkers).map(({ item }) => item.key));
  return itemsOf(scripts).find(({ item }) => /^pr_(?:open|changes)$/.test(item.status) && !checked.has(item.key));
}

function explainSkip(cycle: Cycle): Observation | undefined {
  const [trigger] = triggersOf(cycle.scripts);
  const starter = cycle.scripts.find(({ status }) => status === 'start');
  if (trigger || starter) {
    return {
      cause: 'start-ignored',
      message: trigger
        ? `The ${trigger.script.name} script listed ${nameItem(trigger.item)} under ${trigger.item.bucket}, yet no session started.`
        : `The ${starter?.name} script said start, yet no session started.`,
      evidence: [inPayload(cycle, trigger ? quoteItem(trigger.item) : (starter?.text ?? ''))],
    };
  }
  const unchecked = uncheckedTask(cycle)?.item;
  if (!unchecked) return undefined;
  const checkers = cycle.scripts.filter(({ kind }) => kind === 'github' || kind === 'gitlab');
  return {
    cause: 'unchecked-pr',
    message: `${unchecked.key} is ${unchecked.status}, but no script checked a pull request for it, so reviews and failing checks on it go unseen.`,
    firstCheck: "whether the task's metadata names its pull request, and whether its repository resolves.",
    evidence: [unchecked.text, ...checkers.map(({ text }) => text)].map((text) => inPayload(cycle, text)),
  };
}

export const missedWork = defineRule({
  id: 'missed-work',
  title: 'Missed work: no session started',
  boundary: 'preflight',
  severity: 'error',
  meaning:
    'A skip although the payload shows work or a script said start, a task has an open PR that no script checked, or --expect start was given.',
  firstCheck: "every script's result, and how the runner combined them.",
  wrongWhen: "A team's own script checks the pull request, or the runner was paused on purpose.",
  causes: ['start-ignored', 'unchecked-pr', 'expected-start'],
  cycle(cycle, { settings }) {
    if (cycle.decision === 'start' || cycle.decision === null) return [];
    const found = cycle.decision === 'skip' ? explainSkip(cycle) : undefined;
    if (found) return [{ ...found, evidence: [...found.evidence, cycle.boundaries.decision] }];
    if (settings.expect !== 'start') return [];
    return [
      {
        cause: 'expected-start',
        message: `A start was expected, but the decision was ${cycle.decision}.`,
        evidence: [...cycle.scripts.map(({ text }) => inPayload(cycle, text)), cycle.boundaries.decision],
      },
    ];
  },
});
