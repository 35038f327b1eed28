import type { Screen } from '../pipeline/screen.ts';
import type { Focus } from './focus.ts';

/** Past this much text, looking up its words is slower than reading the sources for every secret. */
const MOST_LOOKED_UP = 2 ** 21;

/** As in `redact`, a secret that one member of a ZIP shows is masked in all of them. */
function sourcesToAsk({ cycle, sources, across, problems }: Focus): string[] {
  const cited = across.flatMap(({ evidence }) => evidence.flatMap((mark) => mark?.source ?? []));
  const names = new Set([...cycle.sources, ...cited, ...problems.map(({ source }) => source)]);
  const archives = new Set(sources.flatMap(({ name, member }) => (member && names.has(name) ? member.archive : [])));
  return sources.flatMap(({ name, member }) =>
    names.has(name) || (member && archives.has(member.archive)) ? name : [],
  );
}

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
