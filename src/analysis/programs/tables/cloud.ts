import { ACTION, EXACT, NAMED, QUERY } from '../program.ts'
import type { Program, Table } from '../program.ts'

const CONTAINER_VALUES = `-e|--env -u|--user -w|--workdir -p|--publish -v|--volume --mount --name --network|--net
  --entrypoint --platform -l|--label -m|--memory --cpus --gpus --restart --add-host -h|--hostname --pull --cap-add
  --device --shm-size --pid`
const RUN: Program = {
  runs: 'remote',
  skip: 1,
  files: 'none',
  values: CONTAINER_VALUES,
  inputs: '--env-file',
  explicit: '--entrypoint --cap-add --device --pid',
  // A mount from outside the project lets the container write there.
  inspect: args => ({
    explicit: [...args.valuesOf('-v'), ...args.valuesOf('--mount')]
      .map(word => word.value)
      .filter(mount => /(^|source=|src=)([/~]|\.\.|[A-Z]:)/.test(mount)),
  }),
}
/** It is as much a read as the command that it runs. */
const EXEC: Program = { ...RUN, read: true }
const BUILD: Program = { ...ACTION, values: '-t|--tag -f|--file --build-arg --target', explicit: '--push' }

const CONTAINERS: Table = {
  'ps ls|list images inspect logs top stats port diff history version info events search df show': QUERY,
  'rm|remove rmi prune kill': { exact: true, files: 'none', explicit: '-f|--force' },
  'run create': RUN,
  exec: EXEC,
  build: BUILD,
  'save export': { ...QUERY, outputs: '-o|--output' },
  cp: { files: 'last' },
  'push pull tag start stop restart': ACTION,
  login: { exact: true, files: 'none' },
}

const COMPOSE: Program = {
  ownOptions: true,
  values: '-f|--file -p|--project-name --profile --ansi --progress',
  inputs: '--env-file',
  chdir: '--project-directory',
  sub: {
    ...CONTAINERS,
    'config|convert': { ...QUERY, outputs: '-o|--output' },
    up: { ...ACTION, switches: '-d|--detach', explicit: '-V|--renew-anon-volumes' },
    down: { ...ACTION, explicit: '-v|--volumes --rmi' },
  },
}

const DRY_RUN: Program = { ...ACTION, reads: '--dry-run' }

/** The verb comes last in these, after any number of groups: `gcloud compute instances list`. */
const GROUPS: Table = {
  'list describe show get-value info version read tail': QUERY,
  'delete remove destroy purge reset rm ssh': EXACT,
  'create update set add start stop restart submit login apply import export call execute enable disable cp': ACTION,
  deploy: NAMED,
}
GROUPS['*'] = { sub: GROUPS }

/** Containers, clusters and clouds. */
export const CLOUD: Table = {
  'docker|podman|nerdctl': {
    ownOptions: true,
    values: '-H|--host -c|--context --config -l|--log-level',
    explicit: '-H -c',
    sub: {
      ...CONTAINERS,
      'container image volume network system context builder buildx manifest plugin service node stack secret': {
        sub: CONTAINERS,
      },
      compose: COMPOSE,
    },
  },
  'docker-compose|podman-compose': COMPOSE,
  'kubectl|oc': {
    values: `-n|--namespace --context --kubeconfig --cluster --user --as -s|--server -o|--output -l|--selector
      -c|--container --request-timeout`,
    inputs: '-f|--filename',
    explicit: '--context --kubeconfig --as --all -A|--all-namespaces --grace-period',
    sub: {
      'get describe top explain version api-resources api-versions events diff wait options': QUERY,
      logs: { ...QUERY, switches: '-f|--follow' },
      kustomize: { ...QUERY, outputs: '-o|--output' },
      'cluster-info': { ...QUERY, outputs: '--output-directory' },
      config: { sub: { 'view current-context': QUERY, 'get-*': QUERY, '*': EXACT } },
      auth: { sub: { 'can-i whoami': QUERY } },
      rollout: { sub: { 'status history': QUERY, undo: EXACT } },
      'apply create patch scale label annotate set expose': DRY_RUN,
      'delete drain replace run debug': { ...DRY_RUN, exact: true },
      exec: EXEC,
    },
  },
  helm: {
    values: '-n|--namespace --kube-context --set',
    inputs: '-f|--values',
    explicit: '--kube-context',
    sub: {
      'list|ls status get history show search lint version env': QUERY,
      template: { ...QUERY, outputs: '--output-dir', writes: '--post-renderer --dependency-update' },
      'repo dependency|dep plugin': { sub: { 'list|ls': QUERY } },
      'install upgrade': { ...DRY_RUN, names: 1 },
      'uninstall|delete rollback': EXACT,
    },
  },
  kustomize: { sub: { 'build version': { ...QUERY, outputs: '-o|--output' }, edit: NAMED } },
  'kind minikube': { sub: { 'get status version ip logs': QUERY, 'delete ssh': EXACT } },
  'terraform|tofu terragrunt': {
    style: 'whole',
    chdir: '-chdir',
    explicit: '-auto-approve|--auto-approve -destroy -replace -force',
    sub: {
      'show output validate version graph': QUERY,
      providers: { ...QUERY, maxOperands: 0 },
      fmt: { reads: '-check' },
      'state workspace': { sub: { 'list show pull': QUERY, 'rm mv push delete': EXACT } },
      'destroy force-unlock taint': EXACT,
    },
  },
  aws: {
    values: '--profile --region --output --query --endpoint-url',
    explicit: '--profile --recursive',
    sub: {
      s3: { sub: { ls: QUERY, 'rm rb mv': EXACT, 'cp sync': { content: 'sent', files: 'last', reads: '--dryrun' } } },
      '*': {
        sub: {
          'list get tail scan query help': QUERY,
          'describe-*': QUERY,
          'list-*': QUERY,
          'head-*': QUERY,
          'filter-*': QUERY,
          // An operand is the file that the answer is saved in.
          'get-*': {
            ...QUERY,
            inspect: ({ operands, doubtful }) => ({ changes: operands.some(word => !doubtful?.includes(word)) }),
          },
          'delete-*': EXACT,
          'terminate-*': EXACT,
        },
      },
    },
  },
  'gcloud az': {
    values: '--project --format --region --zone -o|--output -g -n --name --subscription --query',
    sub: GROUPS,
  },
  gsutil: { sub: { 'ls cat du stat': QUERY, 'rm rb': EXACT, 'cp rsync': { files: 'last', content: 'sent' } } },
  'vercel netlify fly|flyctl heroku wrangler firebase supabase pulumi vagrant': {
    explicit: '--prod',
    sub: { 'ls|list logs status whoami version inspect': QUERY, 'destroy remove|rm run ssh': EXACT, '*': { names: 1 } },
  },
  'ansible ansible-playbook': { exact: true, reads: '--syntax-check --list-hosts --list-tasks' },
}
