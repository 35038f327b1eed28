const either = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');

/** One pattern that matches what any of these does. Their own flags are dropped. */
export const anyOf = (flags: string, ...patterns: RegExp[]): RegExp => new RegExp(either(patterns), flags);

/** Any of these as whole words, in any case. */
export const phrases = (...patterns: RegExp[]): RegExp => new RegExp(`\\b(?:${either(patterns)})\\b`, 'i');

/** The source of a pattern that matches just this text. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A key whose value says what a neighbouring value is, as `element` does in a call of a browser tool. */
export const NAMING_KEY = /^(?:name|key|id|type|element|selector|locator|target|field|(?:aria-)?label|placeholder)$/i;
