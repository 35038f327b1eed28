import { wordsToLookUp } from '../redact/known-values.ts';
import { createRedactor } from '../redact/redactor.ts';
import { oneLine, printable, shorten } from '../util/printable.ts';
import type { Analysis } from './analysis.ts';

/** The one step that all printed text passes through: it is masked first, and made safe and shortened afterwards. */
export interface Screen {
  /** Keeps its lines. */
  text(text: string): string;
  line(text: string, length?: number): string;
  path(path: string): string;
}

/** Texts that will be printed, by the name of the source that they come from. `all` stands for any of its texts. */
export type Quoted = Map<string, string[] | 'all'>;

/** A path must still lead to its file. Only Claude Code's `projects` folder holds home folders written with dashes. */
const ONLY_LOOKS_LIKE_HOME = /(?<=-)(?=(?:Users|home)-)(?<!projects[/\\]+[\w-]{1,12})/;

/** Learns which of the quoted words their sources show to be secret, and returns a screen that masks those too. */
export async function createScreen({ sources, settings, redact, pool }: Analysis, quoted: Quoted): Promise<Screen> {
  const redactor = createRedactor(settings.redaction);
  if (redact) {
    const items = sources.flatMap((source) => {
      const texts = quoted.get(source.name) ?? [];
      const words = texts === 'all' ? undefined : wordsToLookUp(texts);
      return words?.length === 0 ? [] : { source, words };
    });
    redactor.learn((await pool.run('lookUp', items)).flat());
  }
  const mask = (text: string): string => (redact ? redactor.mask(text) : text);

  return {
    text: (text) => printable(mask(text)),
    line: (text, length = Infinity) => shorten(oneLine(mask(text)), length),
    path: (path) => printable(path.split(ONLY_LOOKS_LIKE_HOME).map(mask).join('')).replaceAll('\n', ' '),
  };
}
