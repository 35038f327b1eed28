import { type Detector, list, masking, onMatch, rangeOf } from '../detector.ts';
import type { HostTest } from './public-hosts.ts';

const EMAIL =
  /@(?=(?<domain>(?:[\w\u00c0-\u1fff-]{1,63}\.){1,8}[A-Za-z]{2,24})(?![\w(-]))(?<=(?<local>[\w\u00c0-\u1fff][\w\u00c0-\u1fff.%+-]{0,63}(?:\[bot\])?)@)(?<!:\/\/[^\s/"']{0,200})/y;
/** `icon@2x.png`, `getty@tty1.service`, `x@self.weight` */
const NOT_A_DOMAIN =
  /\.(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|css|md|py|go|txt|ya?ml|lock|patch|tgz|service|socket|timer)$|^self\./;
const STAND_IN_ADDRESS =
  /^(?:user|test|you|me|name|email|admin|dev|foo|someone|alice|bob|john|jane)\d?@example\.(?:com|org|net)$/;
const ROBOTS = /^(?:git|no-?reply)$/;

/** Accounts that belong to a system or an image, and to nobody. */
const SHARED_ACCOUNTS = new Set(
  list(
    'root git runner user username you me name node ubuntu linuxbrew vscode shared public default test testuser example foo xxx x',
  ),
);
const isPersonal = (name: string): boolean => !SHARED_ACCOUNTS.has(name.toLowerCase());

/** A shell's prompt, or a target of scp, on a machine with a short name. */
const LOGIN =
  /@(?=(?<host>[A-Za-z][\w-]{1,62})(?::[~/]| [~\w.-]{1,60}(?:\][$#]| %)))(?<=(?<![^\s["'=→:+])(?<user>[a-z][\w.-]{0,31})@)/y;
const HOME =
  /(?<=^|[^\w.\])}@]|\/mnt\/[a-z]|\/(?:var|export|usr|data|nfs|mnt|srv|file|cygdrive\/[a-z]|[a-z]|Data|host_mnt|Volumes\/[\w -]{1,40})|\s-[A-Za-z])\/(?:Users|home)\/((?:[A-Z][a-z]{1,20} (?=[A-Z][a-z]{1,20}\/))?\w(?:[\w.@\u00c0-\u1fff-]{0,62}[\w\u00c0-\u1fff])?)/dy;
const WINDOWS_HOME =
  /\\(?:Users|users|home)\\{1,8}((?:[\w.\u00c0-\u1fff-]{1,30} (?=[\w.\u00c0-\u1fff-]{1,30}\\))?[\w.~\u00c0-\u1fff-]{0,63}[\w\u00c0-\u1fff])/dy;
/** Claude Code names a project's folder after its path, with dashes. A name with a dash is told by the folder after it. */
const DASHED_HOME =
  /(?<=^|[^\w-]|\b[A-Z]-|-mnt-[a-z])-(?:Users|home)-([A-Za-z0-9]{1,32}(?:-[A-Za-z0-9]{1,32}(?=-(?:code|src|dev|git|work|workspace|repos|[Pp]rojects|Documents|Desktop|Developer|Downloads|Library)\b))?)(?![A-Za-z0-9])/dy;

export const peopleDetectors = (isPublic: HostTest): Detector[] => [
  onMatch(['@'], EMAIL, ({ index, groups }) => {
    const { local, domain } = groups ?? {};
    if (!local || !domain || NOT_A_DOMAIN.test(domain)) return undefined;
    if (STAND_IN_ADDRESS.test(`${local}@${domain}`)) return undefined;
    if (!ROBOTS.test(local)) return rangeOf('email', index - local.length, `${local}@${domain}`);
    return isPublic(domain) ? undefined : rangeOf('host', index + 1, domain);
  }),
  onMatch(['@'], LOGIN, ({ index, groups: { user = '', host = '' } = {} }) => [
    ...(isPersonal(user) ? [rangeOf('user', index - user.length, user)] : []),
    ...(isPublic(host) ? [] : [rangeOf('host', index + 1, host)]),
  ]),
  masking('user', ['~'], /(?<![^\s"'=])~([a-z][\w.-]{2,31})\//dy, isPersonal),
  masking('user', ['pytest-of-'], /pytest-of-([\w.-]{1,32})/dy, isPersonal),
  masking('user', ['/Users/', '/home/'], HOME, isPersonal),
  masking('user', ['\\Users\\', '\\home\\'], WINDOWS_HOME, isPersonal),
  masking('user', ['-Users-', '-home-'], DASHED_HOME, isPersonal),
];
