import { count } from '../util/words.ts';
import { defineRule } from './rule.ts';

const FIRST_CHECKS: [RegExp, string][] = [
  [/\b40[13]\b|auth|api key|log ?in|credential/i, "the credentials that the runner gives the model's client."],
  [/\b429\b|limit|quota|credit|billing/i, "the account's quota and rate limits, and how many agents share them."],
  [/too long|context|\b413\b/i, 'what filled the context: the prompt, or one very large result.'],
  [/\b400\b|invalid_request/i, 'what the API says is wrong with the request; the same request will fail again.'],
  [/\b404\b|model/i, 'the model name, and whether this account or region has it.'],
];

export const apiError = defineRule({
  id: 'api-error',
  title: "The session ended on an error of the model's API",
  boundary: 'runner',
  severity: 'error',
  meaning: "The session ended on an error of the model's API. Errors that it recovered from are info.",
  firstCheck: "the provider's status at that time, and whether the runner retries such a cycle.",
  wrongWhen: 'The file is a copy taken while the client was still retrying.',
  cycle({ ending, apiRetries, boundaries, firstWork }) {
    if (ending?.reason !== 'api-error') {
      if (apiRetries.length === 0) return [];
      const message = `The model's API failed ${count(apiRetries.length, 'time')}, and the session went on.`;
      return [
        {
          severity: 'info',
          title: "The model's API failed, then recovered",
          message,
          evidence: [apiRetries[0], apiRetries.at(-1)],
        },
      ];
    }
    const when = boundaries.toolCall
      ? firstWork
        ? 'after the work had begun'
        : 'before anything was changed'
      : 'before any tool was called';
    return [
      {
        message: `The model's API failed ${when}, and the session never got another answer.`,
        firstCheck: FIRST_CHECKS.find(([sign]) => sign.test(ending.mark.text))?.[1],
        evidence: [firstWork, ending.mark],
      },
    ];
  },
});
