import { memoizeByObject } from '../../util/memoize.ts';

type Pieces = string | string[];

/** Markup that this program wrote. Anything else that goes into a page is text. */
export interface Markup {
  markup: Pieces;
}

export type Content = Markup | string | number | false | null | undefined | Content[];

const LONGEST_JOINED = 100_000;

/** A long list stays in pieces: each element around it would copy it again. */
function glue(pieces: Pieces[]): Pieces {
  const isShort =
    pieces.reduce((sum, piece) => sum + (typeof piece === 'string' ? piece.length : Infinity), 0) <= LONGEST_JOINED;
  return isShort ? pieces.join('') : pieces.flat();
}

function serialise(content: Content): Pieces {
  if (Array.isArray(content)) return glue(content.map(serialise));
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.markup;
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const unindented = memoizeByObject((parts: TemplateStringsArray) => parts.map((part) => part.replace(/\n\s*/g, '')));

/** Escapes every value but other markup. The template's own line breaks and indents are left out. */
export const html = (parts: TemplateStringsArray, ...values: Content[]): Markup => ({
  markup: glue(unindented(parts).flatMap((part, at) => [part, serialise(values[at])])),
});
