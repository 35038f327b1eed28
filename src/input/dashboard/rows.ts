import { InputError } from '../../util/errors.ts';
import { asId, asNumber, asObject, isObject, type JsonObject, parseJson } from '../../util/json.ts';
import { LIMITS } from '../limits.ts';

const PAGE_SIZE = 100;
const STALE_PAGES = 5;

export type GetPath = (path: string, query?: Record<string, string>) => Promise<Buffer>;

/**
 * Every row that matches, each once, by its id. Pages are newest first, so rows that arrive meanwhile
 * push old ones onto the next page: a row can come twice, but none is missed.
 */
export async function* listRows(
  get: GetPath,
  query: Record<string, string>,
): AsyncGenerator<[id: string, row: JsonObject]> {
  const seen = new Set<string>();
  for (let offset = 0, stale = 0; ; ) {
    const body = await get('cycle-runs', { ...query, limit: String(PAGE_SIZE), offset: String(offset) });
    const { items, total } = asObject(parseJson(body.toString()));
    if (!Array.isArray(items)) throw new InputError('the answer is not a page of cycle runs');
    const before = seen.size;
    for (const row of items.filter(isObject)) {
      const id = asId(row.id);
      if (!id || !/^\d+$/.test(id)) throw new InputError('the answer holds a cycle run without a number');
      if (!seen.has(id)) yield [id, row];
      seen.add(id);
    }
    offset += items.length;
    if (items.length === 0 || offset >= (asNumber(total) ?? Number.POSITIVE_INFINITY)) return;
    stale = seen.size > before ? 0 : stale + 1;
    if (stale === STALE_PAGES) throw new InputError('the dashboard keeps answering with the same rows');
    if (seen.size > LIMITS.members)
      throw new InputError(
        `the dashboard has over ${LIMITS.members} rows, which is the limit: name a task or an instance`,
      );
  }
}
