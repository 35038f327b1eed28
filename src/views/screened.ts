import type { Screen } from '../pipeline/screen.ts';
import type { Focus } from './focus.ts';

/** Past this much text, looking up its words is slower than reading the sources for every secret. */
const MOST_LOOKED_UP = 2 ** 21;

const sourcesToAsk = ({ cycle, across, problems }: Focus): string[] => [
  ...cycle.sources,
  ...across.flatMap(({ evidence }) => evidence.flatMap((mark) => mark?.source ?? [])),
  ...problems.map(({ source }) => source),
];

/** The texts that `show` would print, found by giving it a screen that only listens. */
function textsOf(show: (screen: Screen) => unknown): string[] {
  const texts: string[] = [];
  function hear(text: string): string {
    texts.push(text);
    return '';
  }
  function record<Value extends object>(value: Value): Value {
    JSON.stringify(value, (_, each) => (typeof each === 'string' ? hear(each) : each));
    return value;
  }
  show({ text: hear, line: hear, path: String, record, learn: async () => {} });
  return texts;
}

/** Teaches the screen which words of the texts are secret; with `all`, every secret of the cycles' sources. */
export const lookUp = (focuses: Focus[], screen: Screen, texts: string[] | 'all'): Promise<void> =>
  screen.learn(new Map(focuses.flatMap(sourcesToAsk).map((name) => [name, texts])));

/** Runs `show` once the screen knows which words of its texts are secret. `show` runs twice, so it must be pure. */
export async function screened<Shown>(
  focuses: Focus[],
  screen: Screen,
  show: (screen: Screen) => Shown,
): Promise<Shown> {
  const texts = textsOf(show);
  await lookUp(focuses, screen, texts.reduce((sum, text) => sum + text.length, 0) > MOST_LOOKED_UP ? 'all' : texts);
  return show(screen);
}
