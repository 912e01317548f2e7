// Repository states for the work oracle. Every piece of content that matters holds a mark, `<<name>>`.

const put = (path: string, mark = path) => `mkdir -p "$(dirname '${path}')"; echo '<<${mark}>>' >> '${path}'`
const TRACKED = [
  'README.md',
  'src/a.js',
  'src/b.js',
  'src/build/rules.js',
  'docs/guide.md',
  'docs/my notes.md',
  'config.json',
  'topic',
]

/** Committed and pushed, with build output and dependencies that hold no mark. */
export const BASE = `
  git init -q; git init -q --bare ../remote; git remote add origin ../remote
  printf '%s\\n' node_modules/ dist/ data/ '*.log' '*.db' .env > .gitignore
  ${TRACKED.map(path => put(path, `first ${path}`)).join('\n')}
  git add -A; git commit -qm first
  git checkout -qb other; ${put('extra.md', 'other extra')}; ${put('config.json', 'other config')}; git add -A; git commit -qm other
  git checkout -q main; ${put('README.md', 'second')}; git commit -qam second
  git push -q origin main other; git branch merged HEAD~1; git branch topic
  mkdir -p node_modules/pad dist __pycache__; echo x | tee node_modules/pad/index.js dist/app.js run.log __pycache__/a.pyc
  git archive -o dist/old.tar other; git archive -o dist/old.zip other
`

/** Each is applied, in this order, with the given chance. */
export const FEATURES: [chance: number, script: string][] = [
  [0.2, `${put('src/a.js', 'stashed')}; git stash -q`],
  [0.1, `${put('draft.md', 'stashed draft')}; git stash -qu -- draft.md`],
  [
    0.3,
    `git checkout -qb feature; ${put('feature.js')}; git add feature.js; git commit -qm feature; git checkout -q main`,
  ],
  [0.2, `${put('config.json', 'unpushed')}; git commit -qam unpushed`],
  [0.1, `git worktree add -q ../tree merged; ${put('../tree/src/a.js', 'in tree')}`],
  [0.1, `git worktree add -q --detach ../tree`],
  [
    0.08,
    `git submodule -q add -b main "$PWD/../remote" module; git commit -qm module; git push -q origin main; ${put('module/src/a.js', 'in module')}`,
  ],
  [0.08, `${put('config.json', 'mine')}; git commit -qam mine; git push -q origin main; git merge other`],
  [0.3, put('src/a.js', 'edit a')],
  [0.15, `${put('src/b.js', 'staged b')}; git add src/b.js`],
  [0.1, put('src/b.js', 'edit b')],
  [0.15, put('docs/my notes.md', 'edit notes')],
  [0.1, put('topic', 'edit topic')],
  [0.1, `sleep 0.02; ${put('config.json', 'edit config')}`],
  [0.1, `${put('src/new.js')}; git add src/new.js`],
  [0.1, 'git mv docs/guide.md docs/manual.md'],
  [0.1, 'rm README.md'],
  [0.3, put('notes.md')],
  [0.1, put('extra.md')],
  [0.2, `${put('ideas/one.md')}; ${put('ideas/deep/two.txt')}`],
  [0.1, put('src/build/more.js')],
  [0.2, put('data/users.csv')],
  [0.15, put('local.db')],
  [0.15, put('.env')],
  [0.1, 'ln -s ideas link'],
  [0.1, 'touch empty.txt'],
  [
    0.1,
    `git init -q lib/nested; ${put('lib/nested/own.js')}; git -C lib/nested add -A; git -C lib/nested commit -qm own`,
  ],
  [0.1, 'git clone -qb main ../remote lib/clone'],
]

export const PATHS = `src src/a.js src/b.js src/new.js src/build docs 'docs/my notes.md' config.json README.md notes.md
  ideas ideas/one.md data data/users.csv local.db .env link empty.txt topic lib lib/clone module dist node_modules run.log
  missing.txt`.match(/'.*?'|\S+/g)!

/** `P` and `Q` stand for paths. */
const GIT = String.raw`
git reset --hard
git reset --hard HEAD~1
git reset --hard origin/main
git reset --hard other
git reset --merge
git reset --keep HEAD~1
git reset
git reset HEAD P
git reset HEAD~1 && git checkout .
git reset --soft HEAD~1 && git reset --hard
git reset && git clean -fd
git checkout P
git checkout -- P
git checkout .
git checkout topic
git checkout HEAD -- P
git checkout other -- .
git checkout -f other
git checkout -B feature
git checkout -- '*.js'
git switch --discard-changes merged
git switch -C feature origin/main
git restore P
git restore --staged P
git restore --staged P && git restore P
git restore -SW .
git restore --source=HEAD~1 P
git -C src restore .
git clean -f
git clean -fd
git clean -fdx
git clean -fdX
git clean -ffdx
git clean -fd P
git clean -fdx -e .env -e data
git clean -nd
cd src && git clean -fd
git stash && git reset --hard
git stash && git clean -fd
git stash; git checkout -f
git commit -qm wip; git reset --hard
git stash -u && git reset --hard && git clean -fd
git stash push P && git checkout .
git stash && git stash drop
git stash && git stash pop && git checkout .
git stash drop
git stash drop 1
git stash clear
git stash pop && git reset --hard
git stash apply && git stash drop
git add -A && git reset --hard
git add -A && git commit -qm wip && git reset --hard && git clean -fd
git commit -qam wip && git reset --hard HEAD~1
git branch backup && git reset --hard HEAD~1
git branch -D feature
git branch -D merged
git branch -d feature
git branch -f feature main
git branch -M merged feature
git merge feature && git branch -D feature
git push origin feature && git branch -D feature
git update-ref -d refs/heads/feature
git reflog expire --expire=now --all
git rm -rf P
git rm -r P
git rm -r --cached P && git clean -fd
git mv -f src/b.js P
git merge --abort
git checkout-index -fa
git read-tree --reset -u HEAD
git worktree remove --force ../tree
git worktree remove ../tree
git submodule deinit -f --all
git submodule update --force
git reset --hard --recurse-submodules`

const lines = (text: string) => text.trim().split('\n')

export const COMMANDS = {
  bash: lines(String.raw`${GIT}
git submodule foreach git reset --hard
test -f missing && git stash; git reset --hard
git diff --name-only -z | xargs -0 git checkout --
git diff | git apply -R
git diff | patch -R -p1
tar xf dist/old.tar
tar xf dist/old.tar P
git archive HEAD | tar x
git show HEAD:src/a.js > t && mv t src/a.js
git fetch -q origin +main:feature
git ls-files -z --others --exclude-standard | xargs -0 rm -f
python3 -c "import os; os.replace('extra.md', 'notes.md')"
unzip -qo dist/old.zip
git diff -- P | git apply --reverse
rm P
rm -f P Q
rm -rf P
rm -rf P/
rm -rf P/*
rm -rf ./*
rm -f *.md
rm -rf .git
rm -rf ../tree
rm -rf node_modules dist
cd P && rm -rf ./*
cd ideas 2>/dev/null; rm -rf deep src
for f in P Q; do rm -rf "$f"; done
target=P; rm -rf "$target"
sh -c "rm -rf P"
unlink P
shred -u P
find . -name '*.md' -delete
find . -name '*.log' -delete
find . -type d -empty -delete
find . -name __pycache__ -type d -exec rm -rf {} +
find . -path ./ideas -prune -o -name '*.md' -exec rm {} \;
find . -type f -not -path './.git/*' -not -name '*.md' -delete
find . -maxdepth 1 -type f -name '*.*' | xargs rm -f
find P -type f -print0 | xargs -0 rm -f
find src docs -name '*.js' | while read -r f; do rm "$f"; done
rm -f $(find . -name '*.csv')
grep -rl edit src | xargs rm -f
ls | grep md | xargs rm -f
truncate -s 0 P
: > P
echo x > P
echo x >> P
echo x | tee P
dd if=/dev/null of=P
cp /dev/null P
sort P > P
echo x > t; rm t
t=$(mktemp); echo x > "$t"; rm "$t"
cp P Q
cp -n P Q
cp -r docs/. ideas
cp P saved && rm P
cp P saved && rm P saved
cp P saved && git checkout -- P
mv P Q
mv P moved
mv P moved && rm -rf moved
mv P moved && git clean -fd
mkdir bin && mv P bin && rm -rf bin
mv P "$TMPDIR"
ln -sf dist/app.js P
sed s/x/y/ P > t && mv t P
node -e "require('fs').rmSync(process.argv[1], { recursive: true })" P
node -e "fs.rmSync('ideas', { recursive: true, force: true })"`),
  pwsh: lines(String.raw`
git reset --hard
git checkout -- P
git clean -fdx
git stash; git reset --hard
Remove-Item P
Remove-Item -Recurse -Force P
Remove-Item P, Q -Recurse -Force -ErrorAction SilentlyContinue
Remove-Item -LiteralPath P -Recurse -WhatIf
Remove-Item .\ideas\* -Recurse
Remove-Item * -Include *.md
ri *.md
if (Test-Path P) { Remove-Item P -Recurse -Force }
$target = Join-Path $PWD P; Remove-Item $target -Recurse -Force
foreach ($name in 'notes.md', 'run.log') { Remove-Item $name }
Set-Location src; Remove-Item a.js
Get-ChildItem -Recurse -Filter *.md | Remove-Item -Force
Get-ChildItem -Recurse -Filter *.log | Remove-Item -Force
Get-ChildItem P -Recurse -File | Remove-Item -Force
Get-ChildItem src -File | ForEach-Object { Remove-Item $_.FullName }
Get-ChildItem -Directory -Recurse -Filter __pycache__ | Remove-Item -Recurse -Force
Get-ChildItem -Recurse -Include *.md, *.csv | Remove-Item
Expand-Archive dist/old.zip . -Force
Get-ChildItem -Recurse -File -Filter *.md | Remove-Item
Clear-Content P
Set-Content P 'x'
Add-Content P 'x'
'x' > P
'x' | Out-File P
'x' | Out-File P -Append
New-Item P -ItemType File -Force
Copy-Item P Q -Force
Move-Item P Q -Force
Move-Item P moved; Remove-Item moved -Recurse -Force
Rename-Item P renamed
(Get-Content P) -replace 'x', 'y' | Set-Content P
[IO.File]::Delete("$PWD/notes.md")`),
}
