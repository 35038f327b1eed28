import { COMMENT, COMMENT_LIST, FIELD, PULL_REQUEST, START_MARKER } from './grammar.ts';
import type { Item } from './model.ts';

const ISSUE_START =
  /,(?=(?:clean|merged|closed|conflict|changes_requested|unresolved_threads)(?:,|$)|ci_fail|konflux_urls:|review:|review_comment:)/;

export function openItem(header: RegExpExecArray, bucket: string, starts: boolean): Item {
  const [text, , key = '', status = '', rest = ''] = header;
  const kind = /candidates$/i.test(bucket) ? 'candidate' : 'task';
  const repositories = kind === 'task' && /^[\w./-]+$/.test(rest) && rest !== 'None' ? [rest] : [];
  return {
    key,
    kind,
    status,
    bucket,
    starts,
    repositories,
    fields: {},
    pullRequests: [],
    comments: [],
    text: text.trim(),
  };
}

/**
 * Reads the indented lines under an item's header. Only the depth of a line says what it is:
 * two spaces are the script's own, and anything deeper is a comment or a description.
 */
export function createItemReader(item: Item): (line: string) => void {
  let list: string | undefined;
  let field: string | undefined;

  function readOwnLine(line: string): void {
    list = COMMENT_LIST.exec(line)?.[1];
    const pull = PULL_REQUEST.exec(line);
    const [, name, value = ''] = FIELD.exec(line) ?? [];
    field = name;
    if (pull) {
      const [text, repository = '', number, host = '', state = '', issues = ''] = pull;
      const parts = issues.split(ISSUE_START);
      item.pullRequests.push({ repository, number: Number(number), host, state, issues: parts, text: text.trim() });
    } else if (START_MARKER.test(line)) {
      item.starts = true;
      item.bucket = line.includes('MERGED') ? 'MERGED' : 'JIRA FEEDBACK';
    } else if (name) {
      item.fields[name] = value;
      if (name === 'repos' && !value.startsWith('(')) item.repositories = value.split(',').map((each) => each.trim());
    }
  }

  return (line) => {
    if (/^ {2}\S/.test(line)) return readOwnLine(line);
    const header = list === undefined ? null : COMMENT.exec(line);
    const comment = item.comments.at(-1);
    if (list && header) item.comments.push({ list, time: header[1] ?? '', author: header[2] ?? '', body: '' });
    else if (list && comment && line.startsWith('      ')) comment.body += `${comment.body && '\n'}${line.slice(6)}`;
    else if (field === 'description') item.fields.description += `${item.fields.description && '\n'}${line.slice(4)}`;
  };
}
