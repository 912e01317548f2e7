import { LISTS, NAMED, QUERY } from '../program.ts'
import type { Table } from '../program.ts'

const COMMON: Table = {
  'list ls show info search policy depends rdepends provides repolist deps uses leaves outdated desc check-update':
    QUERY,
  'remove purge uninstall erase del autoremove': { exact: true, hazard: 'machine' },
}

/** Operating systems' package managers. */
export const SYSTEM_PACKAGES: Table = {
  'apt|apt-get': {
    values: '-o -t',
    sub: { ...COMMON, 'install upgrade': { reads: '-s|--simulate|--dry-run' } },
    examples: { read: 'apt list --installed', machine: 'apt-get purge nginx' },
  },
  'dnf|yum apk zypper snap flatpak choco winget scoop port': {
    sub: { ...COMMON, push: { exact: true, hazard: 'publish' } },
    examples: { read: 'dnf list', machine: 'apk del git' },
  },
  'apt-mark': { sub: { 'show*': QUERY }, examples: { read: 'apt-mark showhold', change: 'apt-mark hold a' } },
  brew: {
    reads: '--prefix --cellar --repository --cache',
    sub: {
      ...COMMON,
      'config doctor --prefix': QUERY,
      tap: LISTS,
      services: { bare: 'list', sub: { 'list info': QUERY, '*': NAMED } },
    },
    examples: { read: 'brew list --versions', machine: 'brew uninstall postgresql' },
  },
  dpkg: {
    hazard: { machine: '-r --remove -P --purge' },
    exact: true,
    reads: `-l|--list -L|--listfiles -s|--status -S|--search -p -c|--contents -I|--info --get-selections
      --print-architecture --compare-versions`,
    examples: { read: 'dpkg -l', machine: 'dpkg -P nginx' },
  },
  rpm: {
    hazard: { machine: '-e --erase' },
    exact: true,
    reads: '-q|--query',
    examples: { read: 'rpm -qa', machine: 'rpm -e nginx' },
  },
  pacman: {
    hazard: { machine: '-R --remove' },
    exact: true,
    reads: '-Q|--query -Ss -Si',
    examples: { read: 'pacman -Q', machine: 'pacman -Rns nginx' },
  },
}
