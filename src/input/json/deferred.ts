/** A long JSON string that is decoded when it is first read. Most never are: they are files that an agent looked at. */
export class DeferredText {
  /** Its bytes with the quotes, one character each. A string is a much cheaper copy than a buffer. */
  readonly #literal: string;
  #text: string | undefined;

  constructor(bytes: Buffer, start: number, end: number) {
    this.#literal = bytes.toString('latin1', start, end);
  }

  get text(): string {
    this.#text ??= JSON.parse(Buffer.from(this.#literal, 'latin1').toString()) as string;
    return this.#text;
  }

  /** For an ASCII prefix. The first byte mostly gives the answer. */
  startsWith(prefix: string): boolean {
    const first = this.#literal[1];
    return (first === prefix[0] || first === '\\') && this.text.startsWith(prefix);
  }
}
