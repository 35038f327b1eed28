// Bundles the source: one file loads much faster than a hundred, and start-up is most of a small run.
import { execFileSync, execSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const WARM_UP = 'fixtures/demo/cycle-2042-idle-2026-06-01T09-10-00.jsonl';

/** commander asks for child_process at once, and would use it only for commands that are other programs. */
const lazyChildProcess = {
  name: 'lazy-child-process',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/, namespace: 'file' }, ({ path }) => ({ path, namespace: 'lazy' }));
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, name) => require('${path}')[name] });`,
    }));
  },
};

const common = {
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

/** The command, as the one function that bin/launch.js calls. */
async function buildCommand() {
  const { outputFiles } = await build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    format: 'cjs',
    write: false,
    // Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    alias: { commander: './node_modules/commander/index.js' },
    define: { 'import.meta.url': 'bundleUrl' },
    plugins: [lazyChildProcess],
  });
  // A script that comes from bytecode cannot use `import()` itself.
  const body = outputFiles[0].text.replace(/\bimport\(\s*"/g, 'importModule("');
  const notice = `/* This file includes commander.\n\n${readFileSync('node_modules/commander/LICENSE')}*/`;
  // V8 would take stale bytecode for any source of the same length.
  for (const name of readdirSync('dist')) if (name.endsWith('.bytecode')) rmSync(`dist/${name}`);
  writeFileSync('dist/cli.js', `(function (require, bundleUrl, importModule) {${body}})\n${notice}`);
  execFileSync(process.execPath, ['scripts/save-bytecode.js', WARM_UP], {
    env: { ...process.env, CYCLE_INSPECT_CONFIG: '' },
  });
}

const withTypes = process.argv.includes('--types');
if (withTypes) rmSync('dist', { recursive: true, force: true });
await build({ ...common, format: 'esm', entryPoints: { index: 'src/index.ts', worker: 'src/pipeline/worker.ts' } });
await buildCommand();
if (withTypes) execSync('tsc', { stdio: 'inherit' });
