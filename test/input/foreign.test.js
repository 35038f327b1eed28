import { expect, test } from 'vitest';
import { describeForeign } from '../../src/input/foreign.ts';

test.each([
  [undefined, 'empty'],
  ['<!DOCTYPE html><title>Sign in</title>', 'HTML page'],
  [{ error: 'Cycle run 7 has no transcript' }, '"Cycle run 7 has no transcript"'],
  [{ error: { message: 'Token expired' } }, '"Token expired"'],
  [{ detail: 'Not Found' }, '"Not Found"'],
  [{ name: 'my-package', version: '1.0.0' }, 'this is JSON, but'],
  ['{"type":"use', 'cut off'],
  ['HTTP/1.1 200 OK', 'headers'],
  ['version https://git-lfs.github.com/spec/v1', 'Git LFS'],
  ['%PDF-1.7', 'PDF'],
  [`runs/${'\0'.repeat(252)}ustar`, 'tar archive'],
  ['\ufffdPNG', 'binary'],
  ['{\0"\0a\0"\0', 'UTF-16'],
  ['Dear all,', 'this is text, but'],
  ['[2026-03-02 10:00:00] another program', 'this is text, but'],
])('%j is described as %s', (item, words) => {
  expect(describeForeign(item)).toContain(words);
});
