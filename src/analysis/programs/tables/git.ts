import {
  forcesPush,
  inspectConfig,
  inspectGit,
  inspectRevisions,
  leasesCurrentBranch,
  sharedRefspecs,
} from '../inspect/git.ts'
import { listsMatches, listsTracked } from '../inspect/lists.ts'
import { ACTION, EXACT, PRINTS, QUERY, risking } from '../program.ts'
import type { Program, Table } from '../program.ts'

const HISTORY: Program = {
  ...PRINTS,
  files: 'none',
  values: '-S -G -n|--max-count --grep --author --since --until',
  outputs: '--output',
  writes: '--ext-diff',
  inspect: inspectRevisions,
}
const FILTERS = '--contains --no-contains --merged --no-merged --points-at'
const MERGE: Program = {
  ...ACTION,
  work: 'abort',
  values: '-m|--message -X|--strategy-option -s',
  explicit: '--abort --skip',
}

const SUBCOMMANDS: Table = {
  [`status ls-tree rev-parse rev-list describe name-rev merge-base show-ref show-branch for-each-ref cherry
    count-objects check-ignore check-attr check-ref-format check-mailmap verify-commit verify-tag verify-pack var
    version help show-index patch-id stripspace`]: QUERY,
  'log show diff whatchanged shortlog blame annotate cat-file diff-tree diff-index diff-files range-diff': HISTORY,
  'ls-files': { ...QUERY, inspect: listsTracked },
  'ls-remote': { ...QUERY, writes: '--upload-pack' },
  'merge-tree': { ...QUERY, writes: '--write-tree' },
  grep: {
    inspect: listsMatches,
    ...PRINTS,
    switches: '-l|--files-with-matches|--name-only -L|--files-without-match -c|--count -q|--quiet',
    patternUnless: '-e -f',
    values: '-e -A -B -C',
    inputs: '-f',
    writes: '-O|--open-files-in-pager',
  },
  fsck: { ...QUERY, writes: '--lost-found' },
  'hash-object': { read: true, writes: '-w' },
  archive: { ...QUERY, outputs: '-o|--output' },
  'format-patch': { ...ACTION, outputs: '-o|--output-directory --output', reads: '--stdout' },
  'symbolic-ref': { ...QUERY, exact: true, maxOperands: 1, writes: '-d|--delete' },

  branch: {
    work: 'branch',
    ...QUERY,
    maxOperands: 0,
    values: '--sort --format',
    reads: `-l|--list -a|--all -r|--remotes --show-current ${FILTERS}`,
    writes:
      '-d|--delete -D -m|--move -M -c|--copy -C -u|--set-upstream-to --unset-upstream --edit-description -f|--force',
    explicit: '-d -D -m -M -C -f',
  },
  tag: {
    work: 'branch',
    ...QUERY,
    maxOperands: 0,
    values: '--sort --format -m|--message',
    reads: `-l|--list -n -v|--verify ${FILTERS}`,
    writes: '-d|--delete -a|--annotate -s -m -f|--force',
    explicit: '-d -f',
  },
  config: {
    hazard: { machine: /core\.hookspath \S/i },
    exact: true,
    files: 'none',
    values: '-f|--file --type --default --blob',
    reads: '--get --get-all --get-regexp --get-urlmatch --get-color -l|--list',
    writes: '--unset --unset-all --add --replace-all --rename-section --remove-section -e|--edit',
    inspect: inspectConfig,
  },
  reflog: {
    bare: 'show',
    sub: {
      'expire delete drop': { exact: true, work: 'expire', values: '--expire --expire-unreachable' },
      write: EXACT,
      '*': QUERY,
    },
  },
  remote: {
    bare: 'show',
    sub: { 'show get-url': QUERY, 'remove|rm set-url rename': EXACT, prune: { exact: true, reads: '-n|--dry-run' } },
  },
  stash: {
    bare: 'push',
    values: '-m|--message',
    sub: {
      'list show': HISTORY,
      'push|save': {
        ...ACTION,
        work: 'stash',
        switches: '-u|--include-untracked -a|--all -k|--keep-index -S|--staged',
      },
      'pop apply branch': { ...ACTION, work: 'unstash' },
      'drop clear': { exact: true, work: 'drop-stash' },
    },
  },
  worktree: {
    sub: {
      list: QUERY,
      add: { work: 'add-worktree', values: '-b -B', explicit: '-f|--force -B' },
      remove: { exact: true, work: 'worktree', explicit: '-f|--force' },
      prune: { exact: true, reads: '-n|--dry-run' },
    },
  },
  submodule: {
    bare: 'status',
    sub: {
      'status summary': QUERY,
      deinit: { exact: true, work: 'deinit', explicit: '-f|--force' },
      foreach: { ...QUERY, runs: 'wrapper', shell: 'bash' },
      update: { work: 'deinit', explicit: '-f|--force' },
    },
  },
  notes: { bare: 'list', values: '--ref', sub: { 'list show': QUERY, 'remove prune': EXACT } },
  bisect: { sub: { 'log visualize|view terms': QUERY, run: { runs: 'runner' } } },
  'sparse-checkout': { sub: { list: QUERY } },
  lfs: {
    sub: { 'ls-files status env version locks': QUERY, track: { ...QUERY, maxOperands: 0 }, 'prune migrate': EXACT },
  },
  bundle: { sub: { 'verify list-heads': QUERY } },
  rerere: { sub: { 'status diff remaining': QUERY } },

  add: { work: 'add', files: 'read', switches: '-A|--all -u|--update', reads: '-n|--dry-run', explicit: '-f|--force' },
  commit: {
    work: 'commit',
    ...ACTION,
    values: '-m|--message -C -c --author --date --fixup',
    inputs: '-F|--file',
    switches: '-a|--all -i|--include',
    reads: '--dry-run',
    explicit: '-n|--no-verify',
  },
  push: {
    hazard: { deleteRef: '-d --prune', forcePush: forcesPush, leasedPush: leasesCurrentBranch },
    work: 'publish',
    inspect: args => ({ reserved: sharedRefspecs(args) }),
    names: args => (sharedRefspecs(args).length > 0 ? args.operands.length : 0),
    ...ACTION,
    values: '-o|--push-option',
    switches: '-u|--set-upstream',
    reads: '-n|--dry-run',
    explicit: '-f|--force -d|--delete --force-if-includes --all --receive-pack|--exec',
    marks: { '+': '-f', ':': '-d' },
  },
  'fetch pull': {
    ...ACTION,
    work: 'fetch',
    switches: '-p|--prune',
    reads: '--dry-run',
    explicit: '-f|--force --upload-pack',
    marks: { '+': '-f' },
  },
  checkout: {
    work: 'checkout',
    files: 'write',
    values: '-b -B --orphan --conflict --pathspec-from-file',
    explicit: '-f|--force -B -- --ours --theirs -p|--patch',
    // A path, as against a branch: checking it out discards its edits.
    explicitOperand: /^\.|\/$|\*|(?<!\d)\.[a-z]$|\.[a-z]{2,6}$/i,
    inspect: ({ operands, flags }) =>
      operands.length > 1 && flags.length === 0 ? { explicit: [operands[1]!.value] } : undefined,
  },
  switch: {
    ...ACTION,
    work: 'checkout',
    values: '-c|--create -C|--force-create --orphan --conflict',
    explicit: '-f|--force|--discard-changes -C|--force-create',
  },
  restore: {
    work: 'restore',
    files: 'write',
    values: '-s|--source --pathspec-from-file',
    tasks: '--staged|-S',
    explicit: '-W|--worktree',
    inspect: args => (args.has('--staged') ? undefined : { explicit: ['restore'] }),
  },
  reset: { ...ACTION, work: 'reset', values: '--pathspec-from-file', explicit: '--merge --keep' },
  clean: {
    work: 'clean',
    switches: '-d',
    exact: true,
    files: 'remove',
    values: '-e|--exclude',
    reads: '-n|--dry-run',
    explicit: '-f|--force -x -X',
  },
  rm: {
    work: 'unstage',
    keeps: '--cached',
    values: '--pathspec-from-file',
    exact: true,
    files: 'remove',
    reads: '-n|--dry-run',
    explicit: '-f|--force -r',
  },
  mv: { work: 'replace', files: 'move', reads: '-n|--dry-run', explicit: '-f|--force' },
  'merge cherry-pick revert am': MERGE,
  rebase: { ...MERGE, values: '--onto -X', code: '-x|--exec', explicit: '--abort --skip --root' },
  apply: {
    work: 'unapply',
    switches: '-R|--reverse',
    files: 'read',
    reads: '--check --stat --numstat --summary',
    writes: '--apply',
    explicit: '--unsafe-paths',
  },
  clone: { files: 'last', values: '-b|--branch --depth -o -c|--config', explicit: '-u|--upload-pack -c --template' },
  prune: { exact: true, reads: '-n|--dry-run' },
  'update-ref': { exact: true, work: 'update-ref', values: '-m' },
  'read-tree checkout-index': { exact: true, work: 'read-tree', explicit: '-f|--force' },
  'filter-repo': { exact: true, work: 'filter-repo', switches: '-f|--force' },
  'gc repack filter-branch replace difftool mergetool': EXACT,
  'credential credential-*': risking({ reveal: / (fill|get)$/, replaceSecret: / (reject|erase)$/ }),
}

export const GIT: Table = {
  git: {
    ownOptions: true,
    values: '-c --namespace --config-env',
    chdir: '-C --git-dir --work-tree',
    sub: SUBCOMMANDS,
    inspect: inspectGit,
    examples: {
      read: 'git branch',
      change: ["git -c core.pager='touch x' log", 'git push --force-with-lease origin topic'],
      forcePush: ['git push origin +topic', 'git push --force-with-lease origin HEAD:main'],
      leasedPush: 'git push --force-with-lease',
      deleteRef: 'git push origin :v1',
      machine: 'git config core.hooksPath hooks',
      reveal: 'git credential fill',
      replaceSecret: 'git credential reject',
    },
  },
  'hg svn jj': {
    sub: {
      'status|st log diff blame|annotate cat info list|ls summary id root heads branches': QUERY,
      'revert purge restore abandon': { exact: true, work: 'foreign' },
      'rm|remove|delete': { exact: true, hazard: { delete: /\b\w+:\/\/\S+/ } },
    },
    examples: { read: 'hg status', change: 'hg revert a' },
  },
}
