import type { Config } from '../config/settings.ts';
import type { Options } from '../pipeline/analysis.ts';
import { InputError } from '../util/errors.ts';
import { tuneForThreads } from './engine.ts';
import { maskErrorsBy } from './failure.ts';
import type { Flags } from './flags.ts';
import { showProgress } from './messages.ts';

// Flags and the environment, as the library's arguments.

/** With no input named, a pipe is the input. */
export function inputsOf(inputs: string[]): string[] {
  if (inputs.length > 0) return inputs;
  if (process.stdin.isTTY) throw new InputError('name a file, folder, ZIP or URL, or pipe one in; see --help');
  return ['-'];
}

function headersOf(given: string[] = []): Record<string, string> {
  const { CYCLE_INSPECT_TOKEN: token, CYCLE_INSPECT_COOKIE: cookie } = process.env;
  const headers: Record<string, string> = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(cookie && { cookie }),
  };
  for (const header of given) {
    const [, name, value] = /^([\w-]+):(.*)$/.exec(header) ?? [];
    if (!name || !value) throw new InputError('--header takes "Name: value"');
    headers[name.toLowerCase()] = value.trim();
  }
  return headers;
}

/** The agent may have used the same credentials as the operator, so they are masked wherever they stand. */
function withCredentials(config: Config | undefined, headers: Record<string, string>): Config | undefined {
  const credentials = Object.entries(headers)
    .filter(([name]) => /auth|token|key|secret|cookie/.test(name))
    .flatMap(([, value]) => value.replace(/(?<=^|;) ?[\w.-]+=(?!=*$)/g, '').match(/[^\s;]{12,}/g) ?? []);
  if (credentials.length === 0) return config;
  return {
    ...config,
    redaction: { ...config?.redaction, values: [...(config?.redaction?.values ?? []), ...credentials] },
  };
}

export const configPathOf = ({ config }: Flags): string | undefined => config ?? process.env.CYCLE_INSPECT_CONFIG;

export async function optionsOf(flags: Flags): Promise<Options> {
  const path = configPathOf(flags);
  const headers = headersOf(flags.header);
  const config = withCredentials(
    path ? await (await import('../config/load.ts')).loadConfig(path) : undefined,
    headers,
  );
  maskErrorsBy(config);
  // Standard input is opened only if it is read, because opening it takes time.
  const stdin = { [Symbol.asyncIterator]: () => process.stdin[Symbol.asyncIterator]() };
  return { ...flags, config, headers, stdin, onSize: tuneForThreads, onProgress: showProgress };
}
