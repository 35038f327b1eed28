/** Markup that this program wrote. Anything else that goes into a page is text. */
export interface Markup {
  markup: string;
}

export type Content = Markup | string | number | false | null | undefined | Content[];

function serialise(content: Content): string {
  if (Array.isArray(content)) return content.map(serialise).join('');
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.markup;
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Escapes every value but other markup. The template's own line breaks and indents are left out. */
export const html = (parts: TemplateStringsArray, ...values: Content[]): Markup => ({
  markup: parts.map((part, at) => part.replace(/\n\s*/g, '') + serialise(values[at])).join(''),
});
