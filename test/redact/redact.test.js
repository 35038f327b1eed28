import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ZipFile } from 'yazl';
import { inspect, redact, timeline } from '../../src/index.ts';
import { readChunks } from '../../src/input/chunks.ts';
import { discover } from '../../src/input/discover.ts';
import { lookAlikes, privateSamples } from './samples.js';
import { base64, generator, jsonl, redactText, shows } from './support.js';

const r = generator(3);
const secret = `${r(9)}4${r(10)}`;
const redactRecord = async (record) => JSON.parse(await redactText(jsonl([record])));

describe('places', () => {
  const PLACES = {
    'a string': (text) => JSON.stringify({ content: text }),
    'a key': (text) => JSON.stringify({ files: { [text]: 1 } }),
    'a list': (text) => JSON.stringify({ content: ['first', text] }),
    'a torn line': (text) => JSON.stringify({ content: `${text}\nand more` }).slice(0, -6),
    'a line torn at its start': (text) => JSON.stringify({ content: `start\n${text}` }).slice(5),
    'glued records': (text) => `{"a":1}${JSON.stringify({ content: text })}`,
    'a prefixed record': (text) => `2026-08-03T18:40:00.000Z ${JSON.stringify({ content: text })}`,
    'pretty-printed JSON': (text) => JSON.stringify([{ content: text }], null, 2),
    'plain text': (text) => text,
  };

  test.each(Object.entries(PLACES))('every sample is masked in %s', async (_, place) => {
    for (const { text, secret, marked } of privateSamples(r)) {
      const content = `${place(text)}\n`;
      const redacted = await redactText(content);
      expect(shows(redacted, secret), `${marked} gave ${redacted}`).toBe(false);
      expect(redacted.split('\n')).toHaveLength(content.split('\n').length);
      expect(await redactText(redacted)).toBe(redacted);
    }
  });

  test.each([
    [{ password: 'swordfish' }],
    [{ password: 73915824 }],
    [{ headers: { Authorization: `Bearer ${secret}` } }],
    [{ headers: { cookie: `a=1; sid=${secret}` } }],
    [{ headers: [['X-Api-Key', secret]] }],
    [{ env: [{ name: 'DB_PASSWORD', value: secret }] }],
    [{ env: [{ value: secret, name: 'DB_PASSWORD' }] }],
    [{ element: 'Password field', ref: 'e12', text: 'swordfish' }],
    [{ value: 'swordfish', timeout: 5, selector: 'input[name="password"]' }],
    [{ fields: [{ name: 'Confirm password box', type: 'textbox', value: secret }] }],
    [{ api_keys: [secret] }],
    [{ command: ['tool', '--token', secret] }],
    [{ command: ['mysql', '-u', 'root', `-p${secret}`] }],
    [{ kind: 'Secret', stringData: { first: secret } }],
    [{ data: { first: base64(secret) }, kind: 'Secret' }],
    [{ lines: [`+-----BEGIN ${'PRIVATE'} KEY-----`, `+${r(64)}`, `+${secret}`] }],
  ])('structure shows a secret: %#', async (input) => {
    for (const indent of [0, 2]) {
      const redacted = await redactText(JSON.stringify(input, null, indent));
      expect(JSON.stringify(JSON.parse(redacted))).toMatch(/\[[\w-]+:1\]/);
      for (const value of [secret, base64(secret), 'swordfish', '73915824']) expect(redacted).not.toContain(value);
    }
  });

  test('a label names no value of another object', async () => {
    const input = [{ label: 'Password', required: true }, { text: secret }, { label: 'Password' }];
    for (const content of [0, 2].map((indent) => JSON.stringify(input, null, indent)))
      expect(await redactText(content)).toBe(content);
  });

  test('a token split over the chunks of a log is masked in both', async () => {
    const token = `ghp_${r(36)}`;
    const chunks = [
      { stream: 'stdout', chunk: `got ${token.slice(0, 18)}` },
      { stream: 'stderr', chunk: 'warning\n' },
      { stream: 'stdout', chunk: `${token.slice(18)} back\n` },
    ];
    const redacted = await redactText(jsonl(chunks));
    expect(shows(redacted, token)).toBe(false);
    expect(redacted).toContain('"warning\\n"');
  });
});

test('a secret is masked before and after its label', async () => {
  const redacted = await redactText(jsonl([{ a: `used ${secret}` }, { b: `TOKEN=${secret}` }, { c: base64(secret) }]));
  expect(redacted).toBe(jsonl([{ a: 'used [token:1]' }, { b: 'TOKEN=[token:1]' }, { c: '[token:1]' }]));
});

test('a secret is masked whole where a part of it looks like an address', async () => {
  const tail = `${r(5)}4${r(6)}`;
  const password = `Xy7@ab.cd!${tail}`;
  expect(await redactText(jsonl([{ a: `used ${password}` }, { b: `PASSWORD=${password}` }]))).not.toContain(tail);
});

test('what needs no mask keeps its bytes', async () => {
  const rest = '{"big": 12345678901234567890, "e":1.0E3,"s":"\\u00e9\\/é😀",';
  const content = Buffer.concat([Buffer.from(`${rest}"to":"ann@acme.com"}\r\n\r\ncaf`), Buffer.from([0xe9])]);
  const { chunks } = await redact('-', { stdin: [content] });
  expect((await buffer(chunks)).toString('latin1')).toBe(
    content.toString('latin1').replace('ann@acme.com', '[email:1]'),
  );
});

test('images and signatures are dropped, and ids stay', async () => {
  const sessionId = [8, 4, 4, 4, 12].map((length) => r(length, 'hex')).join('-');
  const content = (signature, data) => [
    { type: 'thinking', signature },
    { type: 'image', source: { type: 'base64', data } },
  ];
  expect(
    await redactRecord({ sessionId, content: content(r(200, 'base64'), r(400, 'base64')), text: `TOKEN=${sessionId}` }),
  ).toEqual({
    sessionId,
    content: content('[signature:1]', '[image:1]'),
    text: 'TOKEN=[token:1]',
  });
});

describe('what is not text', () => {
  const utf16 = Buffer.from(`TOKEN=${secret}\r\n`, 'utf16le');
  const log = Buffer.from('an ordinary line\n'.repeat(100_000));
  const tar = Buffer.alloc(1024);
  tar.write('notes.txt');
  tar.write('ustar', 257);

  test.each([
    ['a picture', [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0xff, 1])], 'a binary file'],
    ['UTF-16 with no byte order mark', [utf16], 'UTF-16 without'],
    ['a tar', [tar], 'a tar archive'],
    ['a compressed tar', [gzipSync(tar)], 'a tar archive'],
    ['an xz file', [Buffer.from('\xfd7zXZ\0\0\x04', 'latin1')], 'a kind that is not read'],
    ['a log with compressed data late in it', [log, gzipSync(secret)], 'a part of it'],
    ['a log with UTF-16 late in it', [log, utf16], 'a part of it'],
  ])('%s is refused', (_, parts, cause) =>
    expect(redactText(Buffer.concat(parts))).rejects.toThrow(new RegExp(`^stdin: it is not text.*${cause}`)),
  );

  test.each([
    ["a tool's binary output in JSON", Buffer.from(jsonl([{ content: gzipSync(log).toString() }]))],
    ['the NULs of a crash, inside a character', Buffer.from(`{"a":"caf\xc3${'\0'.repeat(4096)}\n`, 'latin1')],
    ['a legacy encoding with colours', Buffer.from('\x1b[1m\xcf\xf0\xe8\xe2\xe5\xf2\x07\n', 'latin1')],
  ])('%s is redacted', async (_, bytes) => {
    const last = jsonl([{ text: `TOKEN=${secret}` }]);
    expect(await redactText(Buffer.concat([bytes, Buffer.from(last)]))).toContain('TOKEN=[token:1]');
  });

  test('UTF-16 in a JSON string is read, for its labels and for known values', async () => {
    const wide = (text) => Buffer.from(text, 'utf16le').toString();
    const redacted = await redactText(jsonl([{ a: wide(`used ${secret}\r\n`) }, { b: utf16.toString() }]));
    expect(redacted.replaceAll('\\u0000', '')).toBe(jsonl([{ a: 'used [token:1]\r\n' }, { b: 'TOKEN=[token:1]\r\n' }]));
  });
});

test('a ZIP gives a ZIP, with names redacted and with nothing that was not read', async () => {
  const zip = new ZipFile();
  zip.addBuffer(gzipSync(jsonl([{ text: `used ${secret}` }])), 'projects/-Users-ann-shop/a.jsonl.gz');
  zip.addBuffer(Buffer.from(`TOKEN=${secret}\n`), 'notes.md');
  zip.addBuffer(Buffer.from([0xff, 0xd8, 0, 0, 0xff, 1]), 'shot.jpg');
  zip.end();
  const { chunks, leftOut, counts } = await redact('-', { stdin: zip.outputStream });
  const { sources } = await discover(['-'], { stdin: [await buffer(chunks)], include: ['**'] });
  const members = {};
  for (const source of sources) members[source.member.path] = (await buffer(readChunks(source))).toString();
  expect(members).toEqual({
    'projects/-Users-[user-1]-shop/a.jsonl': jsonl([{ text: 'used [token:1]' }]),
    'notes.md': 'TOKEN=[token:1]\n',
  });
  expect(leftOut).toEqual(['stdin!shot.jpg']);
  expect(counts()).toEqual({ token: 1, user: 1 });
});

test("a dashboard's page is refused with the URL to give", async () => {
  const rows = JSON.stringify({ items: [{ id: 7 }], total: 1 });
  const server = createServer((_, response) => response.end(rows));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  await expect(redact(`${origin}/#/cycles?cycle=7`)).rejects.toThrow('/api/cycle-runs/7/transcript');
  expect((await redact(`${origin}/api/cycle-runs/7/transcript`)).sources).toHaveLength(1);
});

function transcript(prompt, steps) {
  const records = [
    { type: 'user', message: { role: 'user', content: prompt } },
    ...steps.flatMap(({ command, name = 'Bash', input = { command }, output, failed }, at) => {
      const call = { type: 'tool_use', id: `toolu_${at}`, name, input };
      const result = { type: 'tool_result', tool_use_id: call.id, content: output, is_error: failed };
      const usage = { input_tokens: 10, output_tokens: at };
      return [
        { type: 'assistant', message: { id: `msg_${at}`, role: 'assistant', content: [call], usage } },
        { type: 'user', message: { role: 'user', content: [result] } },
      ];
    }),
  ];
  const stamp = (at) => ({
    sessionId: 's',
    uuid: `u${at}`,
    cwd: '/home/ann/app',
    timestamp: new Date(1.78e12 + at * 1000),
  });
  return jsonl(records.map((record, at) => ({ ...record, ...stamp(at) })));
}

test.each([
  [{ element: 'Password field', ref: 'e12', text: 'swordfish' }],
  [{ value: 'swordfish', selector: 'input[name="password"]' }],
])('a password typed into a browser is in no report: %#', async (input) => {
  const content = transcript('Sign in.', [{ name: 'mcp__browser__type', input, output: 'Timed out', failed: true }]);
  for (const view of [(options) => inspect(['-'], options), (options) => timeline(['-'], options)]) {
    const shown = JSON.stringify(await view({ stdin: [Buffer.from(content)] }));
    expect(shown).toContain('[password:1]');
    expect(shown).not.toContain('swordfish');
  }
});

test("other tickets' blocks of the payload are left out", async () => {
  const block = (key, title) =>
    `${key} [pr_open] shop\n  title: ${title}\n  PR shop#1${key.at(-1)} (github) state=OPEN [ci_fail:e2e]\n`;
  const prompt = `## Pre-flight Data\n\nUse this.\n\n## GH PR Status (2 PRs checked)\n\n### CI FAILING (2)\n${block('SHOP-1', 'Fix the cart')}\n${block('SHOP-2', 'Unannounced plan')}`;
  const redacted = await redactText(transcript(prompt, [{ command: 'gh pr checks 11', output: 'ok', failed: false }]));
  expect(redacted).toContain('Fix the cart');
  expect(redacted).not.toContain('Unannounced plan');
  expect(await redactText(redacted)).toBe(redacted);
});

describe('properties', () => {
  const text = fc.constantFrom(...privateSamples(r).map((sample) => sample.text), ...lookAlikes(r));

  test('redacting again changes nothing, and JSON stays JSON', async () => {
    const glue = fc.constantFrom(' ', '\n', ', ', '; ', '"', "'", '\t', ' && ');
    const mixed = fc.array(fc.tuple(text, glue), { maxLength: 4 }).map((parts) => parts.flat().join(''));
    const records = fc.array(fc.record({ text: mixed, other: fc.jsonValue({ maxDepth: 2 }) }), { maxLength: 4 });
    const property = fc.asyncProperty(records, async (each) => {
      const redacted = await redactText(jsonl(each));
      expect(
        redacted
          .split('\n')
          .slice(0, -1)
          .map((line) => Object.keys(JSON.parse(line))),
      ).toEqual(each.map(Object.keys));
      expect(await redactText(redacted)).toBe(redacted);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('a redacted transcript gives the same boundaries, counts and findings', async () => {
    async function diagnose(content) {
      const [{ boundaries, toolCalls, usage, findings }] = (await inspect(['-'], { stdin: [Buffer.from(content)] }))
        .cycles;
      return {
        boundaries: Object.values(boundaries).map((boundary) => boundary?.line),
        findings: findings.map(({ rule, cause, evidence }) => [rule, cause, evidence.map(({ line }) => line)]),
        toolCalls,
        usage,
      };
    }
    // A password with a bare & in it is two commands to a shell, and one once masked.
    const command = text.filter((each) => !/PASSWORD=[^\s']*&/.test(each));
    const step = fc.record({ command, output: text, failed: fc.boolean() });
    const steps = fc.array(fc.tuple(step, fc.integer({ min: 1, max: 4 })), { maxLength: 4 });
    const property = fc.asyncProperty(steps, async (each) => {
      const content = transcript(
        'Deploy it.',
        each.flatMap(([one, times]) => Array(times).fill(one)),
      );
      expect(await diagnose(await redactText(content))).toEqual(await diagnose(content));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
