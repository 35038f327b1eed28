const POD = String.raw`\[pod/[^\]\s]{1,600}\] `;
const COMPOSE = String.raw`[\w.-]{1,100} {1,40}\| `;
const JOB_AND_STEP = String.raw`[^\t{]{1,200}\t[^\t]{1,200}\t\uFEFF?(?=\d{4}-)`;
const STAMP = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)(?: (?:stdout|stderr) F)?(?: |$)`;
const PREFIX = new RegExp(`^\uFEFF?(${POD}|${COMPOSE}|${JOB_AND_STEP})?(?:${STAMP})?`);

/** Takes off what kubectl, Docker Compose or GitHub Actions puts before a program's output. `origin` tells pods apart. */
export function splitLogPrefix(line: string): { origin: string; text: string } {
  const [prefix = '', origin = ''] = PREFIX.exec(line) ?? [];
  return { origin, text: line.slice(prefix.length) };
}
