import { shorten } from '../../util/printable.ts';
import type { Outcome } from '../report.ts';

type Paint = (text: string) => string;

/** How text is laid out for a terminal. */
export interface Look {
  width: number;
  paint: Record<'bold' | 'dim' | 'info' | Outcome, Paint>;
}

export interface LookOptions {
  /** Columns; 100 by default. */
  width?: number;
  colour?: boolean;
}

export async function createLook({ width = 100, colour = false }: LookOptions): Promise<Look> {
  const chalk = colour ? new (await import('chalk')).Chalk({ level: 1 }) : undefined;
  const paint =
    (style: 'bold' | 'dim' | 'red' | 'yellow' | 'cyan' | 'green'): Paint =>
    (text) =>
      chalk?.[style](text) ?? text;
  const dim = paint('dim');
  return {
    width: Math.max(width, 40),
    paint: {
      bold: paint('bold'),
      dim,
      error: paint('red'),
      warning: paint('yellow'),
      info: paint('cyan'),
      worked: paint('green'),
      'read-only': String,
      idle: dim,
      unknown: dim,
      skipped: dim,
    },
  };
}

/** Breaks a line between words, into at most `most` lines. */
export function wrap(text: string, width: number, most = Infinity): string[] {
  const lines: string[] = [];
  let start = 0;
  while (text.length - start > width && lines.length < most - 1) {
    const space = text.slice(start, start + width + 1).lastIndexOf(' ');
    // A word that no line can hold is split anyway, and then it may as well fill this one.
    const nextWordFits = !/^\S+$/.test(text.slice(start + space + 1, start + space + width + 2).padEnd(width + 1));
    const atSpace = space > width / 3 || (space > 0 && nextWordFits);
    lines.push(text.slice(start, start + (atSpace ? space : width)));
    start += atSpace ? space + 1 : width;
  }
  return [...lines, shorten(text.slice(start), width)];
}

/** A paragraph whose further lines hang under its first word. `lead` is plain text. */
export function hang(
  lead: string,
  text: string,
  look: Look,
  { most = Infinity, paintLead = look.paint.dim, paint = String as Paint } = {},
): string[] {
  const lines = wrap(text, Math.max(look.width - lead.length, 16), most);
  const first = lead.trim() ? paintLead(lead) : lead;
  return lines.map((line, at) => `${at ? ' '.repeat(lead.length) : first}${paint(line)}`.trimEnd());
}

/** A dim, indented remark. */
export const aside = (text: string | undefined, look: Look): string[] =>
  text ? hang('  ', text, look, { paint: look.paint.dim }) : [];

/** Facts joined by ` · `. Lines break between them, where they can. */
export function factLines(indent: string, facts: string, look: Look, paint: Paint): string[] {
  const lines: string[] = [];
  for (const fact of facts.split(' · ')) {
    const longer = `${lines.at(-1)} · ${fact}`;
    if (lines.length > 0 && indent.length + longer.length <= look.width) lines[lines.length - 1] = longer;
    else lines.push(fact);
  }
  return lines.flatMap((line) => hang(indent, line, look, { paint }));
}

export const widest = (texts: string[]): number => texts.reduce((width, text) => Math.max(width, text.length), 0);

/** Blocks of lines, a blank line apart. */
export const paragraphs = (blocks: string[][]): string =>
  `${blocks
    .filter((block) => block.length)
    .map((block) => block.join('\n'))
    .join('\n\n')}\n`;
