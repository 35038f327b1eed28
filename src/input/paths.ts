import { type BigIntStats, createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { devNull, homedir } from 'node:os';
import { basename, join, resolve, sep } from 'node:path';
import { InputError } from '../util/errors.ts';
import { attempt, byName, type Search } from './search.ts';
import { type Candidate, hasZipName, REASONS, reasonToSkip, reasonToSkipPath } from './select.ts';
import type { Source } from './source.ts';
import { type Archive, addZip } from './zip/add.ts';
import { isZip } from './zip/list.ts';

export function showPath(path: string): string {
  const home = homedir();
  return home.length > 1 && `${path}${sep}`.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}

/** Equal for every name and link of one file. */
export const fileIdentity = (stats: BigIntStats): string => `${stats.dev}:${stats.ino}`;

function asArchive(path: string, stats: BigIntStats): Archive {
  const size = Number(stats.size);
  return { name: showPath(path), size, location: { kind: 'file', path: resolve(path), length: size } };
}

/** Input that can be read only once. */
export async function addPipe(search: Search, name: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const kept = { name, ...(await search.spool.keep(chunks)) };
  if (isZip(kept.location)) await addZip(search, kept);
  else search.sources.push({ ...kept, named: true });
}

/** How the search came to a path: `path` is the part of it below the input. */
type Route = Omit<Candidate, 'name'> & { named: boolean };

async function addFolder(search: Search, folder: string, below: string): Promise<void> {
  const names = readdirSync(folder).sort(byName);
  for (const name of names) {
    const path = join(folder, name);
    const reason = reasonToSkip(name, (sibling) => names.includes(sibling));
    if (reason) search.passedOver.set(showPath(path), reason);
    else
      await attempt(search, showPath(path), () =>
        addPath(search, path, { path: below + name, picked: false, named: false }),
      );
  }
}

async function addPath(search: Search, path: string, { named, ...route }: Route): Promise<void> {
  const stats = statSync(path, { bigint: true });
  const file = asArchive(path, stats);
  // A pipe or a device in a folder would keep the search waiting.
  const isReadable = stats.isFile() || stats.isDirectory() || named;
  if (!isReadable) return void search.passedOver.set(file.name, REASONS.notRecords);
  const reason = stats.isDirectory() ? undefined : search.select({ name: file.name, ...route });
  if (reason) return void search.passedOver.set(file.name, reason);

  const identity = fileIdentity(stats);
  if (search.seen.has(identity)) {
    const earlier = search.seen.get(identity);
    if (earlier && named) earlier.named = true;
    return;
  }
  search.seen.set(identity, undefined);
  if (stats.isDirectory()) return addFolder(search, path, named ? '' : `${route.path}/`);
  if (stats.isFIFO()) return addPipe(search, file.name, createReadStream(path));
  if (!stats.isFile() && path !== devNull) throw new InputError('this is a device or a socket, not a file');
  if ((named || hasZipName(path)) && isZip(file.location)) return addZip(search, file);
  const source: Source = { ...file, named };
  search.seen.set(identity, source);
  search.sources.push(source);
}

async function addGlob(search: Search, pattern: string): Promise<void> {
  const [{ glob }, { default: picomatch }] = await Promise.all([import('tinyglobby'), import('picomatch')]);
  const { base, glob: rest } = picomatch.scan(pattern.replaceAll(sep, '/'), { unescape: true });
  const folder = base || '.';
  const options = { cwd: folder, dot: true, onlyFiles: false, expandDirectories: false };
  const matches = rest ? await glob(rest, options) : [];
  if (matches.length === 0)
    throw new InputError(/[*?]/.test(pattern) ? 'no file matches this pattern' : 'no such file or folder');
  for (const match of matches.map((each) => each.replace(/\/$/, '')).sort(byName)) {
    const path = join(folder, match);
    const reason = reasonToSkipPath(match, (each) => existsSync(join(folder, each)));
    const route = { path: match, picked: !rest.endsWith('*'), named: false };
    if (reason) search.passedOver.set(showPath(path), reason);
    else await attempt(search, showPath(path), () => addPath(search, path, route));
  }
}

/** A file, a folder, a named pipe, `a.zip!member` or a glob. A name that exists is never taken for a pattern. */
export async function addLocal(search: Search, input: string): Promise<void> {
  const path = input.startsWith('~/') ? homedir() + input.slice(1) : input;
  if (!existsSync(path)) {
    const cut = path.toLowerCase().indexOf('.zip!') + '.zip'.length;
    const zip = path.slice(0, cut);
    if (hasZipName(zip)) return addZip(search, asArchive(zip, statSync(zip, { bigint: true })), path.slice(cut + 1));
    if (/[*?[{(]/.test(path)) return addGlob(search, path);
  }
  return addPath(search, path, { path: basename(path), picked: true, named: true });
}
