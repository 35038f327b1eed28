/** A fault in what the user gave us. It is shown as one line, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Something that could not be read. `line` is null when the whole source is meant. */
export interface Problem {
  source: string;
  line: number | null;
  message: string;
}
