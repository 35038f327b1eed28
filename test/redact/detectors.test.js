import { describe, expect, test } from 'vitest';
import { createRedactor } from '../../src/redact/redactor.ts';
import { lookAlikes, privateSamples } from './samples.js';
import { base64, generator, mask, shows } from './support.js';

const SEEDS = [1, 2, 3, 4, 5];
const r = generator(7);

const WRAPPINGS = {
  'as it is': (text) => text,
  'between other lines': (text) => `first line\n${text}\nlast line`,
  'in JSON': (text) => JSON.stringify({ log: `start\n${text}` }),
  'in JSON in JSON': (text) => JSON.stringify({ body: JSON.stringify({ log: `start\n${text}` }) }),
};

describe.each(Object.entries(WRAPPINGS))('%s', (_, wrap) => {
  test('every private sample is masked, for good', () => {
    for (const { text, secret, marked } of SEEDS.flatMap((seed) => privateSamples(generator(seed)))) {
      const masked = mask(wrap(text));
      expect(shows(masked, secret), `${marked} gave ${masked}`).toBe(false);
      expect(masked.split('\n')).toHaveLength(wrap(text).split('\n').length);
      expect(mask(masked)).toBe(masked);
    }
  });

  test('every look-alike is kept', () => {
    for (const text of SEEDS.flatMap((seed) => lookAlikes(generator(seed)))) expect(mask(wrap(text))).toBe(wrap(text));
  });
});

test('every private sample is masked in base64 and percent-encoding', () => {
  for (const { text, secret, marked } of privateSamples(r)) {
    expect(mask(`blob ${base64(text)} end`), marked).toMatch(/^blob \[[\w-]+:1\] end$/);
    expect(shows(mask(`next=${encodeURIComponent(text)}`), secret), marked).toBe(false);
  }
});

test.each([
  [`mysql -u root -p${r(12)}7 shop`, 'mysql -u root -p[password:1] shop'],
  [`postgres://app:${r(12)}@localhost:5432/app`, 'postgres://app:[password:1]@localhost:5432/app'],
  [`Cookie: theme=dark; sid=${r(24)}`, 'Cookie: theme=dark; sid=[cookie:1]'],
  [`/user?access_token=${r(24)}&page=2`, '/user?access_token=[token:1]&page=2'],
  [`GH_TOKEN=ghp_${r(36)}.`, 'GH_TOKEN=[github-token:1].'],
  [`\u001b[1mghp_${r(9)}\u001b[31m${r(27)}\u001b[0m`, '\u001b[1m[github-token:1]\u001b[0m'],
  ['https://jira.acme.com/browse/SHOP-140', 'https://[host:1]/browse/SHOP-140'],
  ['https://git.acme.com/web/shop/-/merge_requests/12', 'https://[host:1]/[path:1]/shop/-/merge_requests/12'],
  ['https://wiki.acme.com/merger?with=globex', 'https://[host:1]/[path:1]?with=[path:2]'],
  ['/Users/ann/repos/shop and -Users-ann-repos-shop', '/Users/[user:1]/repos/shop and -Users-[user:1]-repos-shop'],
  ['-Users-ann-smith-code-shop', '-Users-[user:1]-code-shop'],
  ['C:\\Users\\Ann Smith\\shop', 'C:\\Users\\[user:1]\\shop'],
  [`data:image/png;base64,${r(40)}"`, 'data:image/png;base64,[image:1]"'],
])('the text around a secret stays: %#', (text, masked) => expect(mask(text)).toBe(masked));

test('a value keeps its placeholder, another gets its own, and each is counted once', () => {
  const redactor = createRedactor();
  expect(['ann@acme.com, bob@acme.com', 'ann%40acme.com'].map(redactor.mask)).toEqual([
    '[email:1], [email:2]',
    '[email:1]',
  ]);
  expect(redactor.counts()).toEqual({ email: 2 });
});

describe('known values', () => {
  const value = r(20);
  function maskKnown(text, values = [value]) {
    const redactor = createRedactor();
    redactor.learn(values.map((each) => ({ value: each, kind: 'password' })));
    return redactor.mask(text);
  }

  test('are masked at any offset, cut short, or encoded', () => {
    for (const before of ['', 'a', 'ab', 'abc', 'abcd', 'abcde'])
      expect(maskKnown(before + value)).toBe(`${before}[password:1]`);
    expect(maskKnown(`${value.slice(0, 12)} …`)).toBe('[password:1] …');
    expect(maskKnown(base64(`bot:${value}`))).toBe('[password:1]');
  });

  test('are told apart when they start alike', () => {
    const values = [value, `${value}a1`, `${value}c3`];
    expect(maskKnown(`${value}c3 ${value}b2 ${value}a1`, values)).toBe('[password:1] [password:2]b2 [password:3]');
    expect(maskKnown(`${value.slice(0, 12)}other`, values)).toBe(`${value.slice(0, 12)}other`);
  });
});

describe('options', () => {
  test('terms match in any case, and never inside a placeholder', () => {
    const options = { terms: ['Globex', 'email'] };
    expect(mask('GLOBEX_URL of ann@acme.com', options)).toBe('[term:1]_URL of [email:1]');
    expect(mask('[email:1]', options)).toBe('[email:1]');
  });

  test('a pattern masks its first group, or else all of it', () => {
    expect(mask('badge 4711, EMP-22', { patterns: ['badge (\\d+)', 'EMP-\\d+'] })).toBe('badge [secret:1], [secret:2]');
  });

  test('values are masked even when short or plain', () => {
    expect(mask('a.c abc swordfish', { values: ['a.c', 'swordfish'] })).toBe('[secret:1] abc [secret:2]');
  });

  test('a public host covers its subdomains, and no host that only resembles it', () => {
    const masked = mask('https://docs.acme.com/a https://notacme.com https://acme.com.evil.net', {
      publicHosts: ['acme.com'],
    });
    expect(masked).toBe('https://docs.acme.com/a https://[host:1] https://[host:2]');
  });
});

test.each([';base64,', 'ghp_', 'password=', 'Cookie: a=', '"signature":"'])(
  'ten megabytes after %s are read',
  (lead) => {
    expect(mask(lead + 'aZ9Q'.repeat(2_500_000)).slice(0, 50)).toMatch(/\[[\w-]+:1\]/);
  },
);
