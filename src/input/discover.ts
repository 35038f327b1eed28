import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Problem } from '../util/errors.ts';
import type { Source } from './source.ts';

export interface DiscoverOptions {
  include?: string[];
  exclude?: string[];
  /** What `-` reads. */
  stdin?: AsyncIterable<Uint8Array>;
  /** Sent to a dashboard's own origin, and nowhere else. */
  headers?: Record<string, string>;
}

export interface Discovery {
  sources: Source[];
  problems: Problem[];
  notes: string[];
  /** Names of the files and ZIP members (`a.zip!member`) that were found and not taken. */
  passedOver: string[];
}

/** Turns what the user named into sources, in a fixed order and each once. */
export async function discover(inputs: string[], options: DiscoverOptions = {}): Promise<Discovery> {
  const found: Discovery = { sources: [], problems: [], notes: [], passedOver: [] };
  function add(path: string, named: boolean): void {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) found.problems.push({ source: path, line: null, message: 'no such file or folder' });
    else if (stats.isDirectory()) for (const name of readdirSync(path).sort()) add(join(path, name), false);
    else found.sources.push({ name: path, size: stats.size, named, location: { kind: 'file', path } });
  }
  for (const input of new Set(inputs)) {
    if (input === '-' && options.stdin) {
      const bytes = await buffer(options.stdin);
      found.sources.push({ name: 'stdin', size: bytes.length, named: true, location: { kind: 'memory', bytes } });
    } else add(input, true);
  }
  return found;
}
