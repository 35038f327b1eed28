// Builds, after installing the tools for that if they are missing. Its own output goes to standard error.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

// Given a git URL, npm hands --global down to the clone. It then installs no tools there, and by default links
// the command to that clone, which it goes on to delete.
const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global: global, npm_config_install_links: copies } = process.env;
if (gitUrl && global === 'true' && copies !== 'true') {
  console.error('To install cycle-inspect globally from a git URL, add --install-links.');
  process.exit(1);
}

if (!existsSync('node_modules/esbuild')) run('npm ci --include=dev --ignore-scripts --global=false --prefix .');
run(['node scripts/build.js', ...process.argv.slice(2)].join(' '));
