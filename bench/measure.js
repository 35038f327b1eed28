import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const PEAK = /^peak (\d+)$/m;

/** One run's wall time, and its peak memory as GNU time gives it. Output is written, and thrown away. */
async function runOnce(command) {
  const started = performance.now();
  const child = spawn('time', ['-f', 'peak %M', 'sh', '-c', command], { stdio: ['ignore', 'ignore', 'pipe'] });
  const [errors, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  if (code !== 0) throw new Error(`${command}\n${errors.slice(-1000)}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: (PEAK.exec(errors)[1] * 1024) / 1e6 };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the commands in turn, so that a slow spell of the machine hits all of them. Each gets `budget` seconds. */
export async function measure(commands, budget) {
  const runs = Object.entries(commands).map(([name, command]) => ({ name, command, samples: [], spent: 0 }));
  for (let round = 0; round < 31; round++) {
    for (const run of runs.filter(({ spent }) => spent < budget)) {
      const sample = await runOnce(run.command);
      run.samples.push(sample);
      run.spent += sample.seconds;
    }
  }
  return runs.map(({ name, samples }) => ({
    name,
    runs: samples.length,
    seconds: median(samples.map(({ seconds }) => seconds)),
    megabytes: Math.max(...samples.map(({ megabytes }) => megabytes)),
  }));
}
