import { buffer } from 'node:stream/consumers';
import { redact } from '../../src/redact/redact.ts';
import { createRedactor } from '../../src/redact/redactor.ts';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';
const ALNUM = LOWER + LOWER.toUpperCase() + DIGITS;
const ALPHABETS = {
  alnum: ALNUM,
  lower: LOWER,
  digits: DIGITS,
  hex: `${DIGITS}abcdef`,
  upper: LOWER.toUpperCase() + DIGITS.slice(2, 8),
  url: `${ALNUM}-_`,
  base64: `${ALNUM}+/`,
};

/** Makes random text from a seed, so that no secret-shaped value stands in the source. */
export function generator(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
  return (length, alphabet = 'alnum') =>
    Array.from({ length }, () => ALPHABETS[alphabet][next() % ALPHABETS[alphabet].length]).join('');
}

export const base64 = (text) => Buffer.from(text).toString('base64');
export const mask = (text, options) => createRedactor(options).mask(text);
export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function sourceOf(content) {
  const bytes = Buffer.from(content);
  return { name: 'cycle.jsonl', size: bytes.length, named: true, location: { kind: 'memory', bytes } };
}

export async function redactText(content, config) {
  const { chunks } = await redact('-', { stdin: [Buffer.from(content)], config });
  return (await buffer(chunks)).toString();
}

/** Whether any eight characters of a secret stand together in a text. */
export const shows = (text, secret) =>
  Array.from({ length: Math.max(1, secret.length - 7) }, (_, at) => secret.slice(at, at + 8)).some((part) =>
    text.includes(part),
  );
