// Lets `npm start` and `npm test` work in a fresh clone. Its own output goes to standard error.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const command = existsSync('node_modules/esbuild') ? 'node scripts/build.js' : 'npm ci --include=dev';
execSync(command, { stdio: ['ignore', 2, 2] });
