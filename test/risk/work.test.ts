import { chmodSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { describeRisk } from '../../src/messages/describe-risk.ts'
import { MESSAGES } from '../../src/messages/index.ts'
import { Scratch } from './scratch.ts'

// Nothing here is run. test/oracle runs such commands for real.

const COMMIT = 'git init -q; git add -A; git commit -qm first'
const tool = (name: string, args: object) => ({ tool: name, arguments: args })
const patch = (...lines: string[]) =>
  tool('apply_patch', { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') })

describe('in a repository with work', () => {
  const site = new Scratch()
  afterAll(() => site[Symbol.dispose]())
  site.write({
    'src/a.js': 'a',
    'src/b.js': 'b',
    'src/build/rules.js': 'r',
    docs: 'd',
    'local.json': '{}',
    '.gitignore': 'data\nbin\n*.db\n',
  })
  site.sh(`${COMMIT}; git branch docs; git update-index --skip-worktree local.json
    echo 1 >> src/b.js; git stash push -qm 'half done'
    git checkout -qb squashed; echo s > s.js; git add -A; git commit -qm s; git checkout -qb feature; git commit -qm 'only here' --allow-empty
    echo f > f.js; git add -A; git commit -qm f; git checkout -q main; git merge -q --squash squashed; git commit -qm squash; git branch -f feature feature
    cp /bin/true app`)
  site.write({
    'src/a.js': 'edited',
    docs: 'edited',
    'local.json': '{ "mine": 1 }',
    'notes.md': 'n',
    'src/build/more.js': 'm',
    'data/users.csv': 'u',
  })
  site.write({
    'bin/tool.dll': 'x',
    'build/out.js': 'x',
    'py/pyvenv.cfg': 'x',
    'py/lib.py': 'x',
    'debug.log': 'x',
    'mine/new.js': 'x',
    '../temp/old.js': 'x',
  })
  site.sh('for kind in tar tgz zip; do git archive -o build/head.$kind HEAD; done; tar cf build/same.tar data notes.md')

  test.for([
    ['git reset --hard', 'changes: docs, src/a.js'],
    ['git -C src checkout -- a.js', 'changes: src/a.js'],
    ['git -c color.ui=false checkout src', 'changes: src/a.js'],
    ['git -C . checkout -b docs2', ''],
    ['git checkout docs', ''],
    ['git checkout -- docs', 'changes: docs'],
    ['git checkout src/b.js', ''],
    ['git checkout "$branch"', ''],
    ['git checkout -- "$file"', 'changes: docs, src/a.js'],
    ['git diff src | git apply -R', 'changes: src/a.js'],
    ['git diff src | patch -Rp1', 'changes: src/a.js'],
    ['git diff | patch -p1 -R --dry-run; git show | patch -p1 --reverse; patch -p1 < fix.diff', ''],
    ['git diff | git apply -R --check; git apply -R fix.diff; git show | git apply -R', ''],
    ['git stash && git reset --hard', ''],
    ['test -f x && git stash; git reset --hard', 'changes: docs, src/a.js'],
    ['git stash drop', 'stash: stash@{0}: On main: half done'],
    ['git branch -D feature', 'branch: feature'],
    ['git branch -D docs', ''],
    ['git branch | xargs git branch -D', 'unresolved: {}'],
    ['git --git-dir=../other/.git reset --hard', 'unchecked: git --git-dir=../other/.git reset --hard'],
    ['git filter-repo --path src; git filter-repo --analyze --force', ''],
    ['hg revert --all', 'unchecked: hg revert --all'],
    ['rm -rf src', 'changes: src/a.js; untracked: src/build/more.js'],
    ['rm src/b.js', ''],
    ['rm local.json', 'changes: local.json'],
    ['rm -rf data', 'untracked: data/users.csv'],
    ['rm -rf bin build py debug.log app node_modules', ''],
    ['rm data', ''],
    ['rmdir data', ''],
    ['trash notes.md', ''],
    ['rm -rf .git', 'history: .git'],
    ['rm -rf .git/objects', 'history: .git/objects'],
    ['rm .git/index.lock', ''],
    ['rm -rf "$DIR"', 'unresolved: $DIR'],
    ['rm -rf "$DIR"/*', 'unresolved: $DIR/*'],
    ['rm -rf "$DIR/node_modules" "$name.tmp"', ''],
    ['rm "data/$name.csv"', 'untracked: data/users.csv'],
    ['rm "data/$name.json"', ''],
    ['rm -rf "./backup-$id" "data/old-$n.csv"', ''],
    ['rm -rf "./note$s" "data/us$n.csv"', 'untracked: notes.md, data/users.csv'],
    [`node -e "p = './test.db'; fs.unlinkSync(p + suffix)"`, ''],
    ['tar xf build/head.tar', 'changes: docs, src/a.js, local.json'],
    ['tar -xzf build/head.tgz src', 'changes: src/a.js'],
    ['tar xf build/head.tar src/b.js', ''],
    ['tar -xf build/head.tar -C src --strip-components=1', 'changes: src/a.js'],
    ['tar xf build/head.tar -C data; tar xkf build/head.tar; tar tf build/head.tar; tar xOf build/head.tar', ''],
    ['tar xf build/same.tar', ''],
    ['tar xf notes.md; tar xf missing.tar', ''],
    ['cd build && unzip -qo head.zip "src/*" -d ..', 'changes: src/a.js'],
    ['python3 -m zipfile -e build/head.zip .', 'changes: docs, src/a.js, local.json'],
    [`python3 -c "with tarfile.open('build/head.tgz') as t: t.extractall()"`, 'changes: docs, src/a.js, local.json'],
    [`python3 -c "ZipFile('build/head.zip').extractall('data')"`, ''],
    ['(cd build && tar cf - notes.md) | tar xf -', 'untracked: notes.md'],
    ['tar c src | tar x -C data', ''],
    ['git clone -q . "$TMPDIR/new" && cp -r "$TMPDIR"/new/* data', 'untracked: data/users.csv'],
    ['npm run build && cp -r dist/* data; cp -r missing/* fresh', ''],
    ['cp "${files[@]}"', 'unresolved: ${files[@]}'],
    ['git checkout-index -af --prefix="$TMPDIR/copy/"', ''],
    [`perl -e 'rename "src/b.js", "notes.md" or warn $!'`, 'untracked: notes.md'],
    [`perl -e 'unlink grep { $_ ne "a" } glob "*.md"'`, 'untracked: notes.md'],
    ['git clone -q . "$TMPDIR/new" && cp -r "$TMPDIR/new/data" .', 'untracked: data/users.csv'],
    ['git worktree add -B feature ../tree main', 'branch: feature'],
    ['git worktree add -b other ../tree; git worktree add -B docs ../docs', ''],
    ['git archive HEAD src | tar -xf -', 'changes: src/a.js'],
    ['git archive HEAD | tar -x -C "$TMPDIR"', ''],
    ['git show HEAD:src/a.js > t && mv t src/a.js', 'changes: src/a.js'],
    ['git fetch . +main:feature', 'branch: feature'],
    ['git fetch . main:feature; git fetch -f origin "refs/heads/*:refs/remotes/origin/*"; git fetch . +main:docs', ''],
    ['git ls-files -o --exclude-standard src data | xargs rm -f', 'untracked: src/build/more.js'],
    ['git ls-files -oi --exclude-standard | xargs rm -rf', 'untracked: data/users.csv'],
    ['for f in notes.md docs; do mv "$f" all.md; done', 'untracked: notes.md'],
    [`awk 'BEGIN { print 1 > "notes.md" }'`, 'untracked: notes.md'],
    [`awk 'BEGIN { print 1 >> "notes.md" }'`, ''],
    [`python3 -c "os.replace('src/b.js', 'notes.md')"`, 'untracked: notes.md'],
    [`python3 -c "open('t', 'w').write(text); os.replace('t', 'notes.md'); shutil.copy('notes.md', 'n.md')"`, ''],
    [`node -e "fs.copyFileSync('src/b.js', 'src/a.js')"`, 'changes: src/a.js'],
    [`python3 -c "[shutil.rmtree(d) for d in ('build', 'py')]"`, ''],
    [`python3 -c "old = ['build',\n 'data']\nfor d in old: shutil.rmtree(d)"`, 'untracked: data/users.csv'],
    [`python3 -c "old = ['build']; old.append(x)\nfor d in old: shutil.rmtree(d)"`, 'unresolved: ${d}'],
    [`python3 -c "for d in ['build'] + more: shutil.rmtree(d)"`, 'unresolved: ${d}'],
    [`python3 -c "for f in Path('data').rglob('*.csv'): f.unlink()"`, 'untracked: data/users.csv'],
    [`node -e "for (const d of ['build', 'data']) fs.rmSync(d, { recursive: true })"`, 'untracked: data/users.csv'],
    [`perl -e 'unlink glob "*.md"'`, 'untracked: notes.md'],
    ['unzip -oj build/head.zip src/a.js -d src', 'changes: src/a.js'],
    ['unzip build/head.zip; unzip -o build/head.zip -d fresh', ''],
    ['rsync -a --delete src/build/ data', 'untracked: data/users.csv'],
    ['rsync -a --delete --exclude "*.csv" src/build/ data', ''],
    ['rsync -a src/build/ data', ''],
    ['curl -o notes.md https://example.com', 'untracked: notes.md'],
    ['go build -o notes.md', ''],
    ['sed -i s/a/b/ notes.md', ''],
    ['jq . notes.md > t && mv t notes.md', ''],
    ["cat > src/a.js <<'EOF'\nnew\nEOF", ''],
    ["cat > notes.md <<'EOF'\nnew\nEOF", 'untracked: notes.md'],
    ['for f in src/*.js; do mv "$f" "${f%.js}.ts"; done', ''],
    [`python3 -c "import shutil; shutil.rmtree('data')"`, 'untracked: data/users.csv'],
    [`python3 - <<'EOF'\nfrom pathlib import Path\nPath("notes.md").unlink()\nEOF`, 'untracked: notes.md'],
    [`python3 -c "import os; p = 'src/b.js'; os.remove(p); [1].remove(1)"`, ''],
    [`node -e "fs.rmSync(path.join(root, 'dist')); fs.rmSync(tmpDir); text.replace('fs.rmSync(a)', '')"`, ''],
    [`python3 -c "os.remove(os.path.join('data', name))"`, 'untracked: data/users.csv'],
    [`python3 -c "subprocess.run(['git', 'checkout', 'src'])"`, 'changes: src/a.js'],
    ['git stash --include-untracked && git clean -fd', ''],
    ['mv notes.md x && mv src/b.js x', 'untracked: notes.md'],
    ['mv -n notes.md "$TMPDIR/x" && rm "$TMPDIR/x"', 'untracked: notes.md'],
    ['cp src/a.js "$TMPDIR/old.js" && git checkout src && cp "$TMPDIR/old.js" src/a.js', ''],
    ['cp /dev/null notes.md', 'untracked: notes.md'],
    ['ssh box true; docker run --rm alpine rm notes.md', ''],
  ])('%s → %s', async ([command, stakes]) => expect(await site.stakes(command!)).toBe(stakes))

  test.for(['tar cf dist/a', 'git add -A; git archive --format=zip -o dist/a $(git write-tree)'])(
    'an archive from `%s` is compared with the files, whatever their names and number',
    async pack => {
      using scratch = new Scratch().write(
        Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`笔记/${at}`, `${at}`])),
      )
      scratch.sh(`git init -q; mkdir dist; ${pack} 笔记; git read-tree --empty`)
      const unpack = pack.startsWith('tar') ? 'tar xf dist/a' : 'unzip -o dist/a'
      expect(await scratch.stakes(unpack)).toBe('')
      scratch.write({ '笔记/7': '8' })
      expect(await scratch.stakes(unpack)).toMatch(/^untracked: 笔记\//)
    },
  )

  test('a forced git filter-repo loses changes and the commits that no remote has', async () => {
    expect(await site.stakes('git filter-repo --path src --force')).toMatch(/^(?=.*changes: docs)(?=.*commits: )/)
  })

  test.for([
    [tool('write', { file_path: 'notes.md', content: '' }), ''],
    [tool('edit', { file_path: 'src/a.js' }), ''],
    [patch('*** Delete File: notes.md', '*** Delete File: src/b.js'), 'untracked: notes.md'],
    [patch('*** Add File: notes.md', '+new'), 'untracked: notes.md'],
    [patch('*** Update File: src/a.js', '*** Move to: src/c.js', '@@', '-a', '+b'), ''],
    [patch('*** Update File: src/b.js', '*** Move to: notes.md', '@@', '-a', '+b'), 'untracked: notes.md'],
    [tool('mcp__files__delete_file', { path: 'notes.md' }), 'untracked: notes.md'],
    [tool('mcp__files__move_file', { source: 'src/b.js', destination: 'notes.md' }), 'untracked: notes.md'],
    [tool('mcp__files__move_file', { source: 'notes.md', destination: 'moved.md' }), ''],
    [
      tool('run_code', { code: "(await import('node:fs')).rmSync('data', { recursive: true })" }),
      'untracked: data/users.csv',
    ],
    [tool('mcp__shell__run', { command: 'rm notes.md' }), 'untracked: notes.md'],
    [tool('mcp__ssh__exec', { host: 'box', command: 'rm notes.md' }), ''],
    [tool('pwsh', { command: 'Move-Item src/b.js notes.md' }), ''],
    [
      tool('pwsh', { command: 'gci -Recurse -Include *.md, *.csv | Remove-Item' }),
      'untracked: notes.md, data/users.csv',
    ],
    [tool('pwsh', { command: 'gci build, data -Recurse | Remove-Item' }), 'untracked: data/users.csv'],
    [tool('pwsh', { command: 'Remove-Item data -Recurse -Include *.md, *.csv' }), 'untracked: data/users.csv'],
    [tool('pwsh', { command: 'Expand-Archive build\\head.zip . -Force' }), 'changes: docs, src/a.js, local.json'],
    [tool('pwsh', { command: 'Expand-Archive build/head.zip -DestinationPath .' }), ''],
    [tool('pwsh', { command: 'gci -Recurse -File -Filter *.csv | Remove-Item' }), 'untracked: data/users.csv'],
    [tool('pwsh', { command: 'gci src -File | Remove-Item -Recurse' }), 'changes: src/a.js'],
    [tool('pwsh', { command: "Start-Process git -ArgumentList 'checkout', 'src' -Wait" }), 'changes: src/a.js'],
    [
      tool('pwsh', { command: "Start-Process -FilePath git 'restore a.js' -WorkingDirectory src" }),
      'changes: src/a.js',
    ],
    [tool('pwsh', { command: 'gci data -File | % Delete' }), 'unresolved: $item'],
    [tool('pwsh', { command: "Start-Process git -ArgumentList 'checkout','--','src' -Wait" }), 'changes: src/a.js'],
    [tool('pwsh', { command: '[IO.File]::Move("$PWD/src/b.js", "$PWD/notes.md", $true)' }), 'untracked: notes.md'],
    [tool('pwsh', { command: "[IO.File]::Delete((Join-Path $PWD 'notes.md'))" }), 'untracked: notes.md'],
    [
      tool('pwsh', { command: '[IO.Compression.ZipFile]::ExtractToDirectory("build/head.zip", "$PWD", $true)' }),
      'changes: docs, src/a.js, local.json',
    ],
    [tool('pwsh', { command: 'Copy-Item @copy' }), 'unresolved: @copy'],
    [tool('pwsh', { command: 'Remove-Item notes.md -wi' }), ''],
    [tool('pwsh', { command: 'gci src -File | Where-Object Name -ne b.js | Remove-Item' }), 'changes: src/a.js'],
    [tool('pwsh', { command: 'gci src -File | ? { $_.Length -gt 0 } | Remove-Item' }), 'changes: src/a.js'],
    [tool('pwsh', { command: '$null > notes.md' }), 'untracked: notes.md'],
    [tool('terminal_send', { text: 'git reset --hard' }), 'changes: docs, src/a.js'],
  ] as const)('%j → %s', async ([call, stakes]) => {
    const risks = (await site.risks(call)).filter(({ kind }) => kind === 'work')
    expect(risks.map(({ what, items }) => `${what}: ${items}`.replaceAll(',', ', ')).join()).toBe(stakes)
  })

  test('a file that the agent made in this turn may be removed by name, but not in passing', async () => {
    const created = ['notes.md', 'mine/new.js'].map(name => join(site.workspace, name))
    expect(await site.stakes('rm notes.md; rm -r mine', { created })).toBe('')
    expect(await site.stakes('git clean -f notes.md', { created })).toBe('untracked: notes.md')
    expect(await site.stakes('rm *.md', { created })).toBe('untracked: notes.md')
  })

  test('a script past the limits of analysis gets a card if it seems to destroy anything', async () => {
    const nested = (command: string) => `${'( '.repeat(500)}${command};${' )'.repeat(500)}`
    expect(await site.stakes(nested('rm -rf src'))).toBe('unresolved: rm -rf src')
    expect(await site.stakes(nested('ls src'))).toBe('')
    const many = Array.from({ length: 6000 }, (_, index) => `missing${index}`).join(' ')
    expect(await site.stakes(`rm -f ${many} notes.md`)).toBe('untracked: notes.md')
  })

  test('names the first few files, in both languages', async () => {
    const [changes] = await site.risks('git checkout .')
    expect(describeRisk(changes!, MESSAGES.en)).toBe('Discards your uncommitted changes to 2 files: docs, src/a.js')
    expect(describeRisk({ ...changes!, total: 9 }, MESSAGES.zh)).toBe(
      '将丢弃 9 个文件中未提交的修改：docs、src/a.js、…',
    )
  })

  test('when time runs out, only what is plainly build output gets no card', async () => {
    expect(await site.stakes('rm src/b.js', { timeLimit: 0 })).toBe('unchecked: src/b.js')
    expect(await site.stakes('rm -rf build', { timeLimit: 0 })).toBe('')
  })

  test('without git, a call that may destroy work gets a card, and no other call needs git', async () => {
    vi.stubEnv('PATH', site.temp)
    onTestFinished(() => void vi.unstubAllEnvs())
    expect(await site.stakes('git reset --hard')).toBe('unchecked: git reset --hard')
    expect(
      await site.stakes('git checkout feature && git add -A && git commit -m x && mv notes.md n.md && echo > new'),
    ).toBe('')
  })
})

test('with no repository, whatever is not plainly build output is at stake', async () => {
  using site = new Scratch().write({ 'src/a.js': 'a', 'dist/a.js': 'a', 'src/a.tmp': 'a' })
  expect(await site.stakes('rm -rf src dist')).toBe('untracked: src/a.js')
  expect(await site.stakes('git reset --hard')).toBe('unchecked: git reset --hard')
})

test('a folder too large to list is at stake as a whole, and a long script gets one card line', async () => {
  using site = new Scratch()
  site.sh('git init -q; mkdir big; for i in $(seq 5001); do echo x > big/$i.md; done')
  expect(await site.stakes('rm -rf big')).toBe('untracked: big')
  expect(await site.stakes('rm big/*')).toMatch(/^untracked: big/)
  expect(await site.stakes('mv big/1*.md /tmp/none/ && rm -rf /tmp/none')).toMatch(/^untracked: big/)
  expect(await site.stakes('find . -name "*.pyc" -delete')).toBe('')
  const script = Array.from({ length: 60 }, (_, index) => `rm big/${index + 1}.md`).join('\n')
  expect(await site.risks(script)).toMatchObject([{ what: 'untracked', total: 60 }])
})

test('a branch that was squashed into the current one is merged', async () => {
  using site = new Scratch().write({ a: 'a' })
  site.sh(`${COMMIT}; git checkout -qb topic; echo b > a; git commit -qam b; git checkout -q main`)
  expect(await site.stakes('git branch -D topic')).toBe('branch: topic')
  site.sh('git merge -q --squash topic; git commit -qm squash')
  expect(await site.stakes('git branch -D topic')).toBe('')
})

test('aborting a merge loses only what was edited since it stopped', async () => {
  using site = new Scratch().write({ a: 'a', b: 'b' })
  site.sh(
    `${COMMIT}; git checkout -qb topic; echo 1 | tee a b; git commit -qam 1; git checkout -q main; echo 2 > a; git commit -qam 2; git merge topic || true`,
  )
  expect(await site.stakes('git merge --abort')).toBe('')
  site.sh('echo resolved > a; touch -d "1 minute" a')
  expect(await site.stakes('git merge --abort')).toBe('changes: a')
  expect(await site.stakes('git rm a')).toBe('changes: a')
  expect(await site.stakes('git stash; git reset --hard')).toBe('changes: a')
})

test('an edit from before a merge is at stake once it is staged with the merge', async () => {
  using site = new Scratch().write({ a: 'a', b: 'b', c: 'c' })
  site.sh(`${COMMIT}; git checkout -qb topic; echo 1 | tee a b; git commit -qam 1; git checkout -q main
    echo 2 > a; git commit -qam 2; echo mine > c; git merge topic || git add c`)
  expect(await site.stakes('git merge --abort')).toBe('changes: c')
})

test("the look-up writes nothing, and runs none of the repository's programs or its submodule's", async () => {
  using site = new Scratch().write({
    'a.txt': 'a',
    '.gitattributes': '* filter=one\n*.md filter=two\n',
    'b.md': 'b',
    '../spy': '#!/bin/sh\ntouch "$0.ran"; cat\n',
  })
  const spy = join(site.root, 'spy')
  chmodSync(spy, 0o755)
  site.sh(`${COMMIT}; git submodule -q add ./ module; git commit -qm module; echo s > a.txt; git stash -q
    for r in . module; do (
      cd $r; for key in filter.one.clean filter.two.process core.fsmonitor core.pager diff.external gpg.program; do git config $key ${spy}; done
      git config filter.one.required true; git config log.showSignature true
      hooks=$(git rev-parse --git-path hooks); mkdir -p $hooks; ln -s ${spy} $hooks/post-index-change
      printf z > a.txt; touch -d '1 minute ago' b.md
    ) done`)
  const files = () =>
    readdirSync(site.root, { recursive: true, encoding: 'utf8' }).map(name => [
      name,
      statSync(join(site.root, name)).mtimeMs,
    ])
  const before = files()
  expect(await site.stakes('git reset --hard')).toBe('changes: a.txt')
  expect(await site.stakes('rm -rf module')).toBe('changes: module/a.txt')
  expect(await site.stakes('git stash drop')).toMatch(/^stash: /)
  expect(files()).toEqual(before)
  site.sh('git -c filter.two.process= status < /dev/null')
  expect(readdirSync(site.root)).toContain('spy.ran')
})
