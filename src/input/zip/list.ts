import type { Entry, ZipFile } from 'yauzl';
import { InputError } from '../../util/errors.ts';
import { INFLATES_ABSURDLY, inflationLimit, LIMITS, megabytes } from '../limits.ts';
import type { Member, Store } from '../source.ts';
import { type OpenStore, openStore } from '../store.ts';

/** A file in a ZIP: where its data lies, or why it cannot be read. */
export type Listed = { path: string } & ({ member: Member } | { fault: string });

const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED = 'it is encrypted: unpack the ZIP with its password first';

export function isZip(store: Store): boolean {
  const head = Buffer.alloc(4);
  const opened = openStore(store);
  try {
    opened.read(head, 0);
  } finally {
    opened.close();
  }
  return ['PK\x03\x04', 'PK\x05\x06'].includes(head.toString('latin1'));
}

function faultOf(entry: Entry): string | undefined {
  if (entry.isEncrypted()) return ENCRYPTED;
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    return `it is packed by ZIP method ${entry.compressionMethod}, and only stored and deflated members are read`;
  }
  return entry.uncompressedSize > inflationLimit(entry.compressedSize) ? INFLATES_ABSURDLY : undefined;
}

async function locate(zip: ZipFile, entry: Entry, archive: Store): Promise<{ member: Member } | { fault: string }> {
  const fault = faultOf(entry);
  if (fault) return { fault };
  const header = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).catch(() => undefined);
  if (!header) return { fault: 'its header in the ZIP is damaged' };
  return {
    member: {
      kind: 'member',
      archive,
      start: header.fileDataStart,
      length: entry.compressedSize,
      deflated: entry.compressionMethod === DEFLATED,
      unpackedLength: entry.uncompressedSize,
      crc: entry.crc32,
    },
  };
}

async function listEntries(opened: OpenStore, archive: Store, size: number): Promise<Listed[]> {
  const { default: yauzl } = await import('yauzl');
  // Synchronous reads: a trip to the thread pool for each header takes most of a listing's time.
  class Reader extends yauzl.RandomAccessReader {
    override read(
      buffer: Buffer,
      offset: number,
      length: number,
      position: number,
      done: (error: null, read: number) => void,
    ): void {
      done(null, opened.read(buffer.subarray(offset, offset + length), position));
    }
  }
  // Nothing is unpacked to disk, so a name that would be unsafe there need not stop the listing.
  const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(), size, options);
  if (zip.entryCount > LIMITS.members)
    throw new InputError(`the ZIP has over ${LIMITS.members} members, which is the limit`);

  const listed: Listed[] = [];
  for await (const entry of zip.eachEntry()) {
    // macOS writes UTF-8 names without the flag that says so.
    const flags = entry.generalPurposeBitFlag | (entry.versionMadeBy >> 8 === 3 ? 0x800 : 0);
    const path = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
    if (!path.endsWith('/')) listed.push({ path, ...(await locate(zip, entry, archive)) });
  }
  return listed;
}

function checkWhole(listed: Listed[], size: number): void {
  if (listed.length > 0 && listed.every((each) => 'fault' in each && each.fault === ENCRYPTED))
    throw new InputError(ENCRYPTED);
  const members = listed.flatMap((each) => ('member' in each ? each.member : []));
  const stored = members.reduce((sum, member) => sum + member.length, 0);
  const unpacked = members.reduce((sum, member) => sum + member.unpackedLength, 0);
  if (stored > size) throw new InputError('members of the ZIP overlap, so it inflates past what it holds');
  if (unpacked > inflationLimit(size)) throw new InputError(INFLATES_ABSURDLY);
  if (unpacked > LIMITS.archiveBytes)
    throw new InputError(`the ZIP unpacks to over ${megabytes(LIMITS.archiveBytes)}, which is the limit`);
}

/** The files of a ZIP, from its directory alone. Throws InputError if the whole archive cannot be read. */
export async function listZip(archive: Store, size: number): Promise<Listed[]> {
  const opened = openStore(archive);
  try {
    const listed = await listEntries(opened, archive, size);
    checkWhole(listed, size);
    return listed;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message } = error as Error;
    if (message.includes('encryption')) throw new InputError(ENCRYPTED);
    if (message.includes('truncated'))
      throw new InputError('the ZIP is cut off: its directory is missing, so download it again');
    throw new InputError(`the ZIP is damaged: ${message}`);
  } finally {
    opened.close();
  }
}
