import { asArray, asNumber, asObject, asString, parseJson } from '../../util/json.ts';

/** A tool's output without Codex's header. Codex has no error flag, so all of this is read from the text. */
export interface Output {
  text: string;
  flagged: boolean;
  exitCode?: number;
  declined?: boolean;
  /** The command goes on under this id, and its exit comes with a later poll. */
  runningAs?: string;
}

const HEADER_START = /^(?:Command: |Chunk ID: |Wall time|Exit code: |Script (?:completed|failed|running))/;
const HEADER_END = /^Output:\n?/m;
const EXIT = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const RUNNING = /^Process running with session ID (\d+)$/m;
const DECLINED = /^(?:aborted$|(?:[\w ]{0,20} )?(?:aborted|rejected) by user|user (?:rejected|cancelled) )/m;
const REFUSED =
  /^(?:\w+ (?:verification )?failed[: ]|failed (?:to|in) |execution error|unsupported call|approval policy is|patch rejected|tool call error|err: )/;

/** The texts of a string or of a list of content blocks. */
export const textsOf = (content: unknown): string[] =>
  typeof content === 'string' ? [content] : asArray(content).flatMap((block) => asString(asObject(block).text) ?? []);

export function readOutput(output: unknown): Output {
  const whole = textsOf(asObject(output).content ?? output).join('');
  const wrapped = asObject(whole.startsWith('{"output"') ? parseJson(whole) : undefined);
  const statedExit = asNumber(asObject(wrapped.metadata).exit_code);
  if (statedExit !== undefined) {
    return { text: asString(wrapped.output) ?? '', flagged: statedExit !== 0, exitCode: statedExit };
  }

  const headerEnd = HEADER_START.test(whole) ? HEADER_END.exec(whole) : null;
  if (!headerEnd) {
    const declined = whole.length < 200 && DECLINED.test(whole);
    return { text: whole, flagged: !declined && (REFUSED.test(whole) || asObject(output).success === false), declined };
  }
  const header = whole.slice(0, headerEnd.index);
  const exit = EXIT.exec(header)?.[1];
  const exitCode = exit === undefined ? undefined : Number(exit);
  return {
    text: whole.slice(headerEnd.index + headerEnd[0].length).replace(/^Script error:\n/, ''),
    flagged: Boolean(exitCode) || header.startsWith('Script failed'),
    exitCode,
    runningAs: RUNNING.exec(header)?.[1],
  };
}
