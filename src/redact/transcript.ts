import type { Settings } from '../config/settings.ts';
import { readChunks } from '../input/chunks.ts';
import { splitLines } from '../input/lines.ts';
import type { Source } from '../input/source.ts';
import type { Spool } from '../input/spool.ts';
import { readCycles } from '../pipeline/read-cycles.ts';
import { withoutOtherTickets } from '../preflight/other-tickets.ts';
import { payloadStart } from '../preflight/prompt.ts';
import { ticketsOf } from '../preflight/triggers.ts';
import type { Redactor } from './redactor.ts';
import type { NeedleSearch } from './source/needles.ts';
import { rewrite } from './source/passes.ts';
import type { Edit } from './source/rewriter.ts';
import { textOnly } from './text-only.ts';

// A source is redacted in two readings. The first masks what each text shows by itself, and keeps the result as a draft.
// The second masks the values that the first one learned, in those few records of the draft that hold them.

export interface Draft {
  source: Source;
  /** Set if it has a preflight payload: the tickets whose blocks stay. */
  ownTickets?: string[];
}

export async function writeDraft(source: Source, redactor: Redactor, spool: Spool, settings: Settings): Promise<Draft> {
  let hasPayload = false;
  const kept = await spool.keep(
    rewrite(textOnly(readChunks(source)), (text, context, isJsonString) => {
      hasPayload ||= isJsonString && payloadStart(text) >= 0;
      return redactor.maskAfter(text, context);
    }),
  );
  const draft = { name: source.name, named: true, ...kept };
  if (!hasPayload) return { source: draft };
  // From the draft, since a user's own term may have masked a ticket's key.
  const { cycles } = await readCycles(draft, settings);
  return { source: draft, ownTickets: cycles.length > 0 ? cycles.flatMap(ticketsOf) : undefined };
}

async function holdsAny(source: Source, search: NeedleSearch): Promise<boolean> {
  let found = false;
  const lines = splitLines((bytes, start, end) => {
    found ||= search(bytes, start, end) !== -1;
  });
  for await (const chunk of readChunks(source)) {
    lines.push(chunk);
    if (found) return true;
  }
  lines.end();
  return found;
}

/** The finished redaction. `search` finds the values that the redactor has learned, and the payload. */
export async function* finishDraft(
  { source, ownTickets }: Draft,
  redactor: Redactor,
  search: NeedleSearch,
): AsyncGenerator<Buffer> {
  const edit: Edit = (text, context, isJsonString) =>
    redactor.maskAfter(isJsonString && ownTickets ? withoutOtherTickets(text, ownTickets) : text, context);
  if (await holdsAny(source, search)) yield* rewrite(readChunks(source), edit, search);
  else for await (const chunk of readChunks(source)) yield Buffer.from(chunk);
}
