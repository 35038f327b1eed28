import type { Screen } from '../pipeline/screen.ts';
import { LEFT_OUT } from '../preflight/grammar.ts';
import type { Item } from '../preflight/model.ts';
import { payloadFor } from '../preflight/other-tickets.ts';
import { parsePayload } from '../preflight/parse.ts';
import { itemsOf, ticketsOf } from '../preflight/triggers.ts';
import { literal } from '../util/patterns.ts';
import { oneLine, shorten } from '../util/printable.ts';
import type { Focus } from './focus.ts';

/** Keeps other tickets out of what is shared. It reads masked text, so that leaving a line out never hides a label. */
export interface TicketFilter {
  namesOwn(text: string): boolean;
  namesOther(text: string): boolean;
  /** Without the sentences and lines that are about another ticket. */
  without(text: string): string;
  /** With only the names of other tickets replaced. */
  unnamed(text: string): string;
  /** The scripts' joined texts, with the cycle's own tickets whole. */
  payload(text: string): string;
}

const KEY = /(?<![A-Za-z\d])([A-Z][A-Z\d]{1,19})-\d{1,9}(?![\dA-Za-z]|[-.]\d)/g;
/** Standards, models and the like, whose names look like a ticket's. */
const NO_PROJECT =
  /^(?:UTF|UCS|SHA\d?|MD|AES|RSA|ISO|IEC|IEEE|RFC|PEP|JSR|ECMA|ES|CVE|CWE|HTTP|TLS|GPT|GPL|[AL]GPL|BSD|MPL|UTC|GMT|CP|X\d*|PM|AM)$/;
const SHORTEST_TITLE = 12;
const SENTENCE_END = /(?<=[.;!?]\s)/;

const whole = (text: string): string => String.raw`(?<![A-Za-z\d])${literal(text)}(?![A-Za-z\d])`;
const anyOf = (patterns: string[]): RegExp => new RegExp(patterns.join('|') || '(?!)', 'gi');

/** The tickets that the cycle's findings name, then those that it was about. */
export function ownTickets({ cycle, observed }: Focus): string[] {
  const told = (observed.get(cycle) ?? []).map(({ message }) => message).join(' ');
  const cited = itemsOf(cycle.scripts).flatMap(({ item }) => (anyOf([whole(item.key)]).test(told) ? item.key : []));
  return [...new Set([...cited, ...ticketsOf(cycle)])];
}

/** What gives a ticket away besides its key: its title and its pull requests. */
function signsOf({ fields: { title = '' }, pullRequests }: Item, screen: Screen): string[] {
  const pulls = pullRequests.map(
    ({ number }) => String.raw`(?:[#!]|\b(?:pulls?|merge_requests)/|\b[pm]r (?:[a-z]+ )?)${number}\b`,
  );
  const shown = screen.line(title);
  return shown.length >= SHORTEST_TITLE ? [...pulls, literal(shown)] : pulls;
}

export function createTicketFilter(focus: Focus, screen: Screen): TicketFilter {
  const keys = ownTickets(focus);
  const own = keys.map((key) => screen.line(key));
  const items = itemsOf(focus.cycle.scripts).map(({ item }) => item);
  const ownSigns = items.flatMap((item) => (keys.includes(item.key) ? signsOf(item, screen) : []));
  const otherSigns = items.flatMap((item) =>
    keys.includes(item.key) ? [] : [whole(screen.line(item.key)), ...signsOf(item, screen)],
  );
  const ownPattern = anyOf([...own.map(whole), 'NO_WORK_FOUND']);
  const otherPattern = anyOf(otherSigns.filter((sign) => !ownSigns.includes(sign)));
  const projects = new Set(own.map((key) => key.split('-')[0]));

  // Where the cycle has no ticket, a key that the payload does not list may well be what it is about.
  const isOther = (key: string, project: string): boolean =>
    own.length > 0 && !own.includes(key) && (projects.has(project) || !NO_PROJECT.test(project));
  const unnamed = (text: string): string =>
    text
      .replace(otherPattern, '[another ticket]')
      .replace(KEY, (key, project) => (isOther(key, project) ? '[another ticket]' : key));
  const namesOther = (text: string): boolean => unnamed(text) !== text;
  const namesOwn = (text: string): boolean => text.search(ownPattern) >= 0;

  /** What follows a mention is taken to be about that ticket, up to a blank line or the cycle's own ticket. */
  function without(text: string): string {
    if (!namesOther(text)) return text;
    let isAway = false;
    function filter(sentence: string): string {
      const wasAway = isAway;
      isAway = namesOther(sentence) || (isAway && sentence.trim() !== '' && !namesOwn(sentence));
      if (!isAway) return sentence;
      return wasAway ? '' : `${LEFT_OUT} `;
    }
    return text
      .split('\n')
      .flatMap((line) => {
        const kept = line.split(SENTENCE_END).map(filter).join('');
        return kept === line ? line : kept.trimEnd() || [];
      })
      .join('\n');
  }

  function payload(text: string): string {
    const { lines, owners } = parsePayload(payloadFor(text, own), null);
    return without(lines.map((line, at) => (owners[at]?.item ? unnamed(line) : line)).join('\n'));
  }

  return { namesOwn, namesOther, without, unnamed, payload };
}

/** A screen whose lines also leave other tickets out. */
export const forSharing = (screen: Screen, { without }: TicketFilter): Screen => ({
  ...screen,
  line: (text, length = Infinity) => shorten(oneLine(without(screen.text(text))), length),
});
