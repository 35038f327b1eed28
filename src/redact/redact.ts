import type { Settings } from '../config/settings.ts';
import type { Source } from '../input/source.ts';
import { describeError } from '../input/system-error.ts';
import { InputError, type Problem } from '../util/errors.ts';
import { count } from '../util/words.ts';
import { type ArchiveMember, writeZip } from './archive.ts';
import { createRedactor, type Redactor } from './redactor.ts';
import { prepare } from './transcript.ts';

/** One file, or the members of one ZIP, ready to be written. */
export interface Redaction {
  /** The redacted bytes. They can be read once. */
  chunks: AsyncIterable<Buffer>;
  isZip: boolean;
  /** The members that could not be read, and are left out. */
  problems: Problem[];
  /** Knows the input's secrets. Its counts are whole once `chunks` is read. */
  redactor: Redactor;
}

/** Redacts the sources that one input gave. A secret that one member of a ZIP shows is masked in all of them. */
export async function redactSources(sources: Source[], settings: Settings): Promise<Redaction> {
  const redactor = createRedactor(settings.redaction);
  const [first] = sources;
  if (first && sources.length === 1 && (first.named || !first.member)) {
    const chunks = await prepare(first, redactor, settings).catch((error) => {
      throw new InputError(`${first.name}: ${describeError(error)}`);
    });
    return { chunks, isZip: false, problems: [], redactor };
  }
  if (!first || sources.some(({ member }) => !member)) {
    throw new InputError(`redact takes one file or one ZIP, and this input holds ${count(sources.length, 'file')}`);
  }

  const members: ArchiveMember[] = [];
  const problems: Problem[] = [];
  for (const source of sources) {
    const { archive = '', path = '' } = source.member ?? {};
    // A ZIP inside the ZIP becomes a folder.
    const folder = /!(.*)\.zip$/i.exec(archive)?.[1] ?? '';
    try {
      members.push({ path: `${folder}/${path}`, chunks: await prepare(source, redactor, settings) });
    } catch (error) {
      problems.push({ source: source.name, line: null, message: describeError(error) });
    }
  }
  const chunks = writeZip(members.map((member) => ({ ...member, path: redactor.mask(member.path) })));
  return { chunks, isZip: true, problems, redactor };
}
