// Bundles the source: one file loads much faster than a hundred, and start-up is most of a small run.
import { execSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

/** Node loads all of a built-in module's lazy parts for an `import`, and none for a `require`. */
const requireBuiltIns = {
  name: 'require-built-ins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path, namespace }) =>
      namespace === 'built-in' ? { path, external: true } : { path, namespace: 'built-in' },
    );
    onLoad({ filter: /./, namespace: 'built-in' }, ({ path }) => ({
      // commander asks for this one at once, and would use it only for commands that are other programs.
      contents:
        path === 'node:child_process'
          ? `module.exports = new Proxy({}, { get: (_, name) => require('${path}')[name] });`
          : `module.exports = require('${path}');`,
    }));
  },
};

const withTypes = process.argv.includes('--types');
if (withTypes) rmSync('dist', { recursive: true, force: true });

const common = {
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

await Promise.all([
  build({ ...common, entryPoints: { index: 'src/index.ts', worker: 'src/pipeline/worker.ts' } }),
  build({
    ...common,
    entryPoints: { cli: 'src/cli/main.ts' },
    // Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    alias: { commander: './node_modules/commander/index.js' },
    plugins: [requireBuiltIns],
    banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
    footer: { js: `/* This file includes commander.\n\n${readFileSync('node_modules/commander/LICENSE')}*/` },
  }),
]);

if (withTypes) execSync('tsc', { stdio: 'inherit' });
