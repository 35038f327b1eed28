/** What a tool puts before a line of a file: its number, grep's file name and number, or the mark of a diff. */
export const MARGIN = String.raw`(?:[ \t]{0,8}\d{1,6}[\t→]|(?:[\w./-]{1,200}[:-])?\d{1,6}[:-]|\+|-(?=  |[<"]))?`;

/** From the end of one line to the text of the next. */
export const NEXT_LINE = String.raw`\r?\n${MARGIN}[ \t]{0,40}`;
