import { asObject, type JsonObject, parseJson } from '../../util/json.ts';
import { splitFences } from './fences.ts';
import { isTool } from './tools.ts';

export interface WrittenCall {
  name: string;
  input: JsonObject;
  /** Only the `@tool(id): {…}` syntax has one. */
  id?: string;
}

/** An assistant message, taken apart. */
export interface Reply {
  thinking: string;
  prose: string;
  calls: WrittenCall[];
}

const THINKING = /<(think|thinking)>(.*?)(?:<\/\1>|$)/gs;
const XML_BLOCK = /^[ \t]*<(tool-use|function_calls)>(.*?)(?:<\/\1>|(?!.))/gms;
const XML_CALL = /<([a-z_][\w.]*)( [^<>]*)?>(.*?)(?:<\/\1>|$)/gs;
const XML_ATTRIBUTE = /="([^"]*)"/g;
const XML_PARAMETER = /<parameter name="(\w+)">(.*?)(?:<\/parameter>|$)/gs;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"' };
const NAMED_CALL = /^@([\w.]+)\(([\w:.-]+)\):\s*(?=\{)/gm;
// One path's output is a Python dict, so strings come in either kind of quotes.
const OBJECT_TOKEN = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|[{}]|\b(?:True|False|None)\b/gs;
const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };

const unescapeXml = (text: string): string => text.replace(/&(lt|gt|amp|quot);/g, (all, name) => ENTITIES[name] ?? all);

function xmlCalls(block: string): WrittenCall[] {
  return Array.from(block.matchAll(XML_CALL), ([, tag = '', attributes = '', body = '']) => {
    const values = Array.from(attributes.matchAll(XML_ATTRIBUTE), ([, value]) => value);
    const name = tag === 'invoke' ? (values.shift() ?? tag) : tag;
    const named = Array.from(body.matchAll(XML_PARAMETER), ([, key, value = '']) => [key, unescapeXml(value)]);
    const written = { args: values.join(' '), content: unescapeXml(body.trim()) };
    return { name, input: named.length > 0 ? Object.fromEntries(named) : written };
  });
}

function asJsonToken(token: string): string {
  if (!token.startsWith("'")) return PYTHON_WORDS[token] ?? token;
  const inner = token.slice(1, -1).replace(/\\.|"/gs, (part) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part));
  return `"${inner}"`;
}

/** The length of the object that a text starts with. */
function objectLength(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(OBJECT_TOKEN)) {
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) return index + 1;
  }
  return text.length;
}

/** Moves the `@tool(id): {…}` calls of a text to `calls`, and returns the rest. */
function takeNamedCalls(text: string, calls: WrittenCall[]): string {
  let rest = '';
  let end = 0;
  for (const { 0: head, 1: name = '', 2: id, index } of text.matchAll(NAMED_CALL)) {
    if (index < end) continue;
    rest += text.slice(end, index);
    const start = index + head.length;
    end = start + objectLength(text.slice(start));
    const written = text.slice(start, end);
    const parsed = parseJson(written) ?? parseJson(written.replace(OBJECT_TOKEN, asJsonToken));
    calls.push({ name, id, input: asObject(parsed ?? { content: written }) });
  }
  return rest + text.slice(end);
}

function takeFromMarkdown(markdown: string, calls: WrittenCall[]): string[] {
  return splitFences(markdown).flatMap(({ info, text }) => {
    if (info === null) return takeNamedCalls(text, calls);
    const [name = '', ...args] = info.split(' ');
    if (!isTool(name)) return `\`\`\`${info}\n${text}\n\`\`\``;
    calls.push({ name, input: { args: args.join(' '), content: text } });
    return [];
  });
}

/** A log does not say which of the three call syntaxes its chat used, so all are looked for. */
export function readReply(content: string): Reply {
  const thoughts: string[] = [];
  const calls: WrittenCall[] = [];
  const spoken = content.replace(THINKING, (all, _tag, thought: string, index: number) => {
    if (index > 0 && content[index - 1] !== '\n') return all;
    thoughts.push(thought.trim());
    return '';
  });
  // XML comes first because its bodies can hold fences. A block after an odd number of fences is only an example.
  let fences = 0;
  let seen = 0;
  const markdown = spoken.replace(XML_BLOCK, (all, _tag, block: string, index: number) => {
    fences += spoken.slice(seen, index).match(/^```/gm)?.length ?? 0;
    seen = index + all.length;
    if (fences % 2 === 1) return all;
    for (const call of xmlCalls(block)) calls.push(call);
    return '';
  });
  return { prose: takeFromMarkdown(markdown, calls).join('\n').trim(), thinking: thoughts.join('\n'), calls };
}
