import type { Act, Step } from '../cycle.ts';

/** A step before its result is known. */
export const intend = (act: Act, aim: string, facts: Partial<Step> = {}): Step => ({
  act,
  aim,
  outcome: 'unknown',
  repository: facts.repository,
  task: facts.task,
  state: facts.state,
  branch: facts.branch,
  pullRequest: facts.pullRequest,
  checkout: facts.checkout,
  tests: facts.tests,
});

/** Writes to a task, PR, MR or ticket. */
export const UPDATES = new Set<Act>(['pr', 'pr-update', 'task', 'transition', 'comment', 'ticket']);

/** Changes to the code. */
export const CHANGES = new Set<Act>(['edit', 'commit', 'push']);

const SERVICES = new Set(['code-host', 'tracker', 'memory', 'web']);

/** The aim of a tool whose service we know only by its MCP server's name, if that. */
export const otherService = (server: string): string => `service ${server}`;
export const isOtherService = (aim: string): boolean => aim.startsWith('service ');

/** Any other aim is on the agent's own machine. */
export const isService = (aim: string): boolean => SERVICES.has(aim) || isOtherService(aim);

/** Whether someone other than the agent answers this step, so that a failure is their refusal. */
export const isRemote = ({ act, aim }: Step): boolean =>
  UPDATES.has(act) || isService(aim) || act === 'memory' || act === 'status' || act === 'operate';

/** `acme/storefront`, a clone URL and `acme%2Fstorefront` all name `storefront`. */
export function repositoryName(reference: string | undefined): string | undefined {
  const name = reference?.split(/\/|%2F/i).findLast(Boolean);
  return name && /^[\w.-]+$/.test(name) ? name.replace(/\.git$/, '') : undefined;
}

const SOURCE_FOLDER = /\/(?:src|lib|pkg|internal|packages|tests?|docs)\//g;

/**
 * Runners clone into `repos/<name>`. The runner itself may live under such a folder, and a repository may have one
 * among its sources, so the last one before any source folder counts.
 */
export function repositoryOfPath(path: string | undefined): string | undefined {
  if (!path?.includes('repos/')) return undefined;
  const rooted = `/${path}`;
  const first = rooted.indexOf('/repos/');
  if (first < 0) return undefined;
  SOURCE_FOLDER.lastIndex = first + '/repos/'.length;
  const at = rooted.lastIndexOf('/repos/', SOURCE_FOLDER.exec(rooted)?.index);
  return /^[\w-][\w.-]*/.exec(rooted.slice(at + '/repos/'.length))?.[0];
}

export const ticketIn = (text: string | undefined): string | undefined =>
  /\b[A-Z][A-Z\d]{1,19}-\d{1,9}\b/.exec(text ?? '')?.[0];

const TEMPORARY = /^(?:\/private)?\/(?:var\/)?tmp\//;
const ALWAYS_SCRATCH =
  /^(?:\/private)?\/(?:var\/)?tmp\/[^/]*$|\/\.claude\/(?:plans|projects)\/|(?:^|\/)data\/cycle-[\w-]+\.json$/;

/** Files outside the work: changing one changes nothing. Some agents do all their work in a temporary folder. */
export const isScratch = (path: string, cwd: string | undefined): boolean =>
  ALWAYS_SCRATCH.test(path) ||
  (cwd !== undefined && TEMPORARY.test(path) && !TEMPORARY.test(cwd) && !path.includes('/repos/'));
