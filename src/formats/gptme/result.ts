import type { EventOf } from '../event.ts';
import { splitFences } from './fences.ts';

type Result = Pick<EventOf<'result'>, 'text' | 'flagged' | 'exitCode' | 'declined'>;

const SHELL = /^(?:Ran (?:allowlisted )?command|Command timed out[^:\n]*|Command interrupted):/;
const RETURN_CODE = /(?:^|\n)Return code: (-?\d+)\n*$/;
const DECLINED =
  /^(?:Command interrupted|Interrupted by user|Execution declined|Aborted|Tool '[^']*' was not executed)/;
const FAILED = /^(?:Command timed out|Command denied:|Error\b|Patch failed|Tool '[^']*' is not available)/;
const PYTHON_FAILED = /^(?:Exception during execution on line|Process exited with code) /m;
const WORKED = /^(?:Executed code block|Saved to|Appended to|Patch successfully|Task complete\.)/;
const NOTICE = /^(?:<system_warning>|<system_info>|<budget:|# Relevant Lessons)/;

/** A system message that the harness adds between calls and their results. */
export const isNotice = (content: string): boolean => NOTICE.test(content);

/** Whether a system message is a tool's result by its own words. */
export const isResult = (content: string): boolean =>
  [SHELL, DECLINED, FAILED, WORKED].some((marker) => marker.test(content));

/** What a command printed, without the echo of the command and the fences around each stream. */
function shellOutput(content: string): string {
  const pieces = splitFences(content.replace(RETURN_CODE, ''));
  return pieces
    .filter(({ info }) => info !== 'bash')
    .flatMap(({ info, text }) => {
      if (info !== null) return text;
      const lines = text.split('\n').filter((line) => line && line !== 'No output' && !SHELL.test(line));
      return lines.map((line) => (line.startsWith('`') && line.endsWith('`') ? line.slice(1, -1) : line));
    })
    .join('\n');
}

/** gptme has no error flag, so a result is judged by the words that its tools use. */
export function readResult(content: string): Result {
  if (DECLINED.test(content)) return { text: content, flagged: false, declined: true };
  if (content.startsWith('Ran ') && SHELL.test(content)) {
    const exitCode = Number(RETURN_CODE.exec(content)?.[1] ?? 0);
    return { text: shellOutput(content), flagged: exitCode !== 0, exitCode };
  }
  const threw = content.startsWith('Executed code block') && PYTHON_FAILED.test(content);
  return { text: content, flagged: threw || FAILED.test(content) };
}
