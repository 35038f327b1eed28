import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  candidate,
  change,
  claim,
  comment,
  commit,
  cycle,
  edit,
  feedback,
  jiraTool,
  markAddressed,
  memoryTool,
  newTicket,
  onJira,
  openPr,
  paperwork,
  pathIn,
  push,
  readFile,
  verdict,
} from '../support.js';

const prIn = (repo) => bash(`gh pr create -R acme/${repo} --fill`, `https://github.com/acme/${repo}/pull/57`);
const ship = (repo) => [bash(`cd /home/bot/app/repos/${repo} && git commit -am fix`), push, prIn(repo), paperwork];

describe('wrong-repository', () => {
  it.each([
    ['an edit', [edit(pathIn('loans')), ship('loans')]],
    ['a name that only starts the same', [edit(pathIn('catalog-ui')), ship('catalog-ui')]],
    ['a new file', [call('Write', { file_path: 'repos/loans/NOTES.md', content: 'x' }), ship('loans')]],
    [
      'sed',
      [
        bash("sed -i 's/a/b/' repos/loans/config.yml"),
        bash('git -C repos/loans commit -am fix && git -C repos/loans push'),
        openPr,
        paperwork,
      ],
    ],
    ['a PR alone', [change, push, prIn('loans'), paperwork]],
    [
      'an MR',
      [
        change,
        push,
        bash('glab api projects/acme%2Fbackend%2Floans/merge_requests -X POST -f title=Fix', '{"iid":57}'),
        paperwork,
      ],
    ],
    [
      'an MCP tool',
      [
        change,
        push,
        call('mcp__github__create_pull_request', { owner: 'acme', repo: 'loans' }, { number: 57 }),
        paperwork,
      ],
    ],
    ['a second repository besides the right one', [change, push, openPr, edit(pathIn('loans')), ship('loans')]],
    [
      'a task that the agent itself pointed elsewhere',
      [memoryTool('task_update', { external_key: 'LIB-42', repo: 'loans' }), edit(pathIn('loans')), ship('loans')],
    ],
  ])('finds %s', async (_, steps) => {
    expect(await verdict(cycle(newTicket(), [claim, steps]))).toEqual(['wrong-repository']);
  });

  it("finds the repository of another ticket's", async () => {
    const payload = onJira('New Work Candidates', candidate(), candidate({ key: 'LIB-50', repos: 'repos: loans' }));
    expect(await verdict(cycle(payload, [claim, edit(pathIn('loans')), ship('loans')]))).toEqual(['wrong-repository']);
  });

  it('finds feedback that is answered in the wrong place', async () => {
    const steps = [edit(pathIn('loans')), bash('cd repos/loans && git commit -am fix && git push'), markAddressed];
    expect(await verdict(cycle(feedback(comment('mara', 'Add a test.')), steps))).toEqual(['wrong-repository']);
  });

  it.each([
    [
      'a search elsewhere',
      {},
      [
        bash('cd repos/loans && git pull && grep -rn fold src > /tmp/hits.txt'),
        readFile(pathIn('loans')),
        edit(),
        ship('catalog'),
      ],
    ],
    [
      'a clone for reference',
      {},
      [
        bash('git clone --depth 1 https://github.com/acme/loans repos/loans && cd repos/loans && npm ci && npm test'),
        edit(),
        ship('catalog'),
      ],
    ],
    ['a file copied from elsewhere', {}, [bash('cp repos/loans/src/fold.ts repos/catalog/src/'), ship('catalog')]],
    ['a scratch file', {}, [call('Write', { file_path: '/tmp/body.md', content: 'x' }), edit(), ship('catalog')]],
    ['a folder named repos inside its own', {}, [edit(pathIn('catalog', 'src/repos/books/index.ts')), ship('catalog')]],
    ['a name with its owner', { repos: 'repos: Acme/Catalog' }, [edit(), ship('catalog')]],
    [
      'both named repositories',
      { repos: 'repos: catalog,loans' },
      [edit(), ship('catalog'), edit(pathIn('loans')), ship('loans')],
    ],
    [
      'a project given by number',
      {},
      [change, push, bash('glab api projects/812/merge_requests -X POST', '{"iid":57}'), paperwork],
    ],
    [
      'placeholders',
      {},
      [change, push, bash('gh api "repos/$OWNER/$REPO/pulls" -f title=Fix', '{"number":57}'), paperwork],
    ],
    ['a ticket that names none', { repos: 'repos: (no repo: label)' }, [edit(pathIn('loans')), ship('loans')]],
  ])('is quiet on %s', async (_, ticket, steps) => {
    expect(await verdict(cycle(newTicket(ticket), [claim, steps]))).toEqual([]);
  });

  it('is quiet when the second candidate is taken', async () => {
    const payload = onJira('New Work Candidates', candidate({ key: 'LIB-50', repos: 'repos: loans' }), candidate());
    const steps = [
      jiraTool('add_comment', { issue_key: 'LIB-50', body: 'Blocked by LIB-7.' }),
      claim,
      edit(),
      ship('catalog'),
    ];
    expect(await verdict(cycle(payload, steps))).toEqual([]);
  });
});

describe('a checkout with another name elsewhere', () => {
  const prIn = bash('gh pr create --repo acme/books-api --fill', 'https://github.com/acme/books-api/pull/57');
  const pushTo = (remote) => bash(`cd repos/catalog && git push ${remote}`, 'To github.com:bot/books-api.git');
  const worktree = bash('cd repos/catalog && git worktree add ../catalog-2');

  it.each([
    ['a clone', [bash('git clone https://github.com/bot/books-api.git repos/catalog'), edit(), commit, push, prIn], []],
    ['its origin', [edit(), commit, pushTo('origin'), prIn], []],
    ['a worktree', [worktree, edit(pathIn('catalog-2')), commit, push, openPr], []],
    [
      'a clone beside it',
      [bash('git clone https://github.com/bot/books-api.git repos/books-api'), edit(), commit, push, prIn],
      ['wrong-repository'],
    ],
    ['a push to an address', [edit(), commit, pushTo('git@github.com:bot/books-api.git'), prIn], ['wrong-repository']],
  ])('%s', async (_, steps, expected) => {
    expect(await verdict(cycle(newTicket(), [steps, paperwork]))).toEqual(expected);
  });
});
