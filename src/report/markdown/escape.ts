const longestRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** Inline code, in which nothing is a link, a mention or a tag. */
export function code(text: string): string {
  const fence = '`'.repeat(longestRun(text) + 1);
  const pad = fence.length > 1 ? ' ' : '';
  return text ? `${fence}${pad}${text}${pad}${fence}` : '';
}

/** A block whose fence is longer than any in its text, so that the text cannot close it. */
export function fenced(text: string, language = 'text'): string {
  const fence = '`'.repeat(Math.max(longestRun(text) + 1, 3));
  return `${fence}${language}\n${text}\n${fence}`;
}

/** A word that GitHub would act on: markup, a mention, a reference to an issue, an emoji or a link. */
const ACTIVE = /[\\`*_~[\]<>&@#|!]|:\S|www\.|\bGH-\d|\$(?![\d.,]+\)?[.,;]?$)/i;

/** One line of prose that may hold words from a transcript. Those that would do anything become code. */
export const prose = (text: string): string =>
  text
    .replace(/\S+/g, (word) => {
      const [, body = '', tail = ''] = /^(.*?)([.,;:]?)$/.exec(word) ?? [];
      return ACTIVE.test(body.replace(/^\d\d:\d\d(?::\d\d)?$|(?<=[a-z])_(?=[a-z])/gi, '')) ? code(body) + tail : word;
    })
    .replace(/^([-+=]|\d+[.)] )/, '\u200c$1');

/** In a table a pipe ends the cell even inside code, and a backslash before it would undo its escape. */
const cell = (text: string): string => text.replace(/\\(?=\|)/g, '\\ ').replaceAll('|', '\\|');

export const tableRow = (cells: string[]): string => `| ${cells.map(cell).join(' | ')} |`;

export const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map(tableRow).join('\n');

export const document = (blocks: (string | false | undefined)[]): string => `${blocks.filter(Boolean).join('\n\n')}\n`;
