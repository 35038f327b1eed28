// npm run bench -- [FOLDER] [--only GROUP] [--scale 0.1] [--seconds 6]. Needs GNU time, jq and zstd.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { groupsOf } from './cases.js';
import { buildCorpus } from './corpus.js';
import { startDashboard } from './dashboard.js';
import { measure } from './measure.js';
import { installPeers } from './peers.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true }, scale: { type: 'string' }, seconds: { type: 'string' } },
});
const scale = Number(values.scale ?? 1);
// npm runs a script in the project's root, whatever folder it was called from.
const folder = positionals[0] && resolve(process.env.INIT_CWD ?? '.', positionals[0]);

const peers = installPeers(resolve('bench/.work/peers'));
const input = await buildCorpus(resolve('bench/.work/corpus'), folder, scale);
execFileSync('zstd', ['-q', input.medium]);
Object.assign(input, { zstd: `${input.medium}.zst`, dashboard: await startDashboard(500 * scale) });

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}, scale ${scale}`);
for (const [group, commands] of Object.entries(groupsOf(input, peers))) {
  if (values.only && !values.only.includes(group)) continue;
  const results = await measure(commands, Number(values.seconds ?? 6));
  console.log(`\n| ${group} | Seconds | Ratio | Peak MB | Runs |\n|---|--:|--:|--:|--:|`);
  for (const { name, seconds, megabytes, runs } of results) {
    const cells = [name, seconds.toPrecision(3), (seconds / results[0].seconds).toFixed(2), megabytes.toFixed(), runs];
    console.log(`| ${cells.join(' | ')} |`);
  }
}
