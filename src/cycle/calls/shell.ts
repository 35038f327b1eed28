import { endOfHereDocument, readWord } from './shell-words.ts';

/** One simple command of a command line. */
export interface Segment {
  /** The program's file name, without its folder and without wrappers such as `sudo` or `npx`. */
  program: string;
  args: string[];
  /** The operator before it; a line break counts as `;`. */
  after: '' | ';' | '&&' | '||' | '|';
  /** The file that it writes by `>` or `>>`. */
  writes?: string;
}

/** Longer commands are scripts or data. Only their start is read. */
const MOST_READ = 20_000;

const TOKEN = /[ \t\r]+|\\\n|#[^\n]*|&&|\|\||\|&?|[;\n(){}`]|\$\(|\d?<<<|<<-?|&?\d?>>?(?:&[\d-])?|[&<]/y;
const KEYWORDS = new Set(['!', 'do', 'done', 'elif', 'else', 'esac', 'fi', 'if', 'then', 'until', 'while']);
const WRAPPERS = new Set([
  'bunx',
  'command',
  'env',
  'exec',
  'nice',
  'nohup',
  'npx',
  'sudo',
  'time',
  'timeout',
  'xargs',
]);
const RUNNERS = /^(?:uv|poetry|pipenv|bundle|pnpm|npm|yarn) (?:exec|dlx)$|^(?:uv|poetry|pipenv) run$/;
const INTERPRETERS = /^(?:python[\d.]*|node|bash|sh|zsh|tsx|ruby)$/;
/** Options of a wrapper that take the next word. */
const WRAPPER_OPTION = /^(?:-[us]|--(?:with|project|directory|extra|group|package))$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The index of the word that names what really runs. */
function findProgram(words: string[]): number {
  let wrapped = false;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    const next = words[at + 1] ?? '';
    if (wrapped && WRAPPER_OPTION.test(word)) {
      at++;
      continue;
    }
    if (KEYWORDS.has(word) || ASSIGNMENT.test(word) || (wrapped && /^[-\d]/.test(word))) continue;
    if (word === 'command' && next === '-v') return at;
    const interpreter = INTERPRETERS.test(fileName(word));
    if (WRAPPERS.has(word) || (interpreter && /^[^-]/.test(next))) wrapped = true;
    else if ((interpreter && /^-[mux]$/.test(next)) || (next.length <= 4 && RUNNERS.test(`${word} ${next}`))) {
      wrapped = true;
      at++;
    } else return at;
  }
  return -1;
}

/** The command line inside `sh -c "…"` or `name="$(…)"`. */
function innerScript(program: string, words: string[], at: number): string | undefined {
  if (at < 0) return /^\w+=\$\((.*)\)$/s.exec(words.at(-1) ?? '')?.[1];
  return /^(?:ba|z)?sh$/.test(program) && /^-\w*c$/.test(words[at + 1] ?? '') ? words[at + 2] : undefined;
}

/** Splits a command line well enough to tell what it runs. Nothing is expanded, and no input is an error. */
export function splitCommand(command: string, depth = 0): Segment[] {
  const text = command.slice(0, MOST_READ);
  const segments: Segment[] = [];
  let words: string[] = [];
  let after: Segment['after'] = '';
  let writes: string | undefined;
  let redirect = '';
  let hereDocument = '';

  function close(next: Segment['after']): void {
    const at = findProgram(words);
    const program = fileName(words[at] ?? '');
    const script = innerScript(program, words, at);
    if (script !== undefined && depth < 3) {
      segments.push(...splitCommand(script, depth + 1).map((each, index) => (index ? each : { ...each, after })));
    } else if (at >= 0) segments.push({ program, args: words.slice(at + 1), after, writes });
    if (at >= 0 || next !== ';') after = next;
    words = [];
    writes = undefined;
  }

  for (let at = 0; at < text.length; ) {
    TOKEN.lastIndex = at;
    if (!TOKEN.test(text)) {
      const [word, end] = readWord(text, at);
      if (redirect.startsWith('<<') && redirect !== '<<<') hereDocument = word;
      else if (redirect === '' || redirect === '<<<') words.push(word);
      else if (/^1?>>?$/.test(redirect) && !word.startsWith('/dev/')) writes = word;
      redirect = '';
      at = end;
      continue;
    }
    const token = text.slice(at, TOKEN.lastIndex);
    at = TOKEN.lastIndex;
    if (token === ' ' || /^[ \t\r\\#]/.test(token)) continue;
    if (token === '&&' || token === '||') close(token);
    else if (token[0] === '|') close('|');
    else if (/[<>]/.test(token)) redirect = /&[\d-]$/.test(token) ? '' : token;
    else {
      if (token === '\n' && hereDocument) {
        const end = endOfHereDocument(text, at - 1, hereDocument);
        words.push(text.slice(at, end));
        at = end;
        hereDocument = '';
      }
      close(';');
    }
  }
  close('');
  return segments;
}

/** The value of an option, given as `-R value` or `--repo=value`. */
export function optionValue(args: string[], ...names: string[]): string | undefined {
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    if (arg[0] !== '-') continue;
    if (names.includes(arg)) return args[at + 1];
    const name = names.find((each) => arg.startsWith(each.length === 2 ? each : `${each}=`));
    if (name) return arg.slice(name.length === 2 ? 2 : name.length + 1);
  }
  return undefined;
}
