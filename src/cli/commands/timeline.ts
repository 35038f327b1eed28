import type { Command } from 'commander';
import type { TimelineFormat } from '../../views/timeline/render.ts';
import type { TimelineOptions } from '../../views/timeline/timeline.ts';
import { type Flags, lineRange, many } from '../flags.ts';
import { chooseFormat, lookOf } from '../format.ts';
import { runView, withView } from '../view.ts';

type TimelineFlags = Flags & Pick<TimelineOptions, 'kind' | 'tool' | 'grep' | 'lines' | 'full'>;

const FORMATS: TimelineFormat[] = ['text', 'json', 'ndjson', 'markdown'];

const EXAMPLES = `
  cycle-inspect timeline cycle-1126.jsonl
  cycle-inspect timeline cycle-1126.jsonl --kind failure,change
  cycle-inspect timeline cycle-1126.jsonl --lines 30-45 --full
  cycle-inspect timeline transcripts.zip bot.log --cycle 1126

Marks: ◀ a boundary, ✖ a failure, ⇒ what a call changed, ↳ a sub-agent.`;

/** Bytes are written at once, where short strings would wait for more. */
async function* asBytes(pieces: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) if (piece) yield Buffer.from(piece);
}

async function run(inputs: string[], flags: TimelineFlags): Promise<void> {
  const format = chooseFormat(flags, FORMATS);
  const { timelineOf } = await import('../../views/timeline/timeline.ts');
  const { renderTimelineStream } = await import('../../views/timeline/render.ts');
  await runView(inputs, flags, timelineOf, (timeline) =>
    asBytes(renderTimelineStream(timeline, format, lookOf(flags))),
  );
}

export function addTimeline(program: Command): void {
  const command = program
    .command('timeline')
    .summary('every event of a cycle, one a line')
    .description('Every event of a cycle, one a line, with its boundaries, its failures and what each call changed.')
    .argument('[input...]', "a transcript, a ZIP, the runner's records, or - for a pipe")
    .optionsGroup('Events:')
    .option(
      '--kind <kind>',
      'only these: preflight, prompt, harness, thinking, message, call, result, api-error, stop-blocked, interrupt, compaction, end, runner; or any failure, change or boundary',
      many,
    )
    .option('--tool <name>', 'only calls and results of tools whose name holds this', many)
    .option('--grep <text>', 'only events whose redacted text holds this, in any case')
    .option('--lines <from-to>', 'only these lines of the file', lineRange)
    .option('--full', 'whole texts');
  withView(command, FORMATS, EXAMPLES).action(run);
}
