import { REQUEST_HAZARD } from '../hazards/requests.ts'
import { secretSetting } from '../hazards/verbs.ts'
import { inspectRequest } from '../inspect/http.ts'
import { EXACT, NAMED, QUERY, risking } from '../program.ts'
import type { Program, Table } from '../program.ts'

const GH_READS = 'list|ls view status diff checks watch get check verify'
const GH_GROUP: Program = {
  sub: {
    [GH_READS]: QUERY,
    'delete delete-asset remove item-delete field-delete': risking('delete'),
    'archive rename transfer': risking('overwrite'),
    set: EXACT,
    '*': {
      content: 'sent',
      files: 'none',
      values: '-b|--body -t|--title',
      inputs: '-F|--body-file',
      explicit: '--admin -d|--delete-branch',
    },
  },
}

/** The command lines of GitHub and GitLab. */
export const FORGES: Table = {
  'gh glab': {
    hazard: {
      expose: /(?<=^(repo|gist) (create|new|edit) .*)(--public|--visibility[= ]public)/,
      publish: /^release (create(?!.* (-d|--draft)( |$))|edit .*--draft=false)/,
      overwrite: /^(release upload .*--clobber|repo sync .*--force)/,
    },
    values: '-R|--repo --hostname',
    sub: {
      'status version help search completion': QUERY,
      api: {
        ...QUERY,
        names: 'route',
        hazard: REQUEST_HAZARD,
        content: 'sent',
        values: '-X|--method -F|-f|--field|--raw-field -H|--header -q|--jq -t|--template',
        inputs: '--input',
        inspect: inspectRequest,
      },
      auth: {
        sub: {
          status: { ...QUERY, hazard: { reveal: '-t --show-token' } },
          token: { ...QUERY, hazard: 'reveal' },
          '*': EXACT,
        },
      },
      workflow: { sub: { ...GH_GROUP.sub, run: NAMED } },
      project: { sub: { ...GH_GROUP.sub, 'item-list field-list': QUERY } },
      gist: {
        sub: { ...GH_GROUP.sub, 'create|new': { files: 'read', content: 'sent', values: '-d|--desc -f|--filename' } },
      },
      secret: { sub: { ...GH_GROUP.sub, 'set delete remove': { ...risking('replaceSecret'), values: '-b|--body' } } },
      variable: {
        sub: {
          ...GH_GROUP.sub,
          get: { ...QUERY, hazard: { reveal: secretSetting } },
        },
      },
      // What these delete is on this machine, or is made again.
      'cache config alias extension': { sub: { ...GH_GROUP.sub, 'delete remove': EXACT } },
      'pr mr issue run ci repo release label ruleset org codespace ssh-key gpg-key attestation': GH_GROUP,
    },
    examples: {
      read: "gh api repos/a/b/pulls --jq '.[].title'",
      change: [
        "gh api graphql -f query='mutation { x }'",
        "gh pr comment 1 -b 'DROP TABLE users'",
        'gh release create v1 --draft',
      ],
      delete: ['gh api -X DELETE repos/a/b', 'gh repo delete a/b'],
      overwrite: 'gh repo archive a/b',
      expose: 'gh repo edit --visibility public',
      publish: 'gh release create v1',
      reveal: 'gh auth token',
      replaceSecret: 'gh secret set A -b b',
    },
  },
}
