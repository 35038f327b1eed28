import { describeProblem, describeUnknown } from '../report/figures.ts';
import type { Gaps } from '../report/report.ts';
import { count, number } from '../util/words.ts';

const MOST_PROBLEMS = 10;
const BAR_WIDTH = 24;
/** A run that ends sooner than this shows no bar at all. */
const PATIENCE_MS = 300;

let shownAt = 0;

/** Writes a line to standard error. It must have been redacted. */
export function tell(message: string): void {
  process.stderr.write(`cycle-inspect: ${message}\n`);
}

export function showProgress(done: number, total: number): void {
  const now = process.uptime() * 1000;
  if (done === total) {
    if (shownAt) process.stderr.write('\r\u001b[K');
    shownAt = 0;
  } else if (now > PATIENCE_MS && now - shownAt > 80 && process.stderr.isTTY) {
    shownAt = now;
    const bar = '█'.repeat(Math.floor((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    process.stderr.write(`\r${bar} ${number(done)} of ${count(total, 'file')}`);
  }
}

/** Says what could not be read, and sets exit code 2 if that was a whole input. */
export function tellGaps({ problems, complete, unknownRecords, notes }: Gaps): void {
  const worstFirst = problems.toSorted((a, b) => Number(a.line !== null) - Number(b.line !== null));
  for (const problem of worstFirst.slice(0, MOST_PROBLEMS)) tell(describeProblem(problem));
  if (problems.length > MOST_PROBLEMS)
    tell(`${count(problems.length - MOST_PROBLEMS, 'more problem')}; --json lists all`);

  const unknown = describeUnknown(unknownRecords);
  if (unknown) tell(unknown);
  for (const note of notes) tell(note);
  if (!complete) process.exitCode = 2;
}
