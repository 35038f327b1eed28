import type { CycleReport } from '../../report/report.ts';
import { oneLine, shorten } from '../../util/printable.ts';
import { SUMMARY_LENGTH } from '../events/show.ts';
import type { PreflightItem, PreflightScript } from '../preflight/preflight.ts';
import { createNormaliser } from './steps.ts';

/** One thing that preflight told differently. A side is null where it did not tell it at all. */
export interface PreflightDifference {
  /** Such as `GitHub · SHOP-140 · last_addressed`. */
  about: string;
  good: string | null;
  bad: string | null;
}

export interface PreflightSide {
  cycle: CycleReport;
  scripts: PreflightScript[];
}

/** `path` pairs facts across cycles. A fact with a `parent` is told only where both sides have that parent. */
interface Fact {
  path: string;
  parent?: string;
  about: string;
  value: string;
  /** The value as it is compared. */
  gist: string;
}

function factsOfItem({ fields, pullRequests, comments }: PreflightItem): [name: string, value: string][] {
  return [
    ...Object.entries(fields).filter(
      ([name]) => !/^(?:title|summary|description|link)$|(?:comments|notes)$/.test(name),
    ),
    ['pull request', pullRequests.map(({ text }) => text).join('; ')],
    ['comments', comments.map(({ time, author, body }) => `[${time}] ${author}: ${body}`).join(' ')],
  ];
}

function factsOf({ cycle, scripts }: PreflightSide, isOneTask: boolean): Fact[] {
  const normalise = createNormaliser({ task: cycle.task ?? undefined, pullRequests: cycle.pullRequests });
  const facts: Fact[] = [
    { path: 'decision', about: 'decision', value: cycle.decision ?? '', gist: cycle.decision ?? '' },
  ];
  for (const { name, kind, status, text, items } of scripts) {
    // A log calls a script by its file's name, and a transcript by its kind.
    const script = kind === 'custom' ? name : kind;
    facts.push({ path: script, about: name, value: status ?? 'unknown', gist: `${status}` });
    if (kind === 'custom' || status === 'error')
      facts.push({
        path: `${script} text`,
        parent: script,
        about: `${name} · output`,
        value: text,
        gist: normalise(text),
      });
    for (const item of items) {
      const path = `${script} ${normalise(item.key)}`;
      const about = `${name} · ${item.key}`;
      const value = `${item.bucket} [${item.status}]`;
      facts.push({ path, parent: script, about, value, gist: value });
      for (const [field, told] of factsOfItem(item)) {
        // Between two tickets a time always differs. On one ticket, it shows whether the last cycle moved it.
        const gist = field === 'last_addressed' && isOneTask ? told : normalise(told);
        facts.push({ path: `${path} ${field}`, parent: path, about: `${about} · ${field}`, value: told, gist });
      }
    }
  }
  return facts.filter(({ value }) => value);
}

/** Compares what is already redacted, in the order of the bad cycle's payload. */
export function comparePreflight(good: PreflightSide, bad: PreflightSide): PreflightDifference[] {
  const [goodFacts, badFacts] = [good, bad].map(
    (side) => new Map(factsOf(side, good.cycle.task === bad.cycle.task).map((fact) => [fact.path, fact])),
  ) as [Map<string, Fact>, Map<string, Fact>];
  const shown = (fact: Fact | undefined): string | null => (fact ? shorten(oneLine(fact.value), SUMMARY_LENGTH) : null);
  return [...new Map([...badFacts, ...goodFacts, ...badFacts])].flatMap(([path, { parent, about }]) => {
    const [ours, theirs] = [goodFacts.get(path), badFacts.get(path)];
    const isOrphan = parent !== undefined && !(goodFacts.has(parent) && badFacts.has(parent));
    return isOrphan || ours?.gist === theirs?.gist ? [] : { about, good: shown(ours), bad: shown(theirs) };
  });
}
