// Writes docs/rules.md from the rules' own texts.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

// The page shows the default thresholds, whatever this shell is configured with.
const options = { env: { ...process.env, CYCLE_INSPECT_CONFIG: '' }, stdio: ['ignore', 'pipe', 'inherit'] };

execFileSync(process.execPath, ['scripts/build.js'], options);
writeFileSync(
  'docs/rules.md',
  execFileSync(process.execPath, ['bin/cycle-inspect.js', 'rules', '--format', 'markdown'], options),
);
