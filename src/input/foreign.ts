import { asObject, asString, type JsonObject } from '../util/json.ts';

const NO_FORMAT = 'not a transcript or a runner record';

const TEXT_KINDS: [RegExp, string][] = [
  [
    /^\s*<(?:!doctype html|html|head|body|title|meta|script|!--)/i,
    'this is an HTML page, perhaps a sign-in page saved in place of the download',
  ],
  [/^HTTP\/[\d.]+ \d{3}/, 'this is an HTTP response saved with its headers'],
  [/^version https:\/\/git-lfs\./, 'this is a Git LFS pointer: run `git lfs pull` to get the file'],
  [/^%PDF-/, `this is a PDF, ${NO_FORMAT}`],
  [/^PK\p{Cc}{2}/u, 'this is a ZIP inside other packing, or without the .zip ending: unpack or rename it'],
  [
    /^(?:\uFFFD7zXZ|BZh\d1AY|7z\uFFFD|Rar!)/,
    'this archive is of a kind that is not read: unpack it, or use ZIP, gzip or zstd',
  ],
  [/\0ustar/, 'this is a tar archive: unpack it, or use ZIP'],
  [/^(?:.\0){4}/, 'this is UTF-16 without a byte order mark: save it as UTF-8'],
  [/^\uFFFD|\uFFFD{2}|\0/, `this is a binary file, ${NO_FORMAT}`],
  [/^\s*(?:\{|\[\s*[{"[])/, 'this is JSON that is cut off, damaged or holds no records'],
];

/** What a file is, where its first characters tell. */
export function describeKind(start: string): string | undefined {
  const head = start.slice(0, 1024);
  return TEXT_KINDS.find(([pattern]) => pattern.test(head))?.[1];
}

function savedError(record: JsonObject): string | undefined {
  if (Object.keys(record).length > 5) return undefined;
  return (
    asString(record.error) ??
    asString(asObject(record.error).message) ??
    asString(record.detail) ??
    asString(record.message)
  );
}

/**
 * Why no format claims a file, given its first record or line of text.
 * A saved error is quoted whole, so that it can be masked before it is shortened.
 */
export function describeForeign(firstItem: JsonObject | string | undefined): string {
  if (firstItem === undefined) return 'the file is empty: it holds no records';
  if (typeof firstItem === 'string') return describeKind(firstItem) ?? `this is text, but ${NO_FORMAT}`;
  const error = savedError(firstItem);
  return error ? `this is an error saved in place of the download: "${error}"` : `this is JSON, but ${NO_FORMAT}`;
}
