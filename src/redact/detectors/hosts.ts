import { anyOf } from '../../util/patterns.ts';
import { type Detector, list, masking, matchAt, onMatch, rangeOf } from '../detector.ts';
import { isPlain } from '../words.ts';
import type { HostTest } from './public-hosts.ts';

/** Endings that code and file names hardly use. */
const SURE = list('com corp lan intranet intra localdomain svc edu gov arpa');
/** Endings that are also properties or extensions: a name needs some sign of being a host. */
const LIKELY = list('net org io internal local cloud consul');
const POSSIBLE = list(
  'dev app ai co tech biz info home private prod test example de cz uk eu fr nl ch at se us ca au jp cn ru br',
);

const DOTTED_NAME =
  /\.(?<ending>[A-Za-z]{2,11})(?![\w(-]|\.\w)(?<=(?<![\w.$%\\-])(?:\*?\.(?=[\w-]+\.[\w-]+\.))?(?<name>(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}\.){1,10}[A-Za-z]+))/y;
const CODE_START =
  /^(?:this|self|cls|java|javax|jakarta|android|kotlin|scala|com|org|net|io|System|os|sys|process|import|module|window|config|cfg|conf|settings|options|opts|props|state|ctx|req|res|args|env|data|obj|item|node|user|\w)\./;
const MACHINE_WORD =
  /(?:^|[.-])(?:www|api|db|git|gitlab|jira|wiki|ci|jenkins|prod|stage|staging|corp|internal|vpn|mail|smtp|registry|vault|sso|grafana|redis|postgres|bastion|cluster|svc)\d*[.-]/;
const HOST_BEFORE =
  /(?<=(?:(?:host(?:name)?|server|domain|address|endpoint|proxy|machine|registry)["']?(?: ?[:=] ?| )|(?:ssh|ping|dig|nslookup|curl|telnet|lookup|resolve|reach|connect(?:ing|ed|ion)? to|ENOTFOUND|EAI_AGAIN|-h) |\w@)["'`]?)/iy;
const PORT_OR_PATH = /:\d{2,5}\b(?!:)|\/\w/y;

function isHost(name: string, ending: string, text: string, start: number): boolean {
  if (/[A-Z]/.test(name) && /[a-z]/.test(name)) return ending === 'com' || (ending === 'local' && name.includes('-'));
  if (matchAt(PORT_OR_PATH, text, start + name.length) && !/^\w\./.test(name) && text[start - 1] !== '/') return true;
  const lower = name.toLowerCase();
  if (SURE.includes(ending)) return !CODE_START.test(lower) || (ending === 'com' && name.split('.').length > 2);
  if (CODE_START.test(name) || /[^/]\/$/.test(text.slice(Math.max(0, start - 2), start))) return false;
  const labels = name.split('.').length;
  if (matchAt(HOST_BEFORE, text, start) || (labels > 2 && MACHINE_WORD.test(lower))) return true;
  return LIKELY.includes(ending) && (labels > 2 || /[\d-]/.test(name) || MACHINE_WORD.test(lower) || !isPlain(name));
}

/** After these, a name can only be a host's, whatever it ends in. */
const BEFORE_HOST = anyOf(
  '',
  /resolve host(?:name)?:? |ENOTFOUND |EAI_AGAIN |connect to host |tcp: lookup |unknown host:? /,
  /UnknownHostException: |translate host name "|Pool\(host='/,
  /(?:(?<=[A-Z_])|\b)HOST(?:NAME)?=["']?|--host(?:name)?[ =](?=\S{1,63}[.\d-])/,
  /\bHostName |\bserver_name (?=[\w-]{1,63}\.)/,
  /\bssh (?:-\w \S{1,99} ){0,4}[\w.-]{1,32}@/,
  /\b(?:scp|rsync) (?:\S{1,200} ){0,6}?[\w.-]{1,32}@(?=[\w.-]{1,253}:)/,
);
const NAMED_HOST = new RegExp(
  String.raw`(?:${BEFORE_HOST.source})([A-Za-z][\w-]{1,62}(?:\.[\w-]{1,63}){0,10})(?![\w(])`,
  'dy',
);
const NAMED_HOST_CUES = [
  'resolve host',
  'ENOTFOUND',
  'EAI_AGAIN',
  'connect to host',
  'tcp: lookup',
  'unknown host',
  'UnknownHost',
  'translate host',
  'Pool(host',
  'HOST=',
  'HostName',
  'server_name ',
  '--host',
  'ssh ',
  'scp ',
  'rsync ',
];

/** Host names outside URLs. `main.rs`, `run.sh` and `config.server.local` are none. */
export function hostDetectors(isPublic: HostTest): Detector[] {
  const endings = [...SURE, ...LIKELY, ...POSSIBLE];
  return [
    onMatch(
      endings.map((ending) => `.${ending}`),
      DOTTED_NAME,
      (match, text) => {
        const { name = '', ending = '' } = match.groups ?? {};
        const start = match.index + match[0].length - name.length;
        const isPrivate =
          endings.includes(ending.toLowerCase()) && isHost(name, ending.toLowerCase(), text, start) && !isPublic(name);
        return isPrivate ? rangeOf('host', start, name) : undefined;
      },
    ),
    // A Windows share
    masking(
      'host',
      ['\\\\'],
      /(?<![^\s"'=→:+])\\\\([A-Za-z][\w.-]{3,253})\\[A-Za-z][\w$-]{2}/dy,
      (host) => !isPublic(host),
    ),
    masking(
      'host',
      NAMED_HOST_CUES,
      NAMED_HOST,
      (host) => !isPublic(host) && !CODE_START.test(host) && !/^(?:host|hostname|name|server)$/i.test(host),
    ),
  ];
}
