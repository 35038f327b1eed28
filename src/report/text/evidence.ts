import { followQuotes, place, places } from '../phrases.ts';
import type { Evidence } from '../report.ts';
import { hang, type Look, widest } from './layout.ts';

/** Lines that repeat the one before are named together, and a long text is given once. */
export function evidenceLines(evidence: Evidence[], look: Look): string[] {
  const width = widest(evidence.map(place));
  const room = look.width - width - 6;
  const paint = look.paint.dim;
  return evidence.flatMap((each, at) => {
    const lead = `    ${place(each).padEnd(width)}  `;
    const first = evidence.find(({ text }) => text === each.text) as Evidence;
    if (evidence[at - 1]?.text === each.text) {
      if (evidence[at - 2]?.text === each.text) return [];
      const end = evidence.findIndex(({ text }, index) => index > at && text !== each.text);
      const further = evidence.slice(at + 1, end < 0 ? undefined : end);
      return hang(lead, `the same${further.length ? `, also on ${places(further)}` : ''}`, look, { paint });
    }
    return first !== each && each.text.length > room
      ? hang(lead, `the same as ${place(first)}`, look, { paint })
      : hang(lead, each.text, look, { most: 2 });
  });
}

/** Returns a function that prints the evidence of one finding after another, and no finding's lines twice. */
export function createQuoter(look: Look): (evidence: Evidence[]) => string[] {
  const isRepeat = followQuotes();
  return (evidence) =>
    isRepeat(evidence)
      ? hang('    ', `quoted above: ${places(evidence)}`, look, { paint: look.paint.dim })
      : evidenceLines(evidence, look);
}
