import { wordsToLookUp } from '../redact/known-values.ts';
import { createRedactor } from '../redact/redactor.ts';
import { fromBytes, toBytes } from '../redact/source/json-line.ts';
import { createRewriter } from '../redact/source/rewriter.ts';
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

/** A path must still lead to its file. Only Claude Code's `projects` folder holds home folders written with dashes. */
const ONLY_LOOKS_LIKE_HOME = /(?<=-)(?=(?:Users|home)-)(?<!projects[/\\]+[\w-]{1,12})/;

/** Learns which of the quoted words their sources show to be secret, and returns a screen that masks those too. */
export async function createScreen({ sources, settings, redact, pool }: Analysis, quoted: Quoted): Promise<Screen> {
  const redactor = createRedactor(settings.redaction);
  const readWhole = new Set<string>();

  async function learn(texts: Quoted): Promise<void> {
    if (!redact) return;
    const wordsOf = new Map(
      [...new Set(texts.values())].map((each) => [each, each === 'all' ? undefined : wordsToLookUp(each)]),
    );
    const items = sources.flatMap((source) => {
      const own = texts.get(source.name);
      const words = own && wordsOf.get(own);
      return !own || words?.length === 0 || readWhole.has(source.name) ? [] : { source, words };
    });
    redactor.learn((await pool.run('lookUp', items)).flat());
    for (const { source, words } of items) if (!words) readWhole.add(source.name);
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
  const mask = (text: string): string => (redact ? redactor.mask(text) : text);

  return {
    text: (text) => printable(mask(text)),
    line: (text, length = Infinity) => shorten(oneLine(mask(text)), length),
    path: (path) => printable(path.split(ONLY_LOOKS_LIKE_HOME).map(mask).join('')).replaceAll('\n', ' '),
    record,
    learn,
  };
}
