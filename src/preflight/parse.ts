import { saysNoWork } from '../cycle/wording.ts';
import type { Decision } from '../formats/event.ts';
import { clip } from '../util/text.ts';
import * as grammar from './grammar.ts';
import { createItemReader, openItem } from './items.ts';
import type { Item, Script, ScriptKind } from './model.ts';

export interface Payload {
  scripts: Script[];
  lines: string[];
  /** For each line, the script that printed it and the item that it is part of. */
  owners: { script?: Script; item?: Item }[];
}

const AFTER_SUMMARY =
  /^ {2}(?:(?:last_step|last_addressed|jira_status|onboarding_step|[PM]R \S+ \(\w+\) state)[:=]|\*\*\* |\[jira unavailable)/;
const SUMMARY_LENGTH = 150;

/** A task's summary is printed raw, so its further lines stand at the margin. Returns the index of its last. */
function endOfSummary(lines: string[], start: number): number {
  let length = (lines[start] ?? '').length - '  summary: '.length;
  for (let at = start + 1; at < lines.length && length <= SUMMARY_LENGTH; at++) {
    const line = lines[at] ?? '';
    if (AFTER_SUMMARY.test(line)) return at - 1;
    if (grammar.ITEM.test(line) || grammar.kindOpenedBy(line)) break;
    length += line.length + 1;
  }
  return start;
}

const AFTER_PAUSED = /^(?:No eligible work|At capacity \(|### \w+ (?:Work )?Candidates \()/;

/** So are the reasons why tasks are paused. */
function endOfReasons(lines: string[], start: number): number {
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (AFTER_PAUSED.test(line)) return at - 1;
    if (grammar.kindOpenedBy(line) || line.startsWith('paused: ')) break;
  }
  return start;
}

function readScripts(lines: string[]): Payload {
  const scripts: Script[] = [];
  const owners: Payload['owners'] = [];
  let bucket = '';
  let item: Item | undefined;
  let readItemLine: ((line: string) => void) | undefined;

  function open(name: string, kind: ScriptKind, status: Decision | null, text: string): void {
    scripts.push({ name, kind, status, inferred: status !== 'error', text: clip(text), items: [] });
    bucket = '';
    item = undefined;
  }

  /** Returns false for a line that this script would not print. */
  function readKnown(script: Script, kind: keyof typeof grammar.KNOWN_SCRIPTS, line: string): boolean {
    const heading = grammar.BUCKET.exec(line);
    if (heading) bucket = heading[1] ?? heading[2] ?? '';
    const starts = grammar.KNOWN_SCRIPTS[kind].starts.test(bucket);
    if (heading && !starts && !/^(?:CLEAN|ACTIVE ONBOARDING TASKS)$/.test(bucket)) return false;
    if ((heading && starts) || grammar.BLIND_START.test(line) || grammar.START_MARKER.test(line))
      script.status = 'start';

    const header = bucket ? grammar.ITEM.exec(line) : null;
    const listed = bucket === 'CLEAN' || bucket === 'NEW ONBOARDING CANDIDATES';
    if (header && Boolean(header[1]) === listed) {
      item = openItem(header, bucket, starts);
      readItemLine = createItemReader(item);
      script.items.push(item);
    } else if (
      heading ||
      (grammar.REMARK.test(line.trimStart()) && !/^ {3}/.test(line)) ||
      grammar.kindOpenedBy(line)
    ) {
      item = undefined;
    } else if (!line.startsWith(' ')) return false;
    else if (item) readItemLine?.(line);
    return true;
  }

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (line === '') {
      owners.push({ script: scripts.at(-1) });
      continue;
    }
    const startsParagraph = at === 0 || lines[at - 1] === '';
    const kind = startsParagraph ? grammar.kindOpenedBy(line) : undefined;
    const amongErrors = scripts.length === 0 || scripts.at(-1)?.status === 'error';
    const failed = amongErrors ? grammar.ERROR_LINE.exec(line)?.[1] : undefined;
    if (failed) open(failed, grammar.kindOfFile(failed), 'error', line);
    else if (kind && !(kind === 'onboarding' && scripts.at(-1)?.kind === kind)) {
      open(grammar.KNOWN_SCRIPTS[kind].name, kind, 'skip', line);
    }

    const script = scripts.at(-1);
    const known =
      script && script.kind !== 'custom' && script.status !== 'error' && readKnown(script, script.kind, line);
    const goesOn = script?.kind === 'custom' && script.status !== 'error' && !/^##? /.test(line);
    if (!failed && !known && !goesOn && startsParagraph) open(nameOfCustom(line), 'custom', null, line);

    let last = at;
    if (item && line.startsWith('  summary: ')) last = endOfSummary(lines, at);
    else if (known && line.startsWith('paused: ')) last = endOfReasons(lines, at);
    for (const owner = { script: scripts.at(-1), item }; owners.length <= last; ) owners.push(owner);
    at = last;
  }
  return { scripts, lines, owners };
}

const nameOfCustom = (line: string): string =>
  /^(?:#+ )?([A-Za-z][\w -]{0,40}?) ?(?:[:(]|$)/.exec(line)?.[1] ?? 'Custom';

/** A team's own script says nothing of its status, but the decision and the other scripts often do. */
function inferCustom({ scripts, lines, owners }: Payload, decision: Decision | null): void {
  const unknown = scripts.filter((script) => script.status === null);
  const texts = new Map(unknown.map((script) => [script, '']));
  lines.forEach((line, at) => {
    const script = owners[at]?.script;
    if (script && texts.has(script)) texts.set(script, `${texts.get(script)}${line}\n`);
  });
  const needsStarter = decision === 'start' && !scripts.some((script) => script.status === 'start');
  const busy = new Set(unknown.filter((script) => !saysNoWork(texts.get(script) ?? '')));
  const starters = new Set(needsStarter ? (busy.size ? busy : unknown) : []);
  for (const script of unknown) {
    if (starters.has(script)) script.status = starters.size === 1 ? 'start' : null;
    else if (decision === 'skip' || !busy.has(script)) script.status = 'skip';
  }
}

/** When every script fails, the runner stores their bare errors, one a paragraph. */
function readErrors(lines: string[]): Payload {
  const scripts: Script[] = [];
  const owners = lines.map((line, at) => {
    if (line && (at === 0 || lines[at - 1] === '')) {
      const name = /^[\w.-]+\.py\b/.exec(line)?.[0] ?? 'A script';
      scripts.push({
        name,
        kind: grammar.kindOfFile(name),
        status: 'error',
        inferred: true,
        text: clip(line),
        items: [],
      });
    }
    return { script: scripts.at(-1) };
  });
  return { scripts, lines, owners };
}

/** Reads the scripts' joined texts. `decision` is what the runner made of them, where that is known. */
export function parsePayload(text: string, decision: Decision | null): Payload {
  const lines = text.split(/\r?\n/);
  if (decision === 'error' && !grammar.ERROR_LINE.test(text)) return readErrors(lines);
  const payload = readScripts(lines);
  inferCustom(payload, decision);
  return payload;
}
