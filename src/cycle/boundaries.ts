import { UPDATES } from './calls/intent.ts';
import type { Call, Cycle, Failure, Mark } from './cycle.ts';
import { isStatusReport, markOf } from './work.ts';

type FromCalls = Pick<Cycle['boundaries'], 'toolCall' | 'failure' | 'externalFailure' | 'finalUpdate'>;

const noted = (mark: Mark, note: string): Mark => ({ ...markOf(mark), text: `${note}: ${mark.text}` });

function failureMark(failure: Failure | undefined): Mark | null {
  if (!failure) return null;
  const { kind, hidden, recovered, mark } = failure;
  return noted(mark, [kind, hidden && 'hidden', recovered ? 'recovered' : 'not recovered'].filter(Boolean).join(', '));
}

function updateMark(call: Call | undefined): Mark | null {
  if (!call) return null;
  const outcomes = call.steps.filter(({ act }) => UPDATES.has(act)).map(({ outcome }) => outcome);
  if (outcomes.includes('failed')) return noted(call, outcomes.includes('done') ? 'partly failed' : 'failed');
  if (outcomes.includes('done')) return noted(call, 'worked');
  return noted(call, call.resultLine === null ? 'no result' : 'did not run');
}

/** The boundaries that the calls show. `failures` are in the file's order. */
export function callBoundaries(calls: Call[], failures: Failure[]): FromCalls {
  const toolCall = calls.find((call) => !isStatusReport(call));
  return {
    toolCall: toolCall ? markOf(toolCall) : null,
    failure: failureMark(failures[0]),
    externalFailure: failureMark(failures.find(({ external }) => external)),
    finalUpdate: updateMark(calls.findLast(({ steps }) => steps.some(({ act }) => UPDATES.has(act)))),
  };
}
