import { repositoryName } from '../cycle/calls/intent.ts';
import type { Step } from '../cycle/cycle.ts';
import type { Item } from '../preflight/model.ts';
import { itemsOf } from '../preflight/triggers.ts';
import { list } from '../util/words.ts';
import { tried } from './calls.ts';
import { inPayload } from './idle.ts';
import { defineRule } from './rule.ts';

const VERBS: Record<string, string> = { edit: 'edited', push: 'pushed to', pr: 'opened a pull request in' };

const repositoriesOf = (item: Item): string[] =>
  [...item.repositories, ...item.pullRequests.map(({ repository }) => repository)].flatMap(
    (each) => repositoryName(each) ?? [],
  );

/** A ticket can also name a repository in its labels, or a reviewer in a comment. */
const wordsOf = ({ fields, comments }: Item): string[] =>
  [fields.labels, ...comments.map(({ body }) => body)].join(' ').match(/[\w-]+(?:\.[\w-]+)*/g) ?? [];

export const wrongRepository = defineRule({
  id: 'wrong-repository',
  title: 'Wrong repository',
  boundary: 'routing',
  severity: 'error',
  meaning: 'Edits, pushes or PRs in a repository that the ticket or task does not name. Reading one is fine.',
  firstCheck: "the ticket's repo: labels, the repository lookup and the task's metadata.",
  wrongWhen:
    'An upstream has another name than the ticket uses and no clone or push ties the two, or only the description names the repository.',
  session(session) {
    const tasks = [session.task, ...session.otherTasks];
    const items = itemsOf(session.scripts).flatMap(({ item }) => (tasks.includes(item.key) ? item : []));
    const named = [...new Set(items.flatMap(repositoriesOf))];
    if (named.length === 0) return [];
    const allowed = new Set([...named, ...items.flatMap(wordsOf)].map((name) => name.toLowerCase()));
    // A checkout that the ticket names can have a remote or a worktree of another name.
    for (const { checkout, repository } of session.calls.flatMap(({ steps }) => steps)) {
      if (checkout && repository && allowed.has(checkout.toLowerCase())) allowed.add(repository.toLowerCase());
    }
    const isAllowed = (name: string): boolean => allowed.has(name) || allowed.has(name.replace(/-fork$|^fork-/, ''));
    const strays = (step: Step): boolean =>
      step.act in VERBS &&
      step.outcome !== 'unknown' &&
      step.repository !== undefined &&
      !isAllowed(step.repository.toLowerCase());
    const calls = session.calls.filter((call) => call.steps.some(strays));
    const steps = calls.flatMap((call) => call.steps.filter(strays));
    if (steps.length === 0) return [];
    const verbs = [...new Set(steps.map(({ act }) => VERBS[act] as string))];
    const elsewhere = [...new Set(steps.map(({ repository }) => repository as string))];
    const source = items.find((item) => item.fields.repos);
    return [
      {
        confidence: calls.some((call) => tried(call, 'edit')) ? 'high' : 'medium',
        message: `${session.task} names ${list(named)}, but the session ${list(verbs)} ${list(elsewhere)}.`,
        evidence: [
          inPayload(session, source ? `${source.key} repos: ${source.fields.repos}` : (items[0]?.text ?? '')),
          ...calls,
        ],
        wastedUsd: session.usage.costUsd,
      },
    ];
  },
});
