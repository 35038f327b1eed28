// Compiling is almost half of a small run, so the build leaves V8's bytecode beside the bundle.
import { createRequire } from 'node:module';

const bundle = new URL('../dist/cli.js', import.meta.url);
const require = createRequire(bundle);
// An `import` of these would load all their lazy parts.
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

/** Bytecode fits only the Node that made it. Any other compiles the bundle as usual. */
export const bytecode = new URL(`cli-${process.version}-${process.platform}-${process.arch}.bytecode`, bundle);

export function launch() {
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const script = new Script(readFileSync(bundle, 'utf8'), { filename: 'cycle-inspect/dist/cli.js', cachedData });
  script.runInThisContext()(require, bundle.href, (name) => import(name));
  return script;
}
