import { InputError } from '../../util/errors.ts';
import { readChunks } from '../chunks.ts';
import { LIMITS } from '../limits.ts';
import { attempt, type Search } from '../search.ts';
import { hasZipName, reasonToSkipPath } from '../select.ts';
import type { Source, Store } from '../source.ts';
import { listZip } from './list.ts';

export interface Archive {
  name: string;
  size: number;
  location: Store;
}

/** Adds the members of a ZIP in the archive's own order, or `only` the one that the user named. */
export async function addZip(search: Search, archive: Archive, only?: string, layer = 1): Promise<void> {
  const listed = await listZip(archive.location, archive.size);
  const paths = new Set(listed.map(({ path }) => path));
  if (only !== undefined && !paths.has(only)) throw new InputError('the ZIP has no such member');

  for (const entry of listed) {
    const { path } = entry;
    const named = path === only;
    if (only !== undefined && !named) continue;
    const name = `${archive.name}!${path}`;
    const reason = named
      ? undefined
      : (reasonToSkipPath(path, (each) => paths.has(each)) ?? search.select({ name, path, picked: false }));
    if (reason) {
      search.passedOver.set(name, reason);
      continue;
    }
    await attempt(search, name, async () => {
      if ('fault' in entry) throw new InputError(entry.fault);
      const location = entry.member;
      const source: Source = { name, size: location.length, named, member: { archive: archive.name, path }, location };
      if (!hasZipName(path)) search.sources.push(source);
      else if (layer === LIMITS.layers) throw new InputError(`ZIPs are nested more than ${layer} deep`);
      else await addZip(search, { name, ...(await search.spool.keep(readChunks(source))) }, undefined, layer + 1);
    });
  }
}
