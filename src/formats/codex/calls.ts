import { asId, asString, isObject, type JsonObject, parseJson } from '../../util/json.ts';
import type { Emit } from '../emit.ts';
import { readOutput } from './output.ts';
import { useOf } from './tools.ts';

export interface CallReader {
  call(item: JsonObject, emit: Emit, cwd?: string): void;
  output(item: JsonObject, emit: Emit): void;
  /** Gives the commands that are still running what they have printed so far as their result. */
  settle(): void;
}

/** A command that outlived its call. `emit` stands at its latest output. */
interface Running {
  callId: string;
  text: string;
  emit: Emit;
}

function inputOf(item: JsonObject): JsonObject {
  if (isObject(item.action)) return item.action;
  const parsed = typeof item.arguments === 'string' ? parseJson(item.arguments) : item.arguments;
  return isObject(parsed) ? parsed : { input: item.input ?? item.arguments };
}

function nameOf({ name, namespace, type }: JsonObject): string {
  const tool = asString(name) ?? (asString(type) ?? '').replace(/_call$/, '');
  const server = asString(namespace);
  return server?.startsWith('mcp__') ? `${server.replace(/__$/, '')}__${tool}` : tool;
}

/** A slow command reports its exit to a later poll. That exit is given to the command, and not to the poll. */
export function createCallReader(): CallReader {
  const running = new Map<string, Running>();
  const polls = new Map<string, string>();
  let unnamed = 0;

  return {
    call(item, emit, cwd) {
      const id = asId(item.call_id) ?? asId(item.id) ?? `call-${++unnamed}`;
      const name = nameOf(item);
      const input = inputOf(item);
      const polled = name === 'write_stdin' ? asId(input.session_id) : undefined;
      if (polled) polls.set(id, polled);
      emit({ kind: 'call', id, name, input, use: useOf(name, input), cwd: asString(input.workdir) ?? cwd });
      // The provider runs these itself, and no output follows.
      if (item.type === 'web_search_call' || item.type === 'image_generation_call') {
        emit({ kind: 'result', callId: id, text: '', flagged: item.status === 'failed' });
      }
    },

    output(item, emit) {
      const callId = asId(item.call_id) ?? '';
      const { runningAs, ...result } = readOutput(item.output ?? item.tools);
      const processId = polls.get(callId) ?? '';
      const command = running.get(processId);
      polls.delete(callId);

      if (command && result.exitCode !== undefined) {
        running.delete(processId);
        emit({ kind: 'result', ...result, callId: command.callId, text: command.text + result.text });
        emit({ kind: 'result', callId, text: '', flagged: false });
      } else if (runningAs && !processId) {
        running.set(runningAs, { callId, text: result.text, emit });
      } else {
        if (command && runningAs) Object.assign(command, { text: command.text + result.text, emit });
        emit({ kind: 'result', callId, ...result });
      }
    },

    settle() {
      for (const { callId, text, emit } of running.values()) emit({ kind: 'result', callId, text, flagged: false });
      running.clear();
    },
  };
}
