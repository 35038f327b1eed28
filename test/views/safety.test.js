import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as api from '../../src/index.ts';
import { bash, call, comment, cycle, failingCi, newTicket, prompt, session, times } from '../support.js';
import { falseStart, liveText, secret, workspace } from './support.js';

const { file, zip } = workspace();
const plain = file(cycle(newTicket(), []));

/** Every view of a cycle, in one format. */
async function everyView(inputs, format, options = {}) {
  const look = { width: 400 };
  const fit = (formats) => (formats.includes(format) ? format : formats[0]);
  const excerptOf = async (more) =>
    api.renderExcerpt(await api.excerpt(inputs, { ...options, ...more }), fit(['markdown', 'json']));
  return [
    await api.renderTimeline(await api.timeline(inputs, options), format, look),
    await api.renderTimeline(await api.timeline(inputs, { ...options, full: true }), format, look),
    await api.renderPreflight(await api.preflight(inputs, options), format, look),
    await excerptOf({ regression: true }),
    await excerptOf({ lines: { from: 1 } }),
    ...(options.cycle ? [] : [await api.renderDiff(await api.diff([plain, ...inputs], options), format, look)]),
  ];
}

describe('a secret', () => {
  const value = secret('one');
  const everywhere = cycle(
    `${failingCi({ title: `Use ${value}`, lastStep: value, comments: [comment('ci-bot', `Ran with ${value}`)] })}\n\nOwn script: ${value}`,
    [bash(`echo ${value}`, `${value} was refused`), call('mcp__notes__search', { query: value }, value)],
    `Saw ${value}. NO_WORK_FOUND`,
  );
  const label = { type: 'not-invented-yet', note: `export API_TOKEN=${value}` };

  test.each(['text', 'json', 'markdown'])('that only an unshown record labels is in no %s view', async (format) => {
    for (const text of await everyView([file([...everywhere, label])], format))
      expect(text).not.toContain(value.slice(0, 10));
  });

  test('is in every view where redaction is off, so those tests can fail', async () => {
    for (const text of await everyView([file([...everywhere, label])], 'json', { redact: false }))
      expect(text).toContain(value);
  });

  test('that another member of the ZIP labels is in no view', async () => {
    const other = session(`export API_TOKEN=${value}`, 'Set.', { sessionId: 'other' });
    const archive = await zip({ 'cycle-1.jsonl': everywhere, 'cycle-2.jsonl': other });
    for (const text of await everyView([archive], 'json', { cycle: ['1'] })) expect(text).not.toContain(value);
  });

  test("that only its place in a call's input shows is in no view", async () => {
    const step = call('mcp__cluster__set_env', { name: 'DB_PASSWORD', value: 'marmalade' }, 'ok');
    for (const text of await everyView([file(cycle(newTicket(), [step]))], 'json'))
      expect(text).not.toContain('marmalade');
  });

  test('is not cut in two by shortening', async () => {
    const steps = times(12, (at) => bash(`cat ${at}`, `${'x '.repeat(110 + at)}${value} ${' '.repeat(340)}${value}`));
    const { events } = await api.timeline([file([...session('Go.', steps), label])]);
    expect(JSON.stringify(events)).not.toContain(value.slice(0, 5));
  });

  test('is masked on a later page too', async () => {
    const steps = [times(1600, (at) => bash(`cat ${at}`, 'text')), bash('cat last', value)];
    const { events } = await api.timeline([file([...session('Go.', steps), label])]);
    expect(events.at(-1).text).toMatch(/^\[[\w-]+:1\]$/);
  });

  test('cannot be confirmed by a search, while its placeholder can be followed', async () => {
    const path = file([...everywhere, label]);
    expect((await api.timeline([path], { grep: value.slice(0, 8) })).events).toEqual([]);
    const [{ text }] = (await api.timeline([path], { grep: 'was refused' })).events;
    expect((await api.timeline([path], { grep: /:1\]/.exec(text)[0] })).events.length).toBeGreaterThan(3);
  });

  test('has one placeholder on both sides of a diff, and another secret has another', async () => {
    const side = (seed) => file(session('Go.', bash('env', `API_TOKEN=${value} API_SECRET=${secret(seed)}`)));
    const { good, bad } = (await api.diff([side('a'), side('b')])).rows[1];
    const [ours, theirs] = [good, bad].map(({ result }) => result.text.match(/\[.*?\]/g));
    expect([ours[0] === theirs[0], ours[1] === theirs[1]]).toEqual([true, false]);
  });

  test("in a script's broken output is not in the error", async () => {
    const failure = await api
      .preflight([file(`${value} failed\nAPI_TOKEN=${value}`, 'out.txt')])
      .catch((error) => error);
    expect(failure.message).toMatch(/breaks the protocol/);
    expect(failure.message).not.toContain(value);
  });
});

describe('transcript text stays text', () => {
  const PIECES = [
    '```',
    '````',
    '`',
    '~~~',
    '\n',
    '\r',
    ' ',
    '|',
    '\\',
    '@octocat',
    '#4711',
    '(GH-4711)',
    '<img src=x>',
    '[a](//b.example)',
    '\u001b[2J',
    '\u001b]0;t\u0007',
    '\u202e',
  ];
  const hostile = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
    .map((pieces) => pieces.join(''));
  const planted = (text) => {
    const word = text.replace(/\s/g, '') || 'x';
    const payload = failingCi({ key: `K${word}`, title: text, comments: [comment(`${word}-bot`, text)] });
    const steps = [bash(text, text), call(`mcp__x__get_${word}`, { [text]: text }, text), bash('make', text, 2)];
    return file(
      [
        ...falseStart({}, prompt(payload.split('scripts.\n\n')[1], text)).slice(0, 1),
        ...cycle('', steps, `${text} NO_WORK_FOUND`).slice(1),
      ],
      `${word.replace(/[/\\]/g, '').slice(0, 60)}.jsonl`,
    );
  };

  test('in Markdown', async () => {
    const holds = fc.asyncProperty(hostile, async (text) => {
      for (const markdown of await everyView([planted(text)], 'markdown'))
        expect(liveText(markdown)).not.toMatch(/@octocat|4711|<img|\]\(|`/);
    });
    await fc.assert(holds, { seed: 7, numRuns: 60 });
  });

  test('in a terminal', async () => {
    for (const text of await everyView([planted(PIECES.join(' '))], 'text'))
      expect(text).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
  });

  test('and so does a proposal', async () => {
    const markdown = await api.renderExcerpt(await api.excerpt([plain], { propose: 'Ask @octocat about #4711\n```' }));
    expect(liveText(markdown)).not.toMatch(/@octocat|4711/);
  });
});
