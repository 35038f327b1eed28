import { existsSync } from 'node:fs';
import type { Source } from '../input/source.ts';
import type { Finding, Gaps } from '../report/report.ts';
import type { Flags } from './flags.ts';
import { tellGaps } from './messages.ts';
import { configPathOf } from './options.ts';
import { type Chunks, writeOutput } from './output.ts';

interface Result {
  /** Left out where nothing could be read. */
  output?: Chunks;
  sources?: Source[];
  gaps?: Gaps;
  /** Those that `--fail-on` is about. */
  findings?: Finding[];
}

/** Input that is no file may have been redirected from one, which is then standard input. */
function fileOf({ location }: Source): string | 0 {
  const store = location.kind === 'member' ? location.archive : location;
  return store.kind === 'file' ? store.path : 0;
}

/** How every command ends: it writes its output, says what was not read, and sets the exit code. */
export async function deliver({ output, sources = [], gaps, findings = [] }: Result, flags: Flags): Promise<void> {
  // An input that could not be read is no source, and is kept all the same.
  const named = [...(flags.named ?? []), configPathOf(flags) ?? ''].filter(existsSync);
  if (output) await writeOutput(output, { path: flags.output, inputs: [...sources.map(fileOf), ...named] });
  if (gaps) tellGaps(gaps);
  const { failOn } = flags;
  if (failOn && findings.some(({ severity }) => severity === 'error' || severity === failOn)) process.exitCode ||= 1;
}
