import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { showPath } from '../input/paths.ts';
import { describeError } from '../input/system-error.ts';
import { createRedactor } from '../redact/redactor.ts';
import { InputError } from '../util/errors.ts';
import { type ConfigFile, configSchema, loadValibot, SHORTEST_LITERAL } from './schema.ts';
import type { Config } from './settings.ts';

/** valibot takes a list for an object, and nothing here is a list of lists or of objects. */
function listInPlaceOfObject(value: unknown): string | undefined {
  if (Array.isArray(value)) return 'the configuration';
  return Object.entries(value as object).find(([, section]) => Array.isArray(section))?.[0];
}

function check(value: unknown): ConfigFile {
  const v = loadValibot();
  const result = v.safeParse(configSchema(v), value, { abortEarly: true });
  const misplaced = typeof value === 'object' && value !== null && listInPlaceOfObject(value);
  if (misplaced) throw new InputError(createRedactor().mask(`${misplaced} must be an object`));
  if (result.success) return result.output;
  const [{ path = [], message }] = result.issues;
  const place = path.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  const named = JSON.stringify(place.slice(1)).slice(1, -1) || 'the configuration';
  throw new InputError(`${createRedactor().mask(named)} ${message}`);
}

/** Runs `read`, and names the file in whatever goes wrong. */
function inFile<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${name}: ${describeError(error)}`);
  }
}

function readText(path: string): string {
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes('\0')) throw new InputError('it is not UTF-8 text');
  return text;
}

function readValues(path: string): string[] {
  const lines = readText(path)
    .split('\n')
    .map((line) => line.trim());
  const short = lines.findIndex((line) => line !== '' && line.length < SHORTEST_LITERAL);
  if (short >= 0) throw new InputError(`line ${short + 1} must have ${SHORTEST_LITERAL} characters or more`);
  return lines.filter((line) => line !== '');
}

function parseText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine's own message quotes the text, which may hold a secret.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new InputError(
      text.trim() ? `it is not valid JSON${where} (JSON allows no comments or trailing commas)` : 'it is empty',
    );
  }
}

/** Checks a configuration, and reads its `valuesFile` from `folder`. Throws InputError naming the first wrong key. */
export function parseConfig(value: unknown, folder = '.'): Config {
  const { $schema: _, ...config } = check(value);
  if (config.redaction?.valuesFile === undefined) return config;
  const { valuesFile, values = [], ...redaction } = config.redaction;
  const fromFile = inFile('redaction.valuesFile', () => readValues(resolve(folder, valuesFile)));
  return { ...config, redaction: { ...redaction, values: [...values, ...fromFile] } };
}

export async function loadConfig(path: string): Promise<Config> {
  return inFile(showPath(path), () => parseConfig(parseText(readText(path)), dirname(path)));
}
