import type { ScriptKind } from './model.ts';

interface Known {
  name: string;
  /** Its first line. */
  opens: RegExp;
  /** Its file name, as the log and an error line give it. */
  file: RegExp;
  /** The buckets that start a session. */
  starts: RegExp;
}

const PULL_BUCKETS = /^(?:MERGED|CLOSED|CI FAILING|CONFLICTS|FEEDBACK)$/;
const JIRA_BUCKETS = /^(?:JIRA FEEDBACK|INTERRUPTED|New Work Candidates|Investigation Candidates)$/;

/** The scripts that Řehoř ships. Any other text is a team's own script. */
export const KNOWN_SCRIPTS: Record<Exclude<ScriptKind, 'custom'>, Known> = {
  github: { name: 'GitHub', opens: /^(?:GH PR status: |## GH PR Status\b)/, file: /gh[-_]pr/, starts: PULL_BUCKETS },
  gitlab: { name: 'GitLab', opens: /^(?:GL MR status: |## GL MR Status\b)/, file: /gl[-_]mr/, starts: PULL_BUCKETS },
  onboarding: {
    name: 'Onboarding',
    opens: /^(?:ACTIVE ONBOARDING TASKS \(|CAPACITY: \d|NEW ONBOARDING CANDIDATES \()/,
    file: /onboarding/,
    starts: /^NEW ONBOARDING CANDIDATES$/,
  },
  kanban: { name: 'Jira Kanban', opens: /^## Jira Kanban Preflight\b/, file: /jira[-_]kanban/, starts: JIRA_BUCKETS },
  jira: {
    name: 'Jira',
    opens: /^## Jira (?:Sprint Preflight|Triage)\b/,
    file: /jira[-_](?:sprint|triage)/,
    starts: JIRA_BUCKETS,
  },
};

const KINDS = Object.keys(KNOWN_SCRIPTS) as (keyof typeof KNOWN_SCRIPTS)[];

export const kindOpenedBy = (line: string): keyof typeof KNOWN_SCRIPTS | undefined =>
  KINDS.find((kind) => KNOWN_SCRIPTS[kind].opens.test(line));

export const kindOfFile = (name: string): ScriptKind =>
  KINDS.find((kind) => KNOWN_SCRIPTS[kind].file.test(name)) ?? 'custom';

/** Stands where redaction left another ticket's block out. */
export const LEFT_OUT = '[another ticket, left out]';

export const ERROR_LINE = /^\[PREFLIGHT ERROR\] ([^:]{1,200}):/;
export const BUCKET = /^(?:### ([^(]{1,60}) \(|((?:ACTIVE|NEW) ONBOARDING (?:TASKS|CANDIDATES)) \()/;
export const ITEM = /^( {2})?(\S{1,200}) \[([^\]]{1,60})\] ?(.*)$/s;
export const FIELD = /^ {2}([a-z_]{1,30}):(?: (.*))?$/s;
export const PULL_REQUEST = /^ {2}[PM]R (\S{1,200})[#!](\d+) \((\w+)\) state=(\w+) \[(.*)\]$/s;
export const COMMENT_LIST = /^ {2}(pr_comments|mr_notes|jira_comments|comments)(?: \(\d|: \(none)/;
export const COMMENT = /^ {4}\[([^\]]{0,40})\] (.*):$/s;
export const START_MARKER = /^ {2}\*\*\* (?:HAS NEW JIRA FEEDBACK|PR\/MR MERGED)/;
export const BLIND_START = /^No active tasks →/;

/** What the known scripts print between and after their items. */
export const REMARK =
  /^(?:No active tasks|No eligible work|At capacity \(|-> |done pending archival: |paused: |PAUSED: |DONE \(archive\?\): |\[another ticket)/;
/** Remarks that name tickets. */
export const TICKET_REMARK =
  /^(?:-> Top pick: |done pending archival: |paused: |PAUSED: |DONE \(archive| {2}\S+: .*\(no repo)/s;
