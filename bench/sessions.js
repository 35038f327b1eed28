// Made-up long sessions, for a benchmark that is given no folder. They read and edit this project's own source.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { bash, call, session } from '../test/support/session.js';

const numbered = (text) => text.replace(/^/gm, (_, at) => `${String(at).padStart(6)}→`);

/** Claude Code stores each result a second time, and a whole file beside each edit. */
const withCopy = ({ calls: [made] }, toolUseResult) => ({ calls: [{ ...made, more: { toolUseResult } }] });

function workOn(path, index) {
  const content = readFileSync(path, 'utf8').repeat(3);
  const file_path = `/home/bot/app/${path}`;
  const edit = { file_path, old_string: content.slice(0, 200), new_string: content.slice(200, 500) };
  const output = index % 9 ? `Tests: ${index} passed` : `FAIL ${path}\nTests: 1 failed, ${index} passed`;
  return [
    `Next is ${path}.`,
    withCopy(call('Read', { file_path }, numbered(content)), { type: 'text', file: { filePath: file_path, content } }),
    withCopy(call('Edit', edit, `The file ${file_path} has been updated.`), { ...edit, originalFile: content }),
    withCopy(bash(`npm test -- ${path} 2>&1 | tail -40`, output), { stdout: output, stderr: '' }),
  ];
}

/** The texts of sessions of 6 to 240 calls. */
export function madeUpSessions() {
  const paths = globSync('src/**/*.ts').sort();
  return [2, 5, 10, 20, 40, 80].map((files, index) => {
    const steps = paths.slice(index * 20, index * 20 + files).map(workOn);
    const sessionId = `0000000${index}-0000-4000-8000-000000000000`;
    const records = session(`Tidy part ${index}`, [steps, 'Done.'], { sessionId, entrypoint: 'cli' });
    return records.map((record) => `${JSON.stringify(record)}\n`).join('');
  });
}
