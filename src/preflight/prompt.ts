const HEADING = /^## Pre-flight Data[ \t]*\r?\n/m;
const BLANK_LINE = /\n\r?\n/g;

/** Where the scripts' texts begin in a prompt: after the heading and one paragraph. -1 if it has none. */
export function payloadStart(prompt: string): number {
  const heading = prompt.includes('## Pre-flight Data') ? HEADING.exec(prompt) : null;
  if (!heading) return -1;
  const afterHeading = heading.index + heading[0].length;
  const paragraph = afterHeading + Math.max(0, prompt.slice(afterHeading).search(/\S/));
  if (/^(?:## |\[PREFLIGHT ERROR\]|G[HL] [PM]R status:)/.test(prompt.slice(paragraph, paragraph + 20)))
    return paragraph;
  BLANK_LINE.lastIndex = paragraph;
  return BLANK_LINE.test(prompt) ? BLANK_LINE.lastIndex : paragraph;
}

export function instanceIn(prompt: string): string | undefined {
  return /Your instance ID is: (\S{1,200}?)\.?(?:\s|$)/.exec(prompt.slice(0, 2000))?.[1];
}
