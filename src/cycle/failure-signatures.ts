import { anyOf } from '../util/patterns.ts';
import type { FactOf } from './runs.ts';

export interface Signature {
  cause: string;
  /** Ends the sentence "The agent never ran properly: …". */
  what: string;
  firstCheck: string;
  code: RegExp;
  text: RegExp;
  exitCodes?: number[];
}

/** How runners report an agent that did not run. These are for error fields only, never for the conversation. */
export const SIGNATURES: Signature[] = [
  {
    cause: 'binary-missing',
    what: 'its program could not be started',
    firstCheck: "the adapter's command and working directory, and the PATH of the user that the runner runs as.",
    code: /backend_missing|engine_unavailable|not_installed/,
    text: anyOf(
      'i',
      /command not found|failed to start command|is not recognized as an internal/,
      /spawn \S{1,200} ENOENT|ENOENT\b.{0,80}not found|(?:binary|executable)(?: file)? not found/,
    ),
    exitCodes: [127],
  },
  {
    cause: 'process-lost',
    what: 'its process was lost or killed',
    firstCheck: 'whether the runner restarted or the machine ran out of memory at that time.',
    code: /process_(?:lost|detached)|server_shutdown|(?:channel|transport)_lost|harness_crash/,
    text: /process (?:was )?lost|killed by SIG(?:KILL|SEGV|ABRT)|out of memory|OOMKilled/i,
    exitCodes: [137, 139],
  },
  {
    cause: 'auth',
    what: 'the provider refused its credentials',
    firstCheck: "the API key or login in the runner's own environment, which is not your shell's.",
    code: /(?:^|_)auth(?:_|$)|refresh_token|pairing_required/,
    text: anyOf(
      'i',
      /(?<![\w./-]|pid[ =]|line |\w:)40[13](?![\w-]|\.\d)/,
      /unauthori[sz]ed|not logged in|run \/login|authentication[ _]?(?:error|failed|required)|token (?:has )?expired/,
      /(?:invalid|missing|incorrect)[ _-](?:x-)?api[ _-]key|API_KEY (?:is )?(?:not set|missing)/,
    ),
  },
  {
    cause: 'rate-limit',
    what: 'the provider was overloaded or its limit was reached',
    firstCheck: "the account's quota and rate limits, and how many agents share its key at once.",
    code: /rate_limit|quota|transient_upstream/,
    text: /(?<![\w./-]|pid[ =]|line |\w:)[45]29(?![\w-]|\.\d)|rate[ _-]?limit|too many requests|overloaded|quota|usage limit|hit your limit|credit balance/i,
  },
  {
    cause: 'timeout',
    what: 'it ran out of time',
    firstCheck: "the adapter's timeout against how long this work takes, and what the agent was last waiting for.",
    code: /timeout|inactivity/,
    text: /timed[ _]out|timeout ?error|\btimeout\b|ETIMEDOUT|exceeded \d+ ?ms/i,
    exitCodes: [124, 143],
  },
  {
    cause: 'bad-output',
    what: 'the runner could not read what it printed',
    firstCheck: "run the adapter's command by hand: look for a missing output flag, or text printed before the JSON.",
    code: /protocol_error|parse|bad_output/,
    text: /(?:parse|parsing|invalid|malformed|unpars\w{1,5}|not valid).{0,40}(?:JSON|output)|JSON.{0,20}(?:parse|decode)|unexpected (?:token|end of JSON)/i,
  },
];

/** A runner's own code is surer than its words, and those are surer than an exit code. */
export const signatureOf = ({ code, text, exitCode }: FactOf<'runner-error'>): Signature | undefined =>
  SIGNATURES.find((each) => code && each.code.test(code)) ??
  SIGNATURES.find((each) => each.text.test(text)) ??
  SIGNATURES.find((each) => exitCode && each.exitCodes?.includes(exitCode));
