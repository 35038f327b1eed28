// Builds made-up sessions and reads them. `producers.js` adds the records of runners and other agents.
import { read } from './producers.js';

export * from './producers.js';
export * from './support/payload.js';
export * from './support/session.js';
export * from './support/steps.js';

/** The one cycle of some records. */
export const cycleOf = async (records, settings) => (await read(records, settings)).cycles[0];

/** Every warning and error, in order, as `rule` or `rule/cause`. */
export async function verdict(records, settings) {
  const { findings } = await read(records, settings);
  return findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ rule, cause }) => (cause ? `${rule}/${cause}` : rule));
}

/** The first line whose record holds `text`. */
export const lineOf = (records, text) =>
  records.findIndex((record) => JSON.stringify(record).includes(JSON.stringify(text).slice(1, -1))) + 1;
