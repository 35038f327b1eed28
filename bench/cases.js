// What is timed. In each group the first command is the yardstick of the others.
const cli = (words) => `node bin/cycle-inspect.js ${words}`;
const library = (path) =>
  `node --input-type=module -e 'await (await import("cycle-inspect")).inspect([process.argv[1]])' '${path}'`;

const formats = (path, names = ['json', 'ndjson', 'markdown', 'html']) =>
  Object.fromEntries(names.map((name) => [`--format ${name}`, cli(`'${path}' --format ${name}`)]));

const commands = (path, ...names) => Object.fromEntries(names.map((name) => [name, cli(`${name} '${path}'`)]));

export const groupsOf = (input, peers) => ({
  folder: {
    ccusage: peers.ccusage(input.folder),
    report: cli(`'${input.folder}'`),
    'report, one thread': cli(`'${input.folder}' --threads 1`),
    ...formats(input.folder),
    ...commands(input.folder, 'friction', 'excerpt'),
    library: library(input.folder),
    'bare read': peers.bareRead(input.folder),
    "the guide's three jq commands": peers.jq(input.folder),
  },
  'one cycle': {
    'node -e 0': 'node -e 0',
    report: cli(input.one),
    ...formats(input.one),
    'from a pipe': `cat ${input.one} | ${cli('-')}`,
    ...commands(input.one, 'timeline', 'preflight', 'excerpt', 'redact', 'friction'),
    diff: cli(`diff ${input.good} ${input.one}`),
    rules: cli('rules'),
    library: library(input.one),
  },
  'large transcript': {
    'bare read': peers.bareRead(input.large),
    report: cli(`'${input.large}'`),
    ...commands(input.large, 'redact'),
  },
  'medium transcript': {
    report: cli(`'${input.medium}'`),
    'from a pipe': `cat '${input.medium}' | ${cli('-')}`,
    gzip: cli(`'${input.gzip}'`),
    zstd: cli(`'${input.zstd}'`),
    'as one JSON array': cli(`'${input.array}'`),
    ...commands(input.medium, 'timeline', 'excerpt', 'redact'),
    diff: cli(`diff '${input.short}' '${input.medium}'`),
  },
  redaction: {
    secretlint: peers.secretlint(input.short),
    ...commands(input.short, 'redact'),
  },
  'many cycles': {
    'ZIP, a tenth of the cycles': cli(`'${input.smallZip}'`),
    ZIP: cli(`'${input.zip}'`),
    ...formats(input.zip, ['json', 'html']),
    ...commands(input.zip, 'friction', 'excerpt', 'redact'),
    'dashboard, a tenth of the cycles': cli(input.dashboard),
    'API rows': cli(`'${input.rows}'`),
    'bot.log': cli(`'${input.log}'`),
    'Codex rollouts': cli(`'${input.codex}'`),
  },
});
