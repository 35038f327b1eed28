import { withPartsAmong, wordsToLookUp } from '../redact/known-values.ts';
import { createRedactor } from '../redact/redactor.ts';
import { fromBytes, toBytes } from '../redact/source/json-line.ts';
import { createRewriter } from '../redact/source/rewriter.ts';
import { groupBy } from '../util/group.ts';
import { memoizeByText } from '../util/memoize.ts';
import { oneLine, printable, shorten } from '../util/printable.ts';
import type { Analysis } from './analysis.ts';

/** The one step that all printed text passes through: it is masked first, and made safe and shortened afterwards. */
export interface Screen {
  /** Keeps its lines. */
  text(text: string): string;
  line(text: string, length?: number): string;
  path(path: string): string;
  /** A record with its strings masked as `redact` would, by their keys and neighbours too. They are not yet safe to print. */
  record<Value extends object>(value: Value): Value;
  /** Looks up more texts that are about to be printed. */
  learn(quoted: Quoted): Promise<void>;
}

/** Texts that will be printed, by the name of the source that they come from. `all` stands for any of its texts. */
export type Quoted = Map<string, string[] | 'all'>;

const NO_TEXTS: string[] = [];

/** A path must still lead to its file. Only Claude Code's `projects` folder holds home folders written with dashes. */
const ONLY_LOOKS_LIKE_HOME = /(?<=-)(?=(?:Users|home)-)(?<!projects[/\\]+[\w-]{1,12})/;

/** Learns which of the quoted words their sources show to be secret, and returns a screen that masks those too. */
export async function createScreen({ sources, settings, redact, pool }: Analysis, quoted: Quoted): Promise<Screen> {
  const redactor = createRedactor(settings.redaction);
  // A batch repeats the same few names and messages thousands of times.
  let masked = memoizeByText(redactor.mask);
  const readWhole = new Set<string>();

  async function learn(texts: Quoted): Promise<void> {
    if (!redact) return;
    // As in `redact`, a secret that one member of a ZIP shows is masked in all of them.
    const asked = [...groupBy(sources, ({ name, member }) => member?.archive ?? name).values()].flatMap((group) => {
      const own = [...new Set(group.map(({ name }) => texts.get(name) ?? NO_TEXTS))];
      const words = own.includes('all') ? undefined : wordsToLookUp(own.flat());
      const unread = group.filter(({ name }) => !readWhole.has(name));
      return words?.length === 0 ? [] : { words, items: unread.map((source) => ({ source, words })) };
    });
    const found = await pool.run(
      'lookUp',
      asked.flatMap(({ items }) => items),
    );
    masked = memoizeByText(redactor.mask);
    let next = 0;
    for (const { words, items } of asked) {
      const values = found.slice(next, next + items.length).flat();
      next += items.length;
      redactor.learn(withPartsAmong(words ?? [], values));
      for (const { source } of words ? [] : items) readWhole.add(source.name);
    }
  }

  function record<Value extends object>(value: Value): Value {
    if (!redact) return value;
    let masked = '';
    const rewriter = createRewriter(redactor.maskAfter, (bytes) => (masked += bytes));
    rewriter.line(`${toBytes(JSON.stringify(value))}\n`);
    rewriter.end();
    return JSON.parse(fromBytes(masked));
  }

  await learn(quoted);
  const mask = (text: string): string => (redact ? masked(text) : text);

  return {
    text: (text) => printable(mask(text)),
    line: (text, length = Infinity) => shorten(oneLine(mask(text)), length),
    path: (path) => printable(path.split(ONLY_LOOKS_LIKE_HOME).map(mask).join('')).replaceAll('\n', ' '),
    record,
    learn,
  };
}
