import type { Decision } from '../formats/event.ts';

export interface Comment {
  /** The script's own label for the list: `pr_comments`, `mr_notes`, `jira_comments` or `comments`. */
  list: string;
  author: string;
  /** As printed, without a zone. */
  time: string;
  body: string;
}

export interface PullRequest {
  repository: string;
  number: number;
  host: string;
  state: string;
  issues: string[];
  /** The line as printed. */
  text: string;
}

/** A task or a candidate. */
export interface Item {
  key: string;
  kind: 'task' | 'candidate';
  status: string;
  bucket: string;
  /** Whether its bucket starts a session. */
  starts: boolean;
  /** The repositories that it names and that the script could resolve. */
  repositories: string[];
  /** Its `name: value` lines, such as `title` and `last_addressed`. */
  fields: Record<string, string>;
  pullRequests: PullRequest[];
  comments: Comment[];
  /** Its first line as printed. */
  text: string;
}

export type ScriptKind = 'github' | 'gitlab' | 'jira' | 'kanban' | 'onboarding' | 'custom';

export interface Script {
  name: string;
  kind: ScriptKind;
  /** Null for a team's own script whose text does not tell. */
  status: Decision | null;
  /** The status was read from the script's text, and no record states it. */
  inferred: boolean;
  /** Its first line, or its error. */
  text: string;
  items: Item[];
}
