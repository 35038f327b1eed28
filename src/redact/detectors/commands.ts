import { type Detector, endOf, list, matchAt, onMatch, type Range, rangeOf } from '../detector.ts';
import { isStandIn, readValue, secretAt } from './values.ts';

/** A program's arguments, up to the end of its command. */
const ARGUMENTS = /[\w.-]{1,20}(?=\s)(?:\\\r?\n|[^\n|;&]|[|;&](?![\s&|])){0,2000}/y;

type Read = (text: string, at: number) => Range | undefined;

const password: Read = (text, at) => (text[at] === '-' ? undefined : secretAt('password', text, at));

/** The second half of `user:password`. */
const afterUser: Read = (text, at) => {
  const value = readValue(text, at);
  const split = value?.text.search(/[:%,]/) ?? -1;
  if (!value) return undefined;
  // Some APIs take a key as the user name, with no password.
  if (split === -1) return text[value.start + value.text.length] === ':' ? secretAt('key', text, at) : undefined;
  const secret = value.text.slice(split + 1);
  return isStandIn(secret) ? undefined : rangeOf('password', value.start + split + 1, secret);
};

/** Programs that take a secret by position or after a flag that does not say so, and what leads up to it. */
const PROGRAMS: [names: string, lead: RegExp, read: Read][] = [
  ['mysql mariadb 7z', /\s-p(?=\S)/g, password],
  ['sshpass', /^sshpass\s+-p\s*/g, password],
  ['login mongo twine', /\s-p[ =]/g, password],
  ['redis-cli valkey-cli', /\s(?:-a|AUTH) /g, password],
  ['ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami', /\s-w ?/g, password],
  ['sqlcmd bcp zip unzip ipmitool mosquitto_', /\s-P ?/g, password],
  ['snmpwalk snmpget snmpset snmpbulkwalk', /\s-[cAX] ?/g, password],
  ['setuser', /\s["']?>/g, password],
  ['ssh-keygen', /\s-[NP] /g, password],
  ['openssl', /\s(?:-pass(?:in|out|word)? pass:|-k )/g, password],
  ['htpasswd', /\s-\w{0,4}b\w{0,4} (?:-\w+ ){0,3}(?:\S{1,200} ){1,2}(?=\S+\s*$)/g, password],
  ['curl lftp', /\s(?:-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =])/g, afterUser],
  ['http smbclient', /\s(?:-a|--auth|-U)[ =]/g, afterUser],
  ['secret', /\s--from-literal[ =]["']?[\w.-]{1,253}=/g, password],
  ['vault', /^vault login (?![-\w]+=)|(?<=^vault kv (?:put|patch) .{1,500} )[\w.-]{1,80}=(?!@)/g, password],
  ['rabbitmqctl', /\s(?:add_user|change_password) \S{1,80} /g, password],
  ['pulumi', /\s--secret (?:--path )?[\w:.]{1,80} /g, password],
  ['put-parameter', /\s--value[ =]/g, password],
  ['kubeadm', /\s--(?:token|certificate-key)[ =]/g, password],
];

function program([names, lead, read]: (typeof PROGRAMS)[number]): Detector {
  return {
    cues: list(names),
    find(text, at, found) {
      const command = /[A-Za-z0-9]/.test(text.charAt(at - 1)) ? null : matchAt(ARGUMENTS, text, at);
      if (!command) return at;
      for (const match of command[0].matchAll(lead)) {
        const range = read(text, at + endOf(match));
        if (range) found.push(range);
      }
      return endOf(command);
    },
  };
}

const secretAfter = (cues: string[], lead: RegExp, read = password): Detector =>
  onMatch(cues, lead, (match, text) => read(text, endOf(match)));

export const commandDetectors: Detector[] = [
  ...PROGRAMS.map(program),
  secretAfter(
    ['echo ', 'printf '],
    /\w+ (?:-n |["']%s["'] )?(?=\S{1,300} ?\|[^\n|]{0,200}(?:--password-stdin|--with-token|sudo -S|passwd --stdin))/y,
  ),
  secretAfter(['echo '], /echo (?=\S{1,200} ?\| ?(?:sudo )?chpasswd)/y, afterUser),
  secretAfter(['--password-stdin', '--with-token'], /[\w-]+[^\n<]{0,100}<<< ?/y),
  secretAfter(['mc alias'], /mc alias set \S{1,80} \S{1,300} \S{1,200} /y),
  secretAfter(['net user '], /net user [\w.-]{1,40} (?=\S{6,200} \/)/y),
  secretAfter(['jwt.'], /jwt\.(?:sign|verify|encode|decode)\((?:[\w.]{1,80}|\{[^{}]{0,300}\}), ?(?=["'])/y),
  secretAfter(['sonar.login='], /sonar\.login=/y),
  secretAfter(['wandb login '], /wandb login /y),
  secretAfter(['-creds'], /-creds[ =]/y, afterUser),
  secretAfter(['-SecureString '], /-SecureString (?:-String )?(?=["'])/y),
  secretAfter(['secret set '], /secret set \w{1,80} (?:-b|--body)[ =]/y),
  secretAfter(
    ['identified ', "password '"],
    /(?:identified (?:with \w{1,40} )?by|(?<=(?:with|encrypted|login|user \S{1,60}) )password) (?=["'])/iy,
  ),
  // auth=("user", "password"), HTTPBasicAuth("user", "password"), smtp.login("user", "password")
  secretAfter(
    ['auth', 'login', 'credential'],
    /(?:auth ?= ?|auth|login|credentials?)\((["'])[^"'\n]{1,80}\1, ?(?=["'])/iy,
  ),
];
