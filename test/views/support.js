import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createWriteStream, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { afterAll } from 'vitest';
import { ZipFile } from 'yazl';
import { bash, cycle, failingCi, jsonl } from '../support.js';

export const BIN = resolve('bin/cycle-inspect.js');
export const DEMO = resolve('fixtures/demo');

const asText = (content) => (Array.isArray(content) ? jsonl(content) : content);

/** A folder for one test file's inputs, and the command run in it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'views-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  let made = 0;
  return {
    file(content, name = `cycle-${++made}.jsonl`) {
      writeFileSync(join(folder, name), asText(content));
      return join(folder, name);
    },
    async zip(members) {
      const path = join(folder, `transcripts-${++made}.zip`);
      const zip = new ZipFile();
      for (const [name, content] of Object.entries(members)) zip.addBuffer(Buffer.from(asText(content)), name);
      zip.end();
      await pipeline(zip.outputStream, createWriteStream(path));
      return path;
    },
    run(args, { input, env } = {}) {
      const options = {
        cwd: folder,
        input,
        env: { PATH: process.env.PATH, ...env },
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      };
      const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
      return { status, stdout, stderr };
    },
  };
}

/** A value that no pattern knows, so that only a label elsewhere shows it to be secret. */
export const secret = (seed) =>
  `k${createHash('sha256').update(seed).digest('base64url').replace(/[-_]/g, '').slice(0, 19)}7`;

export const falseStart = (options, payload = failingCi()) =>
  cycle(payload, [bash('gh pr checks 57', 'e2e\tfail', 1)], 'Already reported. NO_WORK_FOUND', options);

/** What a Markdown renderer would treat as prose: all but fenced blocks and code spans. Throws on an open fence. */
export function liveText(markdown) {
  let fence;
  const lines = markdown.split(/\r\n|\r|\n/).filter((line) => {
    const [, ticks, rest] = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)$/.exec(line) ?? [];
    const wasOpen = fence !== undefined;
    if (!wasOpen) fence = ticks;
    else if (ticks?.startsWith(fence) && !rest.trim()) fence = undefined;
    return !wasOpen && !ticks;
  });
  if (fence) throw new Error('a fence was left open');
  return lines.map((line) => line.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')).join('\n');
}
