const PLAIN = /(?:[^\s'"\\;&|<>()`$]|\$(?!\())+/y;

function closingQuote(text: string, open: number): number {
  if (text[open] === "'") return text.indexOf("'", open + 1);
  for (let at = open + 1; at < text.length; at++) {
    if (text[at] === '"') return at;
    if (text[at] === '\\') at++;
    // A here-document inside "$( … )" may hold quotes of its own.
    else if (text[at] === '<' && text[at + 1] === '<') {
      const name = /^<<-?\s?['"]?(\w+)['"]?\n/.exec(text.slice(at, at + 40))?.[1];
      if (name) at = endOfHereDocument(text, at, name) - 1;
    }
  }
  return -1;
}

/** Just past the line that holds only the name. */
export function endOfHereDocument(text: string, from: number, name: string): number {
  for (let start = text.indexOf('\n', from) + 1; start > 0; ) {
    const end = text.indexOf('\n', start);
    const line = text.slice(start, end < 0 ? undefined : end);
    const indent = line.length - line.trimStart().length;
    const after = indent + name.length;
    if (line.startsWith(name, indent) && /^\s*(?:\)|$)/.test(line.slice(after))) return start + after;
    start = end + 1;
  }
  return text.length;
}

/** Reads one word from `start`, without its quotes. */
export function readWord(text: string, start: number): [word: string, end: number] {
  let word = '';
  let at = start;
  while (at < text.length) {
    if (text[at] === '"' || text[at] === "'") {
      const close = closingQuote(text, at);
      const end = close < 0 ? text.length : close;
      word += text.slice(at + 1, end);
      at = end + 1;
    } else if (text[at] === '\\') {
      if (text[at + 1] !== '\n') word += text[at + 1] ?? '';
      at += 2;
    } else {
      PLAIN.lastIndex = at;
      if (!PLAIN.test(text)) break;
      word += text.slice(at, PLAIN.lastIndex);
      at = PLAIN.lastIndex;
    }
  }
  return [word, Math.max(at, start + 1)];
}
