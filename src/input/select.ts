import { posix } from 'node:path';

export const REASONS = {
  notRecords: 'not records',
  gptmeCopy: "gptme's copies of a conversation",
  filtered: 'by --include or --exclude',
} as const;
export type Reason = (typeof REASONS)[keyof typeof REASONS];

/** `tool-results` holds outputs that Claude Code moved out of a transcript. */
const OTHER_FOLDERS = new Set(['.git', 'node_modules', '__MACOSX', 'tool-results']);
const JUNK = /^\._|^\.DS_Store$|\.meta\.json$/;
const RECORD_NAME = /^[^.]+$|\.(?:jsonl?|ndjson|log|txt|out|zip|gz|zstd?)(?:$|[.-])/i;
const GPTME_COPIES = new Set(['branches', 'views', 'workspace', 'events.jsonl', 'conv-checkpoints.jsonl']);

/** Why a file or folder is never entered, by its own name and by what lies beside it. */
export function reasonToSkip(name: string, hasSibling: (name: string) => boolean): Reason | undefined {
  if (OTHER_FOLDERS.has(name) || JUNK.test(name)) return REASONS.notRecords;
  return GPTME_COPIES.has(name) && hasSibling('conversation.jsonl') ? REASONS.gptmeCopy : undefined;
}

/** The same for a whole path with `/`, any step of which can be the reason. */
export function reasonToSkipPath(path: string, exists: (path: string) => boolean): Reason | undefined {
  let folder = '';
  for (const name of path.split('/')) {
    const reason = reasonToSkip(name, (sibling) => exists(folder + sibling));
    if (reason) return reason;
    folder += `${name}/`;
  }
  return undefined;
}

export const hasZipName = (path: string): boolean => /\.zip$/i.test(path);

/** A file that was named, or found at `path` inside a folder or a ZIP. `name` is how a report shows it. */
export interface Candidate {
  name: string;
  path: string;
  /** The user picked it, by name or by a glob with an ending, so its own ending does not matter. */
  picked: boolean;
}

export type Selector = (candidate: Candidate) => Reason | undefined;

async function compile(globs: string[] = []): Promise<((candidate: Candidate) => boolean) | undefined> {
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, '')).filter(Boolean);
  if (patterns.length === 0) return undefined;
  const { default: picomatch } = await import('picomatch');
  const asShown = picomatch(patterns, { dot: true });
  const atAnyDepth = picomatch(
    patterns.flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]),
    { dot: true },
  );
  return ({ name, path }) => atAnyDepth(path) || asShown(posix.normalize(name));
}

export async function createSelector(options: { include?: string[]; exclude?: string[] }): Promise<Selector> {
  const [included, excluded] = await Promise.all([compile(options.include), compile(options.exclude)]);
  return (candidate) => {
    if (excluded?.(candidate)) return REASONS.filtered;
    // A ZIP is entered like a folder, and its members are asked in turn.
    if (hasZipName(candidate.path)) return undefined;
    if (included) return included(candidate) ? undefined : REASONS.filtered;
    return candidate.picked || RECORD_NAME.test(posix.basename(candidate.path)) ? undefined : REASONS.notRecords;
  };
}
