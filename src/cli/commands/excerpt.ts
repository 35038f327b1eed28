import type { Command } from 'commander';
import type { ExcerptOptions } from '../../views/excerpt/excerpt.ts';
import type { ExcerptFormat } from '../../views/excerpt/render.ts';
import { type Flags, lineRange, wholeNumber } from '../flags.ts';
import { chooseFormat } from '../format.ts';
import { runView, withView } from '../view.ts';

type ExcerptFlags = Flags &
  Pick<ExcerptOptions, 'around' | 'lines' | 'results' | 'propose' | 'regression'> & { maxChars?: number };

const FORMATS: ExcerptFormat[] = ['markdown', 'json'];

const EXAMPLES = `
  cycle-inspect excerpt cycle-1126.jsonl | gh issue create -t "False start" -F -
  cycle-inspect excerpt transcripts.zip --cycle 1126 --regression
  cycle-inspect excerpt cycle-1066.jsonl --around failure --no-results`;

async function run(inputs: string[], flags: ExcerptFlags): Promise<void> {
  const format = chooseFormat(flags, FORMATS);
  const { excerptOf } = await import('../../views/excerpt/excerpt.ts');
  const { renderExcerpt } = await import('../../views/excerpt/render.ts');
  await runView(inputs, flags, excerptOf, (excerpt) => renderExcerpt(excerpt, format, flags));
}

export function addExcerpt(program: Command): void {
  const command = program
    .command('excerpt')
    .summary('a bug report in Markdown, safe to paste')
    .description(
      'A bug report in Markdown: the decision observed and expected, the first divergent event, a proposed change and the lines around it. It is redacted, and leaves other tickets out.',
    )
    .argument('[input...]', "a transcript, a ZIP, the runner's records, or - for a pipe")
    .optionsGroup('Excerpt:')
    .option(
      '--around <where>',
      'quote around a line, or a boundary: preflight, decision, working, toolCall, failure, externalFailure, finalUpdate',
    )
    .option('--lines <from-to>', 'quote these lines of the file', lineRange)
    .option('--no-results', 'leave out what tools returned')
    .option('--propose <text>', 'the change to propose; default: the usual one for the finding')
    .option('--regression', 'add the record for a change of behaviour, with its fixture')
    .option('--max-chars <number>', 'default: 65536, which fits a GitHub issue', wholeNumber);
  withView(command, FORMATS, EXAMPLES).action(run);
}
