const LEVELS = '▁▂▃▄▅▆▇█';
const EIGHTHS = ' ▏▎▍▌▋▊▉';

/** One character a value, or the mean of several where there are more than `width`. Only nothing is at the floor. */
export function sparkline(values: (number | null)[], width: number, leastTop: number): string {
  const length = Math.min(values.length, width);
  const edge = (at: number): number => Math.round((at * values.length) / length);
  const points = Array.from({ length }, (_, at) => {
    const known = values.slice(edge(at), edge(at + 1)).filter((value) => value !== null);
    return known.length ? known.reduce((sum, value) => sum + value) / known.length : null;
  });
  const top = Math.max(leastTop, ...points.map((point) => point ?? 0));
  return points.map((point) => (point === null ? '·' : LEVELS[Math.ceil((point / top) * 7)])).join('');
}

/** A share from 0 to 1. */
export function bar(share: number, width: number): string {
  const eighths = Math.ceil(share * width * 8);
  return ('█'.repeat(eighths >> 3) + EIGHTHS[eighths % 8]).trimEnd();
}
