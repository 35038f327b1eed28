// Bundles the source: one file loads much faster than a hundred, and start-up is most of a small run.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const withTypes = process.argv.includes('--types');
if (withTypes) rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', worker: 'src/pipeline/worker.ts' },
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
});

if (withTypes) execSync('tsc', { stdio: 'inherit' });
