import type { Token } from 'stream-json/core/parser.js';
import { isObject } from '../../util/json.ts';
import { LIMITS } from '../limits.ts';

export interface ListParser {
  /** Throws on text that is not JSON, and RangeError past the nesting limit. */
  push(text: string): void;
  /** The text that brings a new parser to where the items of the open list stand; empty outside a list. */
  opening(): string;
  isBetweenItems(): boolean;
}

export interface StreamJson {
  jsonParser: typeof import('stream-json/core/parser.js').jsonParser;
  Assembler: typeof import('stream-json/core/assembler.js').Assembler;
}

export const loadStreamJson = async (): Promise<StreamJson> => ({
  jsonParser: (await import('stream-json/core/parser.js')).jsonParser,
  Assembler: (await import('stream-json/core/assembler.js')).Assembler,
});

/** Streams the items out of JSON arrays and `{items: [...]}` pages, holding one item at a time. */
export function createListParser(
  { jsonParser, Assembler }: StreamJson,
  onStart: () => void,
  onItem: (item: unknown) => void,
): ListParser {
  const tokenize = jsonParser({ streamValues: false, jsonStreaming: true, maxDepth: LIMITS.nesting });
  const assembler = new Assembler();

  /** The list whose next item is due, if that is where the parser stands. */
  function openList(): unknown[] | undefined {
    const { depth, current, stack } = assembler;
    return (depth === 1 || (depth === 2 && stack[1] === 'items')) && Array.isArray(current) ? current : undefined;
  }

  const isBetweenItems = (): boolean => assembler.done || openList() !== undefined;

  function consume(token: Token): void {
    if (isBetweenItems()) onStart();
    assembler.consume(token);
    const { current, done } = assembler;
    if (!done) for (const item of openList()?.splice(0) ?? []) onItem(item);
    else if (!Array.isArray(isObject(current) ? current.items : current)) onItem(current);
  }

  return {
    push(text) {
      const tokens = tokenize(text);
      if (typeof tokens === 'object') for (const token of (tokens as { values: Token[] }).values) consume(token);
    },
    opening() {
      if (assembler.done) return '';
      return Array.isArray(assembler.stack[0] ?? assembler.current) ? '[' : '{"items":[';
    },
    isBetweenItems,
  };
}
