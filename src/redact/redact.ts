import type { Config } from '../config/settings.ts';
import { parseAddress } from '../input/dashboard/address.ts';
import { type DiscoverOptions, discover, isUrl } from '../input/discover.ts';
import type { Source } from '../input/source.ts';
import { createSpool } from '../input/spool.ts';
import { describeError } from '../input/system-error.ts';
import { InputError, type Problem } from '../util/errors.ts';
import { count } from '../util/words.ts';
import { writeZip } from './archive.ts';
import type { KnownValue } from './detector.ts';
import { collectValues } from './known-values.ts';
import { betweenPlaceholders } from './placeholders.ts';
import { createRedactor } from './redactor.ts';
import { searchFor } from './source/needles.ts';
import { NotText } from './text-only.ts';
import { type Draft, finishDraft, writeDraft } from './transcript.ts';
import { distinctiveWords } from './words.ts';

export interface RedactOptions extends DiscoverOptions {
  config?: Config;
}

/** One file or one ZIP, ready to be written. All names and messages in it are redacted. */
export interface Redaction {
  /** The redacted bytes. They can be read once, which frees what holds them. */
  chunks: AsyncIterable<Uint8Array>;
  isZip: boolean;
  /** What was read. */
  sources: Source[];
  /** Members of the ZIP that could not be read. They are not in the output. */
  problems: Problem[];
  /** Members of the ZIP that are not in the output because they are not text, or were passed over. */
  leftOut: string[];
  /** How many different values were masked, by kind. Whole once `chunks` is read. */
  counts(): Record<string, number>;
}

type Found = Pick<Redaction, 'sources' | 'problems' | 'leftOut'>;

/** A ZIP inside the ZIP becomes a folder. */
const pathInZip = ({ member }: Source): string =>
  `${/!(.*)\.zip$/i.exec(member?.archive ?? '')?.[1] ?? ''}/${member?.path}`;

/** Where a secret stood with no label, the draft may have masked a part that looks like a host. The rest must follow. */
function withRemainders(values: KnownValue[], config: Config): KnownValue[] {
  const { mask } = createRedactor(config.redaction);
  return values.flatMap(({ value, kind }) =>
    [...new Set([value, ...betweenPlaceholders(mask(value))])]
      .filter((part) => distinctiveWords(part).length > 0)
      .map((part) => ({ value: part, kind })),
  );
}

const isOneZip = (sources: Source[]): boolean => sources.every(({ member, named }) => member && !named);

function refuseSeveral(input: string, sources: Source[]): InputError {
  if (!isUrl(input)) {
    return new InputError(`redact takes one file or one ZIP, and this input holds ${count(sources.length, 'file')}`);
  }
  const path = `/api/cycle-runs/${parseAddress(input).cycle ?? 'N'}/transcript`;
  return new InputError(
    `redact takes one transcript, and this URL also gives the dashboard's rows: give its ${path} URL`,
  );
}

async function redactFound({ sources, problems, leftOut }: Found, config: Config): Promise<Redaction> {
  const isZip = isOneZip(sources);
  const collector = collectValues();
  const redactor = createRedactor(config.redaction, collector.add);
  const spool = createSpool();
  const drafts: { path: string; draft: Draft }[] = [];
  for (const source of sources) {
    try {
      drafts.push({ path: pathInZip(source), draft: await writeDraft(source, redactor, spool, config) });
    } catch (error) {
      if (isZip && error instanceof NotText) leftOut.push(source.name);
      else problems.push({ source: source.name, line: null, message: describeError(error) });
    }
  }
  if (drafts.length === 0) {
    spool.close();
    const [first] = problems;
    throw new InputError(redactor.mask(first ? `${first.source}: ${first.message}` : 'the ZIP holds no text'));
  }

  // A secret that one member of a ZIP shows is masked in all of them, and in their names.
  const values = withRemainders(collector.values(), config);
  redactor.learn(values);
  const words = values.flatMap(({ value }) => distinctiveWords(value));
  const search = searchFor(words, ['Pre-flight Data']);
  const members = drafts.map(({ path, draft }) => ({
    path: isZip ? redactor.mask(path) : path,
    chunks: finishDraft(draft, redactor, search),
  }));

  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield* isZip ? writeZip(members) : (members[0]?.chunks ?? []);
    } finally {
      spool.close();
    }
  }
  // What is only said about the input is not counted as masked in it.
  const aside = createRedactor(config.redaction);
  aside.learn(values);
  return {
    chunks: chunks(),
    isZip,
    sources,
    problems: problems.map((each) => ({ ...each, source: aside.mask(each.source), message: aside.mask(each.message) })),
    leftOut: leftOut.map(aside.mask),
    counts: redactor.counts,
  };
}

/** Redacts a transcript, any other text or a ZIP. Throws InputError if nothing of it can be read. */
export async function redact(input: string, options: RedactOptions = {}): Promise<Redaction> {
  const { sources, problems, passedOver, close } = await discover([input], {
    ...options,
    include: options.include ?? ['**'],
  });
  try {
    if (sources.length > 1 && !isOneZip(sources)) throw refuseSeveral(input, sources);
    return await redactFound({ sources, problems, leftOut: passedOver }, options.config ?? {});
  } finally {
    close();
  }
}
