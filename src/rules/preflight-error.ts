import { list } from '../util/words.ts';
import { inPayload } from './idle.ts';
import { defineRule } from './rule.ts';

const CONSEQUENCES = {
  start: 'The other scripts carried on, so only the work that it would have found was missed.',
  skip: 'The other scripts found nothing, so the runner slept without knowing whether there was work.',
  error: 'No session could start.',
};

export const preflightError = defineRule({
  id: 'preflight-error',
  title: 'A preflight script failed',
  boundary: 'preflight',
  severity: 'error',
  meaning: 'A script failed or broke the one-object protocol, even if the others carried on.',
  firstCheck:
    'run the script by hand: it must exit 0 and print exactly one JSON object, with diagnostics on standard error.',
  wrongWhen: 'It is always a real failure, but one time-out of a provider may need no fix.',
  cycle(cycle) {
    const failed = cycle.scripts.filter(({ status }) => status === 'error');
    if (failed.length === 0) return [];
    const stated = cycle.runner.filter((fact) => fact.kind === 'script' && fact.status === 'error');
    const consequence = cycle.decision ? ` ${CONSEQUENCES[cycle.decision]}` : '';
    return [
      {
        severity: cycle.decision === 'start' ? 'warning' : 'error',
        message: `${list(failed.map(({ name }) => name))} failed.${consequence}`,
        evidence: [
          ...(stated.length ? stated : failed.map(({ text }) => inPayload(cycle, text))),
          cycle.decision === 'start' ? null : cycle.boundaries.decision,
        ],
      },
    ];
  },
});
