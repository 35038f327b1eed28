import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPicker } from '../../src/input/json/pick.ts';
import { isObject, parseJson } from '../../src/util/json.ts';

const FIELDS = { a: true, type: true, in: { a: true, in: { b: true } } };
const RUNS = { seed: 6, numRuns: 3000 };
const toFields = (tree) => (keep) =>
  Object.fromEntries(
    Object.entries(tree).map(([key, inside]) => [key, keep(inside === true ? undefined : toFields(inside))]),
  );
const picker = createPicker(toFields(FIELDS));

function pick(line) {
  const bytes = Buffer.concat([Buffer.from('}\n'), Buffer.from(line), Buffer.from('\n"}]}')]);
  return picker(bytes, 2, bytes.length - 5);
}

/** What picking means, said plainly. */
function project(value, fields, mayBeList = true) {
  if (fields === true) return value;
  if (Array.isArray(value)) return mayBeList ? value.map((item) => project(item, fields, false)) : value;
  if (!isObject(value)) return value;
  const kept = Object.keys(value).filter((key) => Object.hasOwn(fields, key));
  return Object.fromEntries(kept.map((key) => [key, project(value[key], fields[key])]));
}

const key = fc.constantFrom('a', 'b', 'in', 'type', 'tyre', 'copy', '', '__proto__');
const text = fc.string({ unit: fc.constantFrom(...'abc "\\/\n\t\0{}[],:é→😀', '\ud800'), maxLength: 30 });
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc
      .oneof(text, fc.double({ noNaN: true }), fc.maxSafeInteger(), fc.boolean(), fc.constant(null))
      .map(JSON.stringify),
    fc.array(tie('value'), { maxLength: 3 }).map((items) => `[${items}]`),
    tie('object'),
  ),
  // Built as text, so that keys come in any order and more than once.
  object: fc
    .array(fc.tuple(key, tie('value')), { maxLength: 5 })
    .map((members) => `{${members.map(([name, value]) => `"${name}":${value}`)}}`),
}));

describe('picking fields', () => {
  test('gives what JSON.parse gives, in any key order', () => {
    fc.assert(
      fc.property(object, (line) => {
        const wanted = project(JSON.parse(line), FIELDS);
        expect(pick(line)).toEqual(Object.keys(wanted).length > 0 ? wanted : undefined);
      }),
      RUNS,
    );
  });

  test('takes a damaged line only if JSON.parse does', () => {
    const junk = fc.array(fc.constantFrom(...Buffer.from('"\\{}[],: \t\r\0u0-.eE'), 0xe9, 0xff), { maxLength: 2 });
    fc.assert(
      fc.property(object, fc.nat(), fc.nat(3), junk, (line, place, removed, added) => {
        const whole = [...Buffer.from(line)];
        const bytes = Buffer.from(whole.toSpliced(place % whole.length, removed, ...added));
        const picked = pick(bytes);
        if (picked) expect(picked).toEqual(project(parseJson(bytes.toString()), FIELDS));
      }),
      { ...RUNS, numRuns: 10_000 },
    );
  });

  test.each([
    ['a bad escape', String.raw`{"a":1,"copy":"long enough \x"}`],
    ['a short code point', String.raw`{"a":1,"copy":"\u12g4"}`],
    ['a raw tab', '{"a":1,"copy":"long enough\tfor a word"}'],
    ['a leading zero', '{"a":1,"copy":01}'],
    ['a misspelt literal', '{"a":1,"copy":falsy}'],
    ['crossed brackets', '{"a":1,"copy":[{"b":1]}}'],
    ['a torn record run into the next', '{"a":1,"copy":"cut{"a":2,"copy":"whole"}'],
    ['two records', '{"a":1}{"a":2}'],
    ['a record without its end', '{"a":1,"copy":["x'],
    ['an escaped key', String.raw`{"a":1,"\u0061":2}`],
    ['deep nesting', `{"a":1,"copy":${'['.repeat(100_000)}${']'.repeat(100_000)}}`],
  ])('leaves %s to the plain path', (_, line) => {
    expect(pick(line)).toBeUndefined();
  });

  test('takes a line that ends in a carriage return', () => {
    expect(pick('{"copy":[1],"a":"é"}\r')).toEqual({ a: 'é' });
  });

  test('does not take a stray byte for the letter that the field held before', () => {
    expect(pick('{"a":"é"}')).toEqual({ a: 'é' });
    expect(pick(Buffer.from('{"a":"é"}', 'latin1'))).toEqual({ a: '\ufffd' });
  });
});
