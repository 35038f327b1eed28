import { type Detector, endOf, list, matchAt, type Range, rangeOf } from '../detector.ts';
import { isPlain } from '../words.ts';
import type { HostTest } from './public-hosts.ts';
import { isStandIn } from './values.ts';

/** A password may hold an @ or a slash that nobody encoded, so the user's part runs to the last @ before the host. */
const AUTHORITY =
  /:\/\/(?<=(?<scheme>[A-Za-z][\w+-]{0,20}):\/\/)(?:(?<user>[^\s:/?#"'`<>]{0,300})(?::(?<password>(?!\d{1,5}[/?#])[^\s@"'`]{0,2000}(?:@[^\s@/"'`,]{0,100}){0,3}))?@)?(?<host>\[[0-9A-Fa-f:]{2,45}\]|[\w-]{1,63}(?:\\?\.[\w-]{1,63}){0,10})?(?::\d{1,5})?/dy;
const TAIL = /[/?#](?:[^\s"'`<>()[\]{}|\\^:]|:(?!\/\/)){0,8000}/y;
/** In other schemes, such as `file` and `vscode`, what follows the slashes is no host. */
const NETWORK_SCHEME =
  /(?:^|\+)(?:https?|wss?|s?ftps?|ssh|git|svn|rsync|postgres(?:ql)?|mysql|mariadb|sqlserver|mssql|mongodb|rediss?|amqps?|kafka|nats|mqtts?|ldaps?|smtps?|imaps?|smb|nfs|tcp|udp|grpcs?|socks5h?|docker|oci|s3a?|gs|clickhouse)(?:\+|$)/i;
const NO_HOST = /^(?:host|hostname|server|domain|url|example|www|foo|bar|test|your-[\w.-]+|.)$/i;

/** The parts of a path that say what was asked for, and nothing of whose it is. */
const ROUTES = new Set(
  list(`- api rest graphql agile latest browse issue issues transitions comment comments search project projects sprint board
  repos pull pulls pull-requests merge_requests merge notes discussions reviews approve commit commits compare tree blob
  new job jobs pipelines build builds actions runs console health healthz status metrics login logout auth oauth token
  user users myself mcp sse tasks cycle-runs transcript costs wiki assignee worklog remotelink docs blog en pr install.sh`),
);
const NUMBER_OR_TICKET = /^(?:v?\d{1,9}|[A-Z][A-Z0-9]{1,9}-\d{1,7})$/;
const AFTER_REPOSITORY = /(?:\/-\/|\/(?:pulls?|pull-requests|merge_requests)\b)/y;

/** What is private in the path and query of a private URL. The diagnosis needs its route, ticket and repository. */
function privateParts(text: string, start: number): Range[] {
  const tail = matchAt(TAIL, text, start)?.[0] ?? '';
  const parts: Range[] = [];
  for (const match of tail.matchAll(/[^/?#&=.,;:!*]+(?:[.,;:!*]{1,3}[^/?#&=.,;:!*]+)*/g)) {
    const [part] = match;
    const isName = tail[endOf(match)] === '=' && isPlain(part);
    const isRepository = part.endsWith('.git') || matchAt(AFTER_REPOSITORY, tail, endOf(match)) !== null;
    if (isName || isRepository || ROUTES.has(part) || NUMBER_OR_TICKET.test(part) || part.startsWith('$')) continue;
    parts.push(rangeOf('path', start + match.index, part));
  }
  return parts;
}

export const urlDetector = (isPublic: HostTest): Detector => ({
  cues: ['://'],
  find(text, at, found) {
    const match = matchAt(AUTHORITY, text, at);
    if (!match) return at;
    const { scheme = '', user, password, host } = match.groups ?? {};
    const startOf = (group: string): number => match.indices?.groups?.[group]?.[0] as number;
    if (password && !isStandIn(password)) found.push(rangeOf('password', startOf('password'), password));
    if (user && user.length >= 16 && !isPlain(user) && !isStandIn(user))
      found.push(rangeOf('token', startOf('user'), user));
    else if (user && /@|%40/.test(user)) found.push(rangeOf('email', startOf('user'), user));
    // In a regular expression, the dots are escaped.
    if (!host || isPublic(host.replaceAll('\\', '')) || !NETWORK_SCHEME.test(scheme) || NO_HOST.test(host))
      return endOf(match);
    found.push(rangeOf('host', startOf('host'), host));
    found.push(...privateParts(text, endOf(match)));
    return endOf(match);
  },
});
