import { splitLogPrefix } from '../../input/log-prefix.ts';
import { asTime } from '../../util/time.ts';
import type { Position } from '../event.ts';
import type { Format } from '../format.ts';
import { createLogCycles } from './log-cycles.ts';
import { STARTED, translate } from './log-messages.ts';

const STAMP = /^\[(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\] ?/;
/** Room for a long traceback. */
const MESSAGE_LENGTH = 100_000;

interface Pod {
  cycles: ReturnType<typeof createLogCycles>;
  /** Its latest message, to which lines without a time belong. */
  open?: { text: string; position: Position };
}

function claimsText(line: string): boolean {
  const { text } = splitLogPrefix(line);
  const message = text.replace(STAMP, '');
  return message !== text && (translate(message) !== undefined || STARTED.test(message));
}

function flush({ cycles, open }: Pod): void {
  if (open) cycles.read(open.text, open.position);
}

/** `bot.log`, or the pod's output. Its times have no zone: they are read as UTC, and the join moves them. */
export const rehorLog: Format = {
  name: 'rehor-log',
  claimsText,
  createReader(sink) {
    const pods = new Map<string, Pod>();
    let latest: Pod | undefined;

    function goOn(pod: Pod | undefined, text: string): void {
      if (pod?.open && pod.open.text.length < MESSAGE_LENGTH) pod.open.text += `\n${text}`;
      else sink.unknown('other log message');
    }

    function readLine(whole: string, line: number): void {
      const { origin, text } = splitLogPrefix(whole);
      const stamp = STAMP.exec(text);
      const pod = pods.get(origin);
      if (!stamp) {
        goOn(pod ?? latest, pod ? text : whole);
        return;
      }
      latest = pod ?? { cycles: createLogCycles(sink) };
      pods.set(origin, latest);
      flush(latest);
      latest.open = { text: text.slice(stamp[0].length), position: { line, time: asTime(stamp[1]) } };
    }

    return {
      text(text, line) {
        // A capture of a terminal can part its lines by carriage returns alone.
        for (const part of text.split('\r')) readLine(part, line);
      },
      // A line of a message can be JSON.
      record: (record) => goOn(latest, JSON.stringify(record)),
      end() {
        for (const pod of pods.values()) {
          flush(pod);
          pod.cycles.end();
        }
      },
    };
  },
};
