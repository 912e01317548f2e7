import { inspectFd, inspectFind } from '../inspect/find.ts'
import { inspectDd, inspectTar, listsOperands, readsWhen } from '../inspect/operands.ts'
import { QUERY, READ } from '../program.ts'
import type { Table } from '../program.ts'

/** Listing, copying, removing and packing files. */
export const FILES: Table = {
  ls: { ...QUERY, inspect: listsOperands },
  [`dir vdir ll la exa eza lsd stat du df dust duf pwd realpath readlink basename dirname namei pathchk lsattr
    getfacl mountpoint findmnt locate mdfind mdls test [`]: QUERY,
  tree: { ...QUERY, values: '-L -I -P', outputs: '-o' },
  file: { read: true, writes: '-C|--compile' },
  find: { ...QUERY, style: 'whole', inspect: inspectFind },
  'fd|fdfind': { ...QUERY, inspect: inspectFd },

  rm: { exact: true, files: 'remove', explicit: '-r|-R|--recursive -f|--force' },
  'rmdir unlink shred trash trash-put rimraf': { exact: true, files: 'remove' },
  truncate: { exact: true, files: 'write', values: '-s|--size -r' },
  dd: { exact: true, files: 'none', inspect: inspectDd },
  mkdir: { files: 'write', values: '-m|--mode', switches: '-p|--parents' },
  'touch mkfifo': { files: 'write', values: '-d|--date -t -r|--reference' },
  mktemp: { files: 'none', reads: '-u|--dry-run' },
  cp: { files: 'copy', outputs: '-t|--target-directory', switches: '-r|-R|--recursive', explicit: '-f|--force' },
  mv: { files: 'move', outputs: '-t|--target-directory', explicit: '-f|--force' },
  ln: { files: 'link', outputs: '-t|--target-directory', switches: '-s|--symbolic', explicit: '-f|--force' },
  install: { files: 'last', values: '-m|--mode -o -g', outputs: '-t|--target-directory' },
  rsync: { exact: true, files: 'copy', values: '-e|--rsh --exclude --include', reads: '-n|--dry-run --list-only' },
  scp: { exact: true, files: 'copy', values: '-P -i -o -F -J' },
  chmod: { names: 1, files: 'write', explicit: '-R|--recursive' },
  'chown chgrp chattr setfacl': { exact: true, files: 'write', explicit: '-R|--recursive' },
  xattr: { read: true, writes: '-w -d -c' },
  'tee sponge': { read: true, files: 'sink', switches: '-a|--append' },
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
  zip: { reads: '-sf|--show-files', explicit: '-m|--move -d' },
  '7z|7za|7zz unrar': { inspect: readsWhen(/^[lti] /) },
  jar: { inspect: args => ({ changes: !/^(-?v?t[vf]*|--list)$/.test(args.words[1]?.value ?? '') }) },
  ar: { inspect: readsWhen(/^[tp]v? /) },
  'zipinfo zcat bzcat xzcat zstdcat gzcat zless zdiff': READ,
  'md5sum md5 sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum': READ,
  'nm objdump readelf ldd otool size c++filt addr2line javap identify ffprobe mediainfo pdfinfo': READ,
  pdftotext: { files: 'last', inspect: readsWhen(/ -$/) },
}
