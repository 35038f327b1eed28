import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { RULES } from '../../src/rules/index.ts';

describe('every rule', () => {
  it.each(RULES.map(({ id }) => id))('%s has a source file and a test file of its id', async (id) => {
    const source = await import(`../../src/rules/${id}.ts`);
    expect(Object.values(source)).toContain(RULES.find((rule) => rule.id === id));
    expect(existsSync(new URL(`${id}.test.js`, import.meta.url))).toBe(true);
  });

  it('has an id of its own', () => {
    expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  });
});
