// Builds, after installing the tools for that if they are missing. Its own output goes to standard error.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

// When npm installs from a git URL with --global, it hands that setting down and leaves the clone without its tools.
if (!existsSync('node_modules/esbuild')) run('npm ci --include=dev --ignore-scripts --global=false --prefix .');
run(['node scripts/build.js', ...process.argv.slice(2)].join(' '));
