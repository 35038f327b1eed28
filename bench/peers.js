// The programs that cycle-inspect is timed against, each as a command line.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PINNED = ['ccusage@20.0.24', 'secretlint@12.0.0', '@secretlint/secretlint-rule-preset-recommend@12.0.0'];

const BARE_READ = `
  const fs = require("fs"), chunk = Buffer.allocUnsafe(1 << 20), root = process.argv[1];
  const files = fs.statSync(root).isFile() ? [root] : fs.readdirSync(root, { recursive: true }).map((name) => root + "/" + name);
  for (const file of files.filter((path) => fs.statSync(path).isFile())) {
    const fd = fs.openSync(file);
    for (let length; (length = fs.readSync(fd, chunk)); )
      for (let at = 0, part = chunk.subarray(0, length); (at = part.indexOf(10, at) + 1); );
    fs.closeSync(fd);
  }`;

/** The three commands of Řehoř's debugging guide. `fromjson?` lets jq go on past a damaged line. */
const JQ_FILTERS = [
  'select(.type == "queue-operation" and .operation == "enqueue") | .content',
  '.. | objects | select(has("text") and (.text | type == "string")) | .text',
  'select(.type == "status" or .type == "assistant" or .type == "tool")',
];

export function installPeers(folder) {
  const modules = join(folder, 'node_modules');
  if (!existsSync(modules)) execFileSync('npm', ['install', '--prefix', folder, ...PINNED], { stdio: [0, 2, 2] });
  // The Rust program itself, without the Node script that would start it.
  const ccusage = join(modules, `@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`);
  chmodSync(ccusage, 0o755);
  const rules = JSON.stringify({ rules: [{ id: '@secretlint/secretlint-rule-preset-recommend' }] });
  return {
    ccusage: (projects) => `CLAUDE_CONFIG_DIR='${dirname(projects)}' '${ccusage}' claude daily --offline --json`,
    bareRead: (path) => `node -e '${BARE_READ}' '${path}'`,
    jq: (path) =>
      JQ_FILTERS.map((filter) => `find '${path}' -type f -exec jq -rR 'fromjson? | ${filter}' {} +`).join(' && '),
    // It exits with 1 when it has masked something.
    secretlint: (path) =>
      `cd '${folder}' && { node_modules/.bin/secretlint --secretlintrcJSON '${rules}' --format mask-result --stdinFileName input.txt < '${path}' || [ $? = 1 ]; }`,
  };
}
