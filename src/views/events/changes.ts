import type { Act, Step } from '../../cycle/cycle.ts';
import { asArray, asObject, asString, type JsonObject } from '../../util/json.ts';
import type { Moment } from './moment.ts';

const linesOf = (value: unknown): string[] => (asString(value) ? `${value}`.replace(/\n$/, '').split('\n') : []);

/** The lines that a replacement adds and removes, without those that it keeps at both ends. */
function sizeOfReplacement(before: string[], after: string[]): [added: number, removed: number] {
  const most = Math.min(before.length, after.length);
  let kept = 0;
  while (kept < most && before[kept] === after[kept]) kept++;
  for (let back = 1; kept < most && before.at(-back) === after.at(-back); back++) kept++;
  return [after.length - kept, before.length - kept];
}

/** `+3 −1`, where the input holds a replacement, a whole file or a patch. */
export function sizeOfEdit(input: JsonObject): string | undefined {
  const patch = linesOf(input.patch ?? input.input ?? input.diff).filter((line) => !/^(?:\+\+\+|---) /.test(line));
  let added = patch.filter((line) => line.startsWith('+')).length;
  let removed = patch.filter((line) => line.startsWith('-')).length;
  for (const edit of [input, ...asArray(input.edits).map(asObject)]) {
    const size = sizeOfReplacement(
      linesOf(edit.old_string),
      linesOf(edit.new_string ?? edit.content ?? edit.new_source),
    );
    added += size[0];
    removed += size[1];
  }
  return [added && `+${added}`, removed && `−${removed}`].filter(Boolean).join(' ') || undefined;
}

const numbered = ({ pullRequest }: Step): string | undefined => (pullRequest ? `#${pullRequest}` : undefined);

const WORDING: Partial<Record<Act, (step: Step, size?: string) => (string | undefined)[]>> = {
  edit: (_, size) => ['edited', size],
  commit: () => ['committed'],
  push: ({ branch }) => ['pushed', branch],
  pr: (step) => ['opened PR', numbered(step)],
  'pr-update': (step) => ['updated PR', numbered(step)],
  task: ({ state }) => (state ? ['updated task to', state] : ['updated task']),
  transition: ({ task }) => ['moved', task ?? 'ticket'],
  comment: (step) => ['commented', (step.task ?? numbered(step))?.replace(/^/, 'on ')],
  ticket: ({ task }) => ['updated', task ?? 'ticket'],
  memory: () => ['updated memory'],
  install: () => ['installed'],
  seed: () => ['inserted data'],
  operate: () => ['changed a service'],
};

export const isChange = ({ act, outcome }: Step): boolean => outcome === 'done' && act in WORDING;

/** What a call changed, as far as its result shows. A step that failed or never ran changed nothing. */
export function changesOf({ kind, call, size }: Moment): string[] {
  const done = kind === 'call' ? (call?.steps.filter(isChange) ?? []) : [];
  return [...new Set(done.flatMap((step) => WORDING[step.act]?.(step, size).filter(Boolean).join(' ') ?? []))];
}
