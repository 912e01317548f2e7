import { inspectFd, inspectFind } from '../inspect/find.ts'
import { listsFolder } from '../inspect/lists.ts'
import { inspectDd, inspectTar, inspectZip, readsWhen } from '../inspect/operands.ts'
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
  ls: { ...QUERY, inspect: listsFolder },
  [`dir vdir ll la exa eza lsd stat du df dust duf pwd realpath readlink basename dirname namei pathchk lsattr
    getfacl mountpoint findmnt locate mdfind mdls test [`]: QUERY,
  tree: { ...QUERY, values: '-L -I -P', outputs: '-o' },
  file: { read: true, writes: '-C|--compile' },
  find: { ...QUERY, style: 'whole', inspect: inspectFind },
  'fd|fdfind': {
    ...QUERY,
    values: '-e|--extension -t|--type -E|--exclude -d|--max-depth',
    switches: '-g|--glob',
    inspect: inspectFd,
  },

  rm: { exact: true, files: 'remove', explicit: '-r|-R|--recursive -f|--force' },
  'rmdir unlink rimraf': { exact: true, files: 'remove' },
  shred: { exact: true, files: 'remove', values: '-n|--iterations -s|--size' },
  'trash trash-put': TRASH,
  gio: { sub: { trash: TRASH, 'remove|rm': { exact: true, files: 'remove' } } },
  truncate: { work: 'replace', exact: true, files: 'write', values: '-s|--size -r' },
  dd: { work: 'replace', exact: true, files: 'none', inspect: inspectDd },
  mkdir: { files: 'write', values: '-m|--mode', switches: '-p|--parents' },
  'touch mkfifo': { files: 'write', values: '-d|--date -t -r|--reference' },
  mktemp: { files: 'none', reads: '-u|--dry-run' },
  cp: { ...INTO, files: 'copy', switches: '-r|-R|--recursive -T|--no-target-directory' },
  mv: { ...INTO, files: 'move', switches: '-T|--no-target-directory' },
  ln: { ...INTO, files: 'link', switches: '-s|--symbolic', keeps: '-b|--backup -i|--interactive' },
  install: {
    work: 'replace',
    keeps: '-b|--backup -d|--directory',
    files: 'last',
    values: '-m|--mode -o -g',
    outputs: '-t|--target-directory',
  },
  rsync: {
    exact: true,
    files: 'copy',
    work: 'replace',
    content: 'sent',
    keeps: '-b|--backup --ignore-existing',
    explicit: '--delete|--del|--delete-before|--delete-during|--delete-after|--delete-delay|--delete-excluded',
    values: '-e|--rsh --exclude --include -f|--filter --exclude-from',
    reads: '-n|--dry-run --list-only',
  },
  scp: { work: 'replace', content: 'sent', exact: true, files: 'copy', values: '-P -i -o -F -J' },
  chmod: { names: 1, files: 'write', patternUnless: '--reference -x -w -r', explicit: '-R|--recursive' },
  'chown chgrp chattr': { exact: true, files: 'write', patternUnless: '--reference -i -a', explicit: '-R|--recursive' },
  setfacl: { exact: true, files: 'write', values: '-m -x', explicit: '-R|--recursive' },
  xattr: { read: true, writes: '-w -d -c' },
  'tee sponge': { ...PRINTS, work: 'replace', files: 'sink', keeps: '-a|--append' },
  'split csplit': { files: 'read' },
  rename: { exact: true, files: 'edit', reads: '-n' },

  'tar|bsdtar|gtar': {
    files: 'none',
    values: '-f|--file -C|--directory --exclude --strip-components',
    switches: '-c|--create -x|--extract|--get -t|--list -r|--append -u|--update -A|--concatenate -O|--to-stdout',
    writes: '-I|--use-compress-program --to-command --checkpoint-action --index-file --remove-files',
    explicit: '--remove-files --to-command --checkpoint-action -P|--absolute-names',
    inspect: inspectTar,
  },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd lz4 pigz brotli': {
    files: 'edit',
    outputs: '-o',
    reads: '-c|--stdout|--to-stdout -l|--list -t|--test',
    inspect: args => (args.operands.length === 0 && !args.has('-o') ? { changes: false } : undefined),
  },
  unzip: { files: 'read', outputs: '-d', reads: '-l -t -p -c -v -z -Z' },
  zip: { reads: '-sf|--show-files', explicit: '-m|--move -d', inspect: inspectZip },
  '7z|7za|7zz unrar': { inspect: readsWhen(/^[lti] /) },
  jar: { inspect: args => ({ changes: !/^(-?v?t[vf]*|--list)$/.test(args.words[1]?.value ?? '') }) },
  ar: { inspect: readsWhen(/^[tp]v? /) },
  'zipinfo zcat bzcat xzcat zstdcat gzcat zless zdiff': PRINTS,
  'md5sum md5 sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum': READ,
  'nm objdump readelf ldd otool size c++filt addr2line javap identify ffprobe mediainfo pdfinfo': READ,
  pdftotext: { files: 'last', inspect: readsWhen(/ -$/) },
}
