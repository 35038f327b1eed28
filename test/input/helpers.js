import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import yazl from 'yazl';
import { readChunks } from '../../src/input/chunks.ts';
import { streamRecords } from '../../src/input/records.ts';
import { drain } from '../../src/util/drain.ts';

export function sourceOf(content, name = 'input') {
  const bytes = Buffer.from(content);
  return { name, size: bytes.length, named: true, location: { kind: 'memory', bytes } };
}

/** A folder of files that is removed after the test. */
export function folderOf(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'input-test-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function zipOf(files, options = {}) {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path, options);
  zip.end({ forceZip64Format: options.forceZip64Format });
  return buffer(zip.outputStream);
}

/** A zstd frame of raw blocks, each under 128 kB. */
export function zstdOf(...blocks) {
  const framed = blocks.map((block, index) => {
    const header = Buffer.alloc(3);
    header.writeUIntLE((Buffer.byteLength(block) << 3) | Number(index === blocks.length - 1), 0, 3);
    return Buffer.concat([header, Buffer.from(block)]);
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 7 << 3]), ...framed]);
}

export async function textOf(source) {
  const chunks = [];
  for await (const chunk of readChunks(source)) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks).toString();
}

/** What streamRecords hands over, as `[line, item]` pairs. */
export async function itemsOf(content) {
  const found = { records: [], texts: [], problems: [] };
  await drain(
    streamRecords(content.location ? content : sourceOf(content), {
      record: (value, line) => found.records.push([line, value]),
      text: (text, line) => found.texts.push([line, text]),
      problem: (line, message) => found.problems.push([line, message]),
    }),
  );
  return found;
}
