import { type Detector, masking, matchAt, onMatch, type Range } from '../detector.ts';
import { MARGIN } from './margins.ts';
import { isStandIn, secretAt } from './values.ts';

/** How far from its `kind` a manifest's data is looked for. kubectl prints the data first. */
const MANIFEST_REACH = 20_000;
const SECRET_KIND = /kind"?: ?["']?Secret\b/y;
const MANIFEST_BEFORE = /(?<=(?:^|\n---|kind"?: ?["']?[A-Z])(.*?))/sy;
const YAML_DATA = new RegExp(String.raw`^${MARGIN}([ +-]{0,40})(?:data|stringData):[ \t]{0,40}\r?$`);
const YAML_ENTRY = new RegExp(String.raw`^${MARGIN}([ +-]{0,40})([\w.-]{1,253}:[ \t]{1,40})?`);
const JSON_DATA = /"(?:data|stringData)": ?\{[^{}]*\}/g;

function yamlSecrets(manifest: string): Range[] {
  const ranges: Range[] = [];
  let dataIndent: number | undefined;
  let entryIndent: number | undefined;
  for (const { 0: line, index } of manifest.matchAll(/^.+/gm)) {
    const [lead = '', indent = '', key] = YAML_ENTRY.exec(line) ?? [];
    if (dataIndent === undefined || indent.length <= dataIndent) {
      dataIndent = YAML_DATA.exec(line)?.[1]?.length;
      entryIndent = undefined;
      continue;
    }
    entryIndent ??= indent.length;
    // The lines of an embedded file are left to the other detectors.
    const range = key && indent.length === entryIndent && secretAt('secret', manifest, index + lead.length);
    if (range) ranges.push(range);
  }
  return ranges;
}

const jsonSecrets = (manifest: string): Range[] =>
  [...manifest.matchAll(JSON_DATA)].flatMap((data) =>
    [...data[0].matchAll(/": ?(?=")/g)].flatMap(
      (colon) => secretAt('secret', manifest, data.index + colon.index + colon[0].length) ?? [],
    ),
  );

/** Every value of a Kubernetes Secret, whatever its key is called. */
const kubernetesSecret: Detector = {
  cues: ['kind:', 'kind":'],
  find(text, at, found) {
    if (!matchAt(SECRET_KIND, text, at)) return at;
    const reach = text.slice(Math.max(0, at - MANIFEST_REACH), at);
    const before = matchAt(MANIFEST_BEFORE, reach, reach.length)?.[1] ?? '';
    const after = text.slice(at, at + MANIFEST_REACH);
    const end = after.search(/\n---|(?<!^)kind"?: ?["']?(?:Secret|ConfigMap)/);
    const manifest = before + (end === -1 ? after : after.slice(0, end));
    const start = at - before.length;
    for (const range of [...yamlSecrets(manifest), ...jsonSecrets(manifest)]) {
      found.push({ ...range, start: start + range.start, end: start + range.end });
    }
    return at;
  },
};

const isReal = (value: string): boolean => !isStandIn(value);

/** Files that hold a secret by its position. */
export const configFileDetectors: Detector[] = [
  kubernetesSecret,
  // .netrc
  onMatch(
    ['login '],
    /login(?<=(?:machine \S{1,253}|default)\s{1,40}login) \S{1,200}\s{1,40}password /y,
    (match, text) => secretAt('password', text, match.index + match[0].length),
  ),
  // .pgpass: host:port:database:user:password
  masking(
    'password',
    [':0000', ':*:'],
    /:(?<=(?:^|[\s"'=→])(?:[A-Za-z*][\w.-]{0,253}|[\d.]{7,15}):)(?:[56]\d{3}|[12]543\d|3306|\*):(?:[A-Za-z_][\w-]{0,62}|\*):[A-Za-z_*][\w.@-]{0,62}:([^\s"']{3,4000})/dy,
    isReal,
  ),
  // Password hashes, as in /etc/shadow and .htpasswd
  masking(
    'password',
    ['$0$', '$0a$', '$0b$', '$0y$', '$y$', '$apr0$', '$argon'],
    /\$(?:[156y]|2[aby]|apr1|argon2i?d?)\$[\w./$=,+]{20,4000}/y,
  ),
  // Bundler's credentials for a private source
  masking(
    'password',
    ['BUNDLE_'],
    /BUNDLE_\w{1,100}__(?:COM|IO|ORG|NET|DEV)(?:=|: )["']?(?:[\w.@-]{1,80}:)?([\w+/=-]{8,400})/dy,
    isReal,
  ),
  // Oracle's user/password@database
  masking('password', ['sqlplus ', ':thin:'], /(?:sqlplus (?:-\w )?|:thin:)\w{1,40}\/([^\s@]{1,100})@/dy, isReal),
  // Go's MySQL driver: user:password@tcp(host)
  masking('password', ['@tcp('], /(?<=\w:(?<head>[^\s:"']{1,100}))(?=@tcp\()/y, isReal),
];
