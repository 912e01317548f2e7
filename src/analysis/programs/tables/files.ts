import { isRemote, landsInSystem } from '../hazards/copies.ts'
import { inspectFd, inspectFind } from '../inspect/find.ts'
import { listsFolder } from '../inspect/lists.ts'
import { inspectDd, inspectTar, inspectUnzip, inspectZip, readsWhen } from '../inspect/operands.ts'
import { PRINTS, QUERY, READ } from '../program.ts'
import type { Program, Table } from '../program.ts'

const INTO: Program = {
  work: 'replace',
  outputs: '-t|--target-directory',
  keeps: '-n|--no-clobber -b|--backup -i|--interactive',
  explicit: '-f|--force',
}
const TRASH: Program = { exact: true, files: 'remove', work: 'trash' }

/** Listing, copying, removing and packing files. */
export const FILES: Table = {
  ls: { ...QUERY, inspect: listsFolder, examples: { read: 'ls -la src' } },
  [`dir vdir ll la exa eza lsd stat du df dust duf pwd realpath readlink basename dirname namei pathchk lsattr
    getfacl mountpoint findmnt locate mdfind mdls test [`]: {
    ...QUERY,
    examples: { read: "stat -c '%s %n' package.json" },
  },
  tree: { ...QUERY, values: '-L -I -P', outputs: '-o', examples: { read: 'tree -L 2', change: 'tree -o tree.txt' } },
  file: { read: true, writes: '-C|--compile', examples: { read: 'file -b README.md' } },
  find: {
    ...QUERY,
    style: 'whole',
    inspect: inspectFind,
    examples: { read: 'find . -name -delete', change: 'find . -fprint out.txt' },
  },
  'fd|fdfind': {
    ...QUERY,
    values: '-e|--extension -t|--type -E|--exclude -d|--max-depth',
    switches: '-g|--glob',
    inspect: inspectFd,
    examples: { read: 'fd -e ts -x wc -l', change: 'fd -e orig -X rm' },
  },

  rm: { exact: true, files: 'remove', explicit: '-r|-R|--recursive -f|--force', examples: { change: 'rm -rf dist' } },
  'rmdir unlink rimraf del-cli': { exact: true, files: 'remove', examples: { change: 'rmdir empty' } },
  shred: { exact: true, files: 'remove', values: '-n|--iterations -s|--size', examples: { change: 'shred -n 3 a' } },
  'trash trash-put': { ...TRASH, examples: { change: 'trash a' } },
  gio: { sub: { trash: TRASH, 'remove|rm': { exact: true, files: 'remove' } }, examples: { change: 'gio trash a' } },
  truncate: {
    work: 'replace',
    exact: true,
    files: 'write',
    values: '-s|--size -r',
    examples: { change: 'truncate -s 0 a.log' },
  },
  dd: {
    content: 'shown',
    work: 'replace',
    exact: true,
    files: 'none',
    inspect: inspectDd,
    examples: { change: 'dd if=/dev/zero of=a bs=1 count=1' },
  },
  mkdir: { files: 'write', values: '-m|--mode', switches: '-p|--parents', examples: { change: 'mkdir -p a/b' } },
  'touch mkfifo': { files: 'write', values: '-d|--date -t -r|--reference', examples: { change: 'touch a' } },
  mktemp: { files: 'none', reads: '-u|--dry-run', examples: { change: 'mktemp -d' } },
  cp: {
    ...INTO,
    files: 'copy',
    switches: '-r|-R|--recursive -T|--no-target-directory',
    examples: { change: 'cp -r a b' },
  },
  mv: { ...INTO, files: 'move', switches: '-T|--no-target-directory', examples: { change: 'mv a b' } },
  ln: {
    ...INTO,
    files: 'link',
    switches: '-s|--symbolic',
    keeps: '-b|--backup -i|--interactive',
    examples: { change: 'ln -s a b' },
  },
  install: {
    work: 'replace',
    keeps: '-b|--backup -d|--directory',
    files: 'last',
    values: '-m|--mode -o -g',
    outputs: '-t|--target-directory',
    examples: { change: 'install -m 755 a bin' },
  },
  rsync: {
    hazard: {
      delete: args => args.has('--delete') && isRemote(args.operands.at(-1)) && '--delete',
      overwrite: landsInSystem,
    },
    exact: true,
    files: 'copy',
    work: 'replace',
    content: 'sent',
    keeps: '-b|--backup --ignore-existing',
    explicit: '--delete|--del|--delete-before|--delete-during|--delete-after|--delete-delay|--delete-excluded',
    values: '-e|--rsh --exclude --include -f|--filter --exclude-from',
    reads: '-n|--dry-run --list-only',
    examples: {
      read: 'rsync -an --delete a/ box:a',
      change: 'rsync -a a/ box:a',
      delete: 'rsync -a --delete a/ box:a',
      overwrite: 'rsync a box:/etc/',
    },
  },
  robocopy: {
    exact: true,
    files: 'none',
    // A mirror removes from its destination whatever the source lacks.
    inspect: ({ operands }) => ({
      reads: operands.slice(0, 1),
      [operands.some(word => /^\/(mir|purge)$/i.test(word.value)) ? 'removes' : 'writes']: operands.slice(1, 2),
    }),
    examples: { change: 'robocopy a b /MIR' },
  },
  scp: {
    hazard: { overwrite: landsInSystem },
    work: 'replace',
    content: 'sent',
    exact: true,
    files: 'copy',
    values: '-P -i -o -F -J',
    examples: { change: 'scp a box:a', overwrite: 'scp nginx.conf box:/etc/nginx/' },
  },
  chmod: {
    names: 1,
    files: 'write',
    patternUnless: '--reference -x -w -r',
    explicit: '-R|--recursive',
    examples: { change: 'chmod +x a' },
  },
  'chown chgrp chattr': {
    exact: true,
    files: 'write',
    patternUnless: '--reference -i -a',
    explicit: '-R|--recursive',
    examples: { change: 'chown -R ada a' },
  },
  setfacl: {
    exact: true,
    files: 'write',
    values: '-m -x',
    explicit: '-R|--recursive',
    examples: { change: 'setfacl -m u:ada:r a' },
  },
  xattr: { read: true, writes: '-w -d -c', examples: { read: 'xattr a', change: 'xattr -c a' } },
  'tee sponge': {
    ...PRINTS,
    work: 'replace',
    files: 'sink',
    keeps: '-a|--append',
    examples: { read: 'tee /dev/null', change: 'tee -a a.log' },
  },
  'split csplit': { files: 'read', examples: { change: 'split -l 100 a' } },
  rename: {
    exact: true,
    files: 'edit',
    reads: '-n',
    examples: { read: 'rename -n s/a/b/ a', change: 'rename s/a/b/ a' },
  },

  'tar|bsdtar|gtar': {
    content: 'shown',
    files: 'none',
    values: '-f|--file -C|--directory --exclude --strip-components',
    switches: `-c|--create -x|--extract|--get -t|--list -r|--append -u|--update -A|--concatenate -O|--to-stdout
      -k|--keep-old-files`,
    writes: '-I|--use-compress-program --to-command --checkpoint-action --index-file --remove-files',
    explicit: '--remove-files --to-command --checkpoint-action -P|--absolute-names',
    inspect: inspectTar,
    examples: { read: 'tar tvf dist.tar', change: 'tar xzf a.tgz' },
  },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd lz4 pigz brotli': {
    content: 'shown',
    files: 'edit',
    outputs: '-o',
    reads: '-c|--stdout|--to-stdout -l|--list -t|--test',
    inspect: args => (args.operands.length === 0 && !args.has('-o') ? { changes: false } : undefined),
    examples: { change: 'gzip a' },
  },
  unzip: {
    files: 'none',
    outputs: '-d',
    reads: '-l -t -p -c -v -z -Z',
    inspect: inspectUnzip,
    examples: { read: 'unzip -p a.zip README.md', change: 'unzip -o a.zip' },
  },
  zip: {
    content: 'shown',
    files: 'none',
    values: '-x|--exclude',
    reads: '-sf|--show-files',
    explicit: '-m|--move -d',
    inspect: inspectZip,
    examples: { change: 'zip -r a.zip src' },
  },
  '7z|7za|7zz unrar': { inspect: readsWhen(/^[lti] /), examples: { read: '7z l a.7z', change: '7z x a.7z' } },
  jar: {
    inspect: args => ({ changes: !/^(-?v?t[vf]*|--list)$/.test(args.words[1]?.value ?? '') }),
    examples: { read: 'jar tf a.jar', change: 'jar xf a.jar' },
  },
  ar: { inspect: readsWhen(/^[tp]v? /), examples: { read: 'ar t a.a', change: 'ar x a.a' } },
  'zipinfo zcat bzcat xzcat zstdcat gzcat zless zdiff': { ...PRINTS, examples: { read: 'zcat a.gz' } },
  'md5sum md5 sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum': {
    ...READ,
    examples: { read: 'sha256sum a' },
  },
  'nm objdump readelf ldd otool size c++filt addr2line javap identify ffprobe mediainfo pdfinfo': {
    ...READ,
    examples: { read: 'objdump -d a.o' },
  },
  pdftotext: {
    files: 'last',
    inspect: readsWhen(/ -$/),
    examples: { read: 'pdftotext a.pdf -', change: 'pdftotext a.pdf' },
  },
}
