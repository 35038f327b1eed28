import { createRequire } from 'node:module';
import type * as Valibot from 'valibot';
import { compilePattern } from '../redact/detectors/custom.ts';
import { RULES } from '../rules/index.ts';
import { BOOKKEEPING_STEPS, type Config, WORKFLOW_ACTS } from './settings.ts';
import { unknownKey } from './unknown-key.ts';

/** A configuration as it is written. */
export interface ConfigFile extends Config {
  $schema?: string;
  redaction?: Config['redaction'] & { valuesFile?: string };
}

/** Anything shorter would be masked all over ordinary text. */
export const SHORTEST_LITERAL = 3;

/** Loaded on demand, so that a run without a configuration does not pay for it. */
export const loadValibot = (): typeof Valibot => createRequire(import.meta.url)('valibot');

/** The engine's own message quotes the pattern, which may hold a secret. */
function faultOfPattern(source: string): string | undefined {
  try {
    return compilePattern(source).test('') ? 'must not match empty text' : undefined;
  } catch (error) {
    return `is not a valid regular expression (${(error as Error).message.split(': ').at(-1)?.toLowerCase()})`;
  }
}

/** Every message completes a sentence that begins with the key, and none quotes a value. */
export function configSchema(v: typeof Valibot): Valibot.GenericSchema<unknown, ConfigFile> {
  type Schema = Valibot.GenericSchema;
  const about = (description: string, schema: Schema): Schema => v.optional(v.pipe(schema, v.description(description)));
  const object = (entries: Valibot.ObjectEntries): Schema =>
    v.strictObject(entries, ({ expected, input }) => {
      if (expected === 'Object') return 'must be an object';
      return expected === 'never' ? unknownKey(String(input), Object.keys(entries)) : 'is missing';
    });
  const listOf = (item: Schema): Schema => v.array(item, 'must be a list');
  const text = v.pipe(v.string('must be a string'), v.nonEmpty('must not be empty'));
  const literal = v.pipe(text, v.minLength(SHORTEST_LITERAL, `must have ${SHORTEST_LITERAL} characters or more`));
  const amount = v.pipe(v.number('must be a number'), v.minValue(0, 'must not be negative'));
  const host = v.pipe(text, v.regex(/^(?:\*\.)?[\w.-]+$/, 'must be a host name, with no scheme, port or path'));
  const pattern = v.pipe(
    text,
    v.check(
      (source) => faultOfPattern(source) === undefined,
      ({ input }) => faultOfPattern(input) as string,
    ),
  );
  const thresholds = (defaults: Record<string, number> = {}): Schema =>
    object(
      Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, about(`Default: ${value}.`, amount)])),
    );

  return object({
    $schema: about('Where an editor finds this schema.', text),
    redaction: about(
      'What to mask or show, besides the defaults.',
      object({
        terms: about('Words to mask wherever they stand, in any case.', listOf(literal)),
        patterns: about(
          'JavaScript regular expressions. The first group is masked, or else the whole match.',
          listOf(pattern),
        ),
        publicHosts: about('Hosts that may be shown, each with its subdomains.', listOf(host)),
        values: about('Secrets to mask exactly as written.', listOf(literal)),
        valuesFile: about('A file of more values, one a line. The path is relative to this file.', text),
      }),
    ),
    rules: about(
      'Thresholds by rule id.',
      object(Object.fromEntries(RULES.map((rule) => [rule.id, about(rule.title, thresholds(rule.thresholds))]))),
    ),
    prices: about(
      'Dollars for a million tokens, by model name.',
      v.record(
        text,
        object({ input: amount, output: amount, cacheRead: amount, cacheWrite: amount }),
        'must be an object',
      ),
    ),
    workflow: about(
      'What your workflow calls things.',
      object({
        tools: about(
          'Tool and script names, by what they do.',
          object(Object.fromEntries(WORKFLOW_ACTS.map((act) => [act, v.optional(listOf(text))]))),
        ),
        bots: about('Authors whose comments are routine and ask for nothing.', listOf(text)),
        requiredAfterPr: about(
          'The steps that must follow a new pull request. Replaces the default.',
          listOf(v.picklist(BOOKKEEPING_STEPS, `must be one of ${BOOKKEEPING_STEPS.join(', ')}`)),
        ),
      }),
    ),
  }) as Valibot.GenericSchema<unknown, ConfigFile>;
}
