import { isObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';

/** A field of a record: its JSON Schema, and the same test in code, as no validator is worth loading at start-up. */
export interface Field<Value> {
  schema: Record<string, unknown>;
  /** Ends the sentence "… must be". */
  expected: string;
  accepts(value: unknown): value is Value;
  required: boolean;
}

export type Fields = Record<string, Field<unknown>>;
export type ValuesOf<Shape extends Fields> = {
  [Key in keyof Shape]: Shape[Key] extends Field<infer Value> ? Value : never;
};

const field = <Value>(
  schema: Field<Value>['schema'],
  expected: string,
  test: (value: unknown) => boolean,
): Field<Value> => ({
  schema,
  expected,
  accepts: (value): value is Value => test(value),
  required: true,
});

const isString = (value: unknown): value is string => typeof value === 'string';

export const text = field<string>({ type: 'string' }, 'a string', isString);
export const flag = field<boolean>({ type: 'boolean' }, 'true or false', (value) => typeof value === 'boolean');
export const integer = field<number>({ type: 'integer' }, 'a whole number', Number.isInteger);
export const object = field<Record<string, unknown>>({ type: 'object' }, 'an object', isObject);

export const id = field<string | number>(
  { type: ['string', 'integer'] },
  'a string or a whole number',
  (value) => isString(value) || Number.isInteger(value),
);

export const amount = field<number>(
  { type: 'number', minimum: 0 },
  'a number, 0 or more',
  (value) => Number.isFinite(value) && (value as number) >= 0,
);

const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;
export const time = field<string>(
  { type: 'string', pattern: ISO_TIME.source },
  'an ISO 8601 time, such as 2026-08-03T09:00:00Z',
  (value) => isString(value) && ISO_TIME.test(value) && asTime(value) !== null,
);

export const texts = field<Record<string, string>>(
  { type: 'object', additionalProperties: { type: 'string' } },
  'an object of strings',
  (value) => isObject(value) && Object.values(value).every(isString),
);

export const oneOf = <const Word extends string>(...words: Word[]): Field<Word> =>
  field({ enum: words }, `one of ${words.join(', ')}`, (value) => words.includes(value as Word));

export const optional = <Value>(inner: Field<Value>): Field<Value | undefined> => ({ ...inner, required: false });
