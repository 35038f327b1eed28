import { groupBy } from '../util/group.ts';
import { count, dollars, number } from '../util/words.ts';
import { joined } from './figures.ts';
import { findingName, shortId } from './phrases.ts';
import type { CycleReport, Evidence, Finding, Report } from './report.ts';
import { isFault } from './standing.ts';

/** Like findings, told by one of them. */
export interface Headline {
  finding: Finding;
  /** The others across cycles. Those of single cycles are with their cycles. */
  others: Finding[];
  cycles: string[];
  wastedUsd: number;
}

export const headlineOf = (finding: Finding): Headline => ({
  finding,
  others: [],
  cycles: finding.cycles ?? [],
  wastedUsd: finding.wastedUsd ?? 0,
});

/** Returns a function that makes a finding's lines findable: by cycle where that is one file, and else by file. */
export function createLocator({ cycles }: Report): (finding: Finding, own?: CycleReport) => Finding {
  const tellers = groupBy(
    cycles.flatMap(({ sources }) => sources),
    (source) => source,
  );
  const byId = new Map(cycles.map((cycle) => [cycle.id, cycle]));
  const locate = (evidence: Evidence, own?: CycleReport): Evidence => {
    const holder = own ?? byId.get(evidence.cycle ?? '');
    if (!holder) return evidence;
    const source = evidence.source ?? holder.source;
    const isItsFile = source === holder.source && tellers.get(source)?.length === 1;
    return { ...evidence, source, cycle: isItsFile ? holder.id : undefined };
  };
  return (finding, own) => ({ ...finding, evidence: finding.evidence.map((each) => locate(each, own)) });
}

/** The costliest first. */
export function headlinesOf(report: Report): Headline[] {
  const located = createLocator(report);
  const across = report.findings.filter(isFault).map((finding) => ({ finding, own: undefined }));
  const single = report.cycles.flatMap((own) => own.findings.filter(isFault).map((finding) => ({ finding, own })));
  const headlines = [across, single].flatMap((all: { finding: Finding; own?: CycleReport }[]) =>
    [...groupBy(all, ({ finding }) => findingName(finding)).values()].map((like): Headline => {
      const { finding, own } = like.find((each) => each.finding.severity === 'error') ?? (like[0] as (typeof all)[0]);
      const cycles = [...new Set(like.flatMap((each) => each.own?.id ?? each.finding.cycles ?? []))];
      const others = own ? [] : like.flatMap((each) => (each.finding === finding ? [] : located(each.finding)));
      const whose = own && cycles.length > 1 ? `In ${shortId(own.id)}: ` : '';
      return {
        finding: { ...located(finding, own), message: whose + finding.message },
        others,
        cycles,
        wastedUsd: like.reduce((sum, each) => sum + (each.finding.wastedUsd ?? 0), 0),
      };
    }),
  );
  const cents = ({ wastedUsd }: Headline): number => Math.round(wastedUsd * 100);
  const isError = ({ finding }: Headline): number => Number(finding.severity === 'error');
  return headlines.sort((a, b) => cents(b) - cents(a) || isError(b) - isError(a));
}

/** `1126, 1129 and 2 more` */
export function someCycles(ids: string[], most: number): string {
  if (ids.length === most + 1) return ids.map(shortId).join(', ');
  const more = ids.length > most ? ` and ${number(ids.length - most)} more` : '';
  return ids.slice(0, most).map(shortId).join(', ') + more;
}

/** `cycles 1126, 1129 and 2 more · $0.78 wasted` */
export const headlineScope = ({ cycles, others, wastedUsd }: Headline): string =>
  joined(
    wastedUsd && `${dollars(wastedUsd)} wasted`,
    others.length && `found ${count(others.length + 1, 'time')}`,
    `${cycles.length === 1 ? 'cycle' : 'cycles'} ${someCycles(cycles, 3)}`,
  );
