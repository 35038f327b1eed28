import type { Settings } from '../config/settings.ts';
import { readChunks } from '../input/chunks.ts';
import type { Source } from '../input/source.ts';
import { readCycles } from '../pipeline/read-cycles.ts';
import { withoutOtherTickets } from '../preflight/other-tickets.ts';
import { payloadStart } from '../preflight/prompt.ts';
import { ticketsOf } from '../preflight/triggers.ts';
import { InputError } from '../util/errors.ts';
import { collectValues } from './known-values.ts';
import type { Redactor } from './redactor.ts';
import { readTexts, rewrite } from './source/rewrite.ts';

const SAMPLE_BYTES = 8192;

/** Bytes that no detector can read must not pass as redacted. A run of NULs left by a crash is still text. */
async function refuseBinary(source: Source): Promise<void> {
  for await (const chunk of readChunks(source)) {
    const sample = chunk.toString('utf8', 0, SAMPLE_BYTES);
    const isBinary = sample.includes('\0') && /\ufffd.|(?:[^\0]\0){4}/s.test(sample);
    if (isBinary || sample.startsWith('%PDF-')) throw new InputError('it is not text, so it cannot be redacted');
    return;
  }
}

/**
 * The first reading of a source, which teaches the redactor its secrets. Gives the second reading: the source
 * redacted line for line, and without other tickets' blocks of the preflight payload.
 */
export async function prepare(source: Source, redactor: Redactor, settings: Settings): Promise<AsyncIterable<Buffer>> {
  await refuseBinary(source);
  const collector = collectValues(settings.redaction);
  let hasPayload = false;
  await readTexts(source, (text, context) => {
    collector.read(text, context);
    hasPayload ||= payloadStart(text) >= 0;
  });
  redactor.learn(collector.values());

  const cycles = hasPayload ? (await readCycles(source, settings)).cycles : [];
  const ownTickets = cycles.flatMap(ticketsOf);
  return rewrite(source, (text, context, isJsonString) =>
    redactor.maskAfter(isJsonString && cycles.length > 0 ? withoutOtherTickets(text, ownTickets) : text, context),
  );
}
