const either = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');

/** One pattern that matches what any of these does. Their own flags are dropped. */
export const anyOf = (flags: string, ...patterns: RegExp[]): RegExp => new RegExp(either(patterns), flags);

/** Any of these as whole words, in any case. */
export const phrases = (...patterns: RegExp[]): RegExp => new RegExp(`\\b(?:${either(patterns)})\\b`, 'i');
