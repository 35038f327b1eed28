import { Readable } from 'node:stream';

interface ArchiveMember {
  path: string;
  chunks: AsyncIterable<Buffer>;
}

/** A fixed date, so that the same input gives the same bytes. */
const WRITTEN = new Date(1980, 0, 1);

/** A name that unpacks inside its folder on any system, and says no more that the member is compressed. */
function portable(path: string): string {
  const steps = path.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step));
  return (
    steps
      .join('/')
      .replace(/[:<>"|?*\p{Cc}]/gu, '-')
      .replace(/(?:\.(?:gz|zstd?)){1,3}$/i, '') || 'member'
  );
}

function distinct(path: string, taken: Set<string>): string {
  let name = path;
  for (let copy = 2; taken.has(name); copy++) name = path.replace(/(?:\.\w{1,8})?$/, `-${copy}$&`);
  taken.add(name);
  return name;
}

/** A ZIP of the members. Each is read only when its turn comes. */
export async function* writeZip(members: ArchiveMember[]): AsyncGenerator<Buffer> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  const taken = new Set<string>();
  zip.on('error', fail);
  for (const { path, chunks } of members) {
    zip.addReadStreamLazy(distinct(portable(path), taken), { mtime: WRITTEN, mode: 0o100600 }, (give) =>
      give(null, Readable.from(chunks, { objectMode: false }).on('error', fail)),
    );
  }
  zip.end();
  yield* output;
}
