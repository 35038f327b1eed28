import { joined } from '../../report/figures.ts';
import { document, fenced, prose } from '../../report/markdown/escape.ts';
import { place, SYMBOLS, titleOf } from '../../report/phrases.ts';
import { asJson } from '../../report/render.ts';
import type { Finding } from '../../report/report.ts';
import { isFault } from '../../report/standing.ts';
import { findingLines } from '../../report/text/cycle.ts';
import { createLook, hang, type Look, type LookOptions, paragraphs } from '../../report/text/layout.ts';
import { groupBy } from '../../util/group.ts';
import { oneLine } from '../../util/printable.ts';
import { count, list } from '../../util/words.ts';
import { findingsIn } from '../focus.ts';
import type { Preflight, PreflightComment, PreflightItem, PreflightScript } from './preflight.ts';

const LAYERS = new Set<Finding['boundary']>(['preflight', 'false-positive-preflight', 'provider-events', 'task-state']);
const VOICES = {
  request: 'a request',
  suggestion: 'a suggestion',
  approval: 'asks for nothing',
  routine: 'routine',
  reply: 'a reply',
};
const TONES = { start: 'info', skip: 'dim', error: 'error', unknown: 'warning' } as const;
const MOST_NAMED = 4;
const NONE = 'There are no preflight results in this input.';

const findingsOf = (view: Preflight): Finding[] =>
  findingsIn(view).filter((each) => isFault(each) && LAYERS.has(each.boundary));

function describeDecision({ decision, expected, scripts, cycle }: Preflight): string {
  const causes = scripts.flatMap(({ name, status, items }) => {
    const starting = items.filter(({ starts }) => starts).map(({ key, bucket }) => `${key} (${bucket})`);
    return starting.length > 0 ? starting : status === 'start' ? `the ${name} script` : [];
  });
  const named =
    causes.length > MOST_NAMED
      ? [...causes.slice(0, MOST_NAMED - 1), `${causes.length - MOST_NAMED + 1} more`]
      : causes;
  const why = causes.length ? `, ${decision === 'start' ? 'for' : 'in spite of'} ${list(named)}` : '';
  const where = cycle.boundaries.decision ? ` at ${place(cycle.boundaries.decision)}` : '';
  return `Decision${where}: ${decision ?? 'unknown'}${why}.${expected && expected !== decision ? ` Expected: ${expected}.` : ''}`;
}

const describeProtocol = ({ protocol }: Preflight): string | undefined =>
  protocol?.kept
    ? 'It keeps the protocol: exactly one JSON object, with a status and its content.'
    : protocol
      ? `It breaks the protocol: ${protocol.breach}.`
      : undefined;

const statusOf = ({ status, inferred }: PreflightScript): string =>
  `${status ?? 'unknown'}${inferred && status ? ' (inferred)' : ''}`;

function commentLines({ time, author, body, voice, isNew }: PreflightComment, look: Look): string[] {
  const facts = joined(`[${time}] ${author}`, VOICES[voice], !isNew && 'before last_addressed');
  return [...hang('      ', facts, look), ...hang('        ', oneLine(body), look, { most: 3, paint: look.paint.dim })];
}

function itemLines(item: PreflightItem, look: Look): string[] {
  const { paint } = look;
  const fields = Object.entries(item.fields).filter(([, value]) => value);
  return [
    ...hang(item.starts ? '  ▶ ' : '    ', item.text, look, {
      paintLead: paint.info,
      paint: item.starts ? paint.bold : String,
    }),
    ...fields.flatMap(([name, value]) => hang(`      ${name}: `, oneLine(value), look, { most: 2 })),
    ...item.pullRequests.flatMap(({ text }) => hang('      ', text, look)),
    ...item.comments.flatMap((comment) => commentLines(comment, look)),
  ];
}

function bodyLines({ text, items }: PreflightScript, look: Look): string[] {
  const remark = (line: string): string[] => hang('  ', line, look, { paint: look.paint.dim });
  const [opening = '', ...rest] = text.split('\n');
  return [
    ...(text ? remark(opening) : []),
    ...[...groupBy(items, ({ bucket }) => bucket)].flatMap(([bucket, own]) => [
      `  ${bucket} (${own.length})`,
      ...own.flatMap((item) => itemLines(item, look)),
    ]),
    ...rest.flatMap(remark),
  ];
}

async function asText(view: Preflight, options: LookOptions): Promise<string> {
  const look = await createLook(options);
  const { paint } = look;
  const { cycle, scripts, protocol } = view;
  const tone = protocol?.kept ? 'worked' : 'error';
  const scriptLines = (script: PreflightScript): string[] => [
    `${paint.bold(script.name)}  ${paint[TONES[script.status ?? 'unknown']](statusOf(script))}`,
    ...(protocol?.breach ? [] : bodyLines(script, look)),
  ];
  const head = protocol
    ? hang(`${SYMBOLS[tone]} `, describeProtocol(view) ?? '', look, { paintLead: paint[tone], paint: paint[tone] })
    : [
        ...hang('', titleOf(cycle), look, { paint: paint.bold }),
        ...hang('', scripts.length ? describeDecision(view) : NONE, look),
      ];
  return paragraphs([
    head,
    ...findingsOf(view).map((finding) =>
      protocol?.breach ? hang('  ', `First check: ${finding.firstCheck}`, look) : findingLines(finding, look),
    ),
    ...scripts.map(scriptLines),
  ]);
}

async function asMarkdown(view: Preflight): Promise<string> {
  const look = await createLook({});
  const scriptBlocks = (script: PreflightScript): (string | false)[] => {
    const lines = bodyLines(script, look).map((line) => line.slice(2));
    const items = script.items.length > 0 && count(script.items.length, 'item');
    return [`### ${prose(joined(script.name, statusOf(script), items))}`, lines.length > 0 && fenced(lines.join('\n'))];
  };
  return document([
    `## ${prose(titleOf(view.cycle))}`,
    prose(describeProtocol(view) ?? (view.scripts.length ? describeDecision(view) : NONE)),
    ...findingsOf(view).map(({ severity, title, message }) => `**${SYMBOLS[severity]} ${title}.** ${prose(message)}`),
    ...view.scripts.flatMap(scriptBlocks),
  ]);
}

const RENDERERS = { text: asText, json: asJson, markdown: asMarkdown };

export type PreflightFormat = keyof typeof RENDERERS;

export const renderPreflight = async (
  view: Preflight,
  format: PreflightFormat = 'text',
  options: LookOptions = {},
): Promise<string> => RENDERERS[format](view, options);
