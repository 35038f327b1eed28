import type { Decision } from '../../formats/event.ts';
import { checkScriptOutput, rehorScript } from '../../formats/rehor/script-output.ts';
import { readChunks } from '../../input/chunks.ts';
import { type Analysis, analyse, type Options } from '../../pipeline/analysis.ts';
import { createScreen, type Screen } from '../../pipeline/screen.ts';
import { newComments, type Voice, voiceOf } from '../../preflight/feedback.ts';
import type { Comment, Item, PullRequest, Script } from '../../preflight/model.ts';
import { InputError } from '../../util/errors.ts';
import { expectedDecision } from '../expected.ts';
import { type CycleView, type Focus, focusOn, viewOf, whyNoCycle } from '../focus.ts';
import { screened } from '../screened.ts';
import { type Fixture, fixtureOf } from './fixture.ts';
import { readRemarks } from './remarks.ts';

export interface PreflightComment extends Comment {
  /** How its author and words read. */
  voice: Voice;
  /** It is newer than the task's `last_addressed`. */
  isNew: boolean;
}

export interface PreflightItem extends Omit<Item, 'comments'> {
  comments: PreflightComment[];
}

export interface PreflightScript extends Omit<Script, 'items'> {
  /** What it printed besides its items. */
  text: string;
  items: PreflightItem[];
}

export interface Preflight extends CycleView {
  decision: Decision | null;
  expected: Decision | null;
  scripts: PreflightScript[];
  /** Given for a script's raw output: whether it keeps the one-object protocol, and if not, why. */
  protocol: { kept: boolean; breach: string | null } | null;
  fixture: Fixture;
}

/** A script prints little, and a larger file is something else. */
const LARGEST_OUTPUT = 2 ** 20;
const BREACH = ' broke the protocol: ';

function showItem(item: Item, bots: string[] | undefined, screen: Screen): PreflightItem {
  const line = (text: string): string => screen.line(text);
  const fresh = newComments(item);
  const showPull = ({ repository, number, host, state, issues, text }: PullRequest): PullRequest => ({
    repository: line(repository),
    number,
    host: line(host),
    state: line(state),
    issues: issues.map(line),
    text: line(text),
  });
  const showComment = (comment: Comment): PreflightComment => ({
    list: comment.list,
    author: line(comment.author),
    time: line(comment.time),
    body: screen.text(comment.body),
    voice: voiceOf(comment, bots),
    isNew: fresh.includes(comment),
  });
  const fields = Object.entries(screen.record(item.fields)).map(([name, value]) => [line(name), screen.text(value)]);
  return {
    key: line(item.key),
    kind: item.kind,
    status: line(item.status),
    bucket: line(item.bucket),
    starts: item.starts,
    repositories: item.repositories.map(line),
    fields: Object.fromEntries(fields),
    pullRequests: item.pullRequests.map(showPull),
    comments: item.comments.map(showComment),
    text: line(item.text),
  };
}

export function showScripts(
  { cycle, settings }: Focus,
  remarks: Map<Script, string>,
  screen: Screen,
): PreflightScript[] {
  return cycle.scripts.map((script) => ({
    name: screen.line(script.name),
    kind: script.kind,
    status: script.status,
    inferred: script.inferred,
    text: screen.text(remarks.get(script) ?? ''),
    items: script.items.map((item) => showItem(item, settings.workflow?.bots, screen)),
  }));
}

function protocolOf({ cycle }: Focus, screen: Screen): Preflight['protocol'] {
  if (cycle.format !== rehorScript.name) return null;
  const fact = cycle.runner.find((each) => each.kind === 'script' && each.content === undefined);
  const breach = fact?.text.split(BREACH)[1];
  return { kept: !fact, breach: fact ? screen.line(breach ?? fact.text) : null };
}

/** Output that no reader knows may still be a script's, so the error says how it fails the protocol as well. */
async function refuseUnknown(analysis: Analysis): Promise<never> {
  const why = await whyNoCycle(analysis);
  const [source, ...others] = analysis.sources;
  if (!source || others.length > 0 || !analysis.failed) throw new InputError(why);
  let output = '';
  try {
    for await (const chunk of readChunks(source)) {
      output += chunk.toString();
      if (output.length > LARGEST_OUTPUT) throw new InputError(why);
    }
  } catch (error) {
    throw error instanceof InputError ? new InputError(why) : error;
  }
  const { breach } = checkScriptOutput(output);
  const screen = await createScreen(analysis, new Map([[source.name, 'all']]));
  throw new InputError(
    breach ? `${why}. As a script's output it breaks the protocol: ${screen.line(breach, 200)}` : why,
  );
}

export async function preflightOf(analysis: Analysis): Promise<Preflight> {
  if (analysis.cycles.length === 0) await refuseUnknown(analysis);
  const withPreflight = analysis.cycles.filter(({ boundaries }) => boundaries.preflight);
  const focus = await focusOn(analysis, withPreflight.length > 0 ? withPreflight : analysis.cycles);
  const remarks = await readRemarks(focus);
  return screened([focus], await createScreen(focus, new Map()), (screen) => ({
    ...viewOf(focus, screen),
    decision: focus.cycle.decision,
    expected: expectedDecision(focus),
    scripts: showScripts(focus, remarks, screen),
    protocol: protocolOf(focus, screen),
    fixture: fixtureOf(focus, remarks, screen),
  }));
}

/** What the preflight scripts of one cycle found. Throws InputError if the inputs hold no cycle. */
export const preflight = (inputs: string[], options: Options = {}): Promise<Preflight> =>
  analyse(inputs, options, preflightOf);
