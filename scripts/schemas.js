// Writes schemas/config.schema.json from the schema that checks a configuration. With --print, only prints it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { build } from 'esbuild';
import * as v from 'valibot';

// Node 20 cannot import TypeScript.
const outfile = 'node_modules/.cache/cycle-inspect/config-schema.mjs';
await build({
  entryPoints: ['src/config/schema.ts'],
  outfile,
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
});
const { configSchema } = await import(`../${outfile}`);

// JSON Schema cannot say that a pattern must compile.
const schema = toJsonSchema(configSchema(v), { ignoreActions: ['check'] });
const text = `${JSON.stringify({ $schema: schema.$schema, title: 'cycle-inspect configuration', ...schema }, null, 2)}\n`;

if (process.argv.includes('--print')) process.stdout.write(text);
else {
  mkdirSync('schemas', { recursive: true });
  writeFileSync('schemas/config.schema.json', text);
}
