import { inspectComposeConfig } from '../inspect/operands.ts'
import { ACTION, EXACT, NAMED, QUERY, risking } from '../program.ts'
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
const BUILD: Program = {
  ...ACTION,
  values: '-t|--tag -f|--file --build-arg --target',
  explicit: '--push',
  hazard: { publish: '--push' },
}

const REMOVE: Program = { exact: true, files: 'none', explicit: '-f|--force' }

const CONTAINERS: Table = {
  'ps ls|list images inspect logs top stats port diff history version info events search df show': QUERY,
  'rmi prune kill': REMOVE,
  // One container is cheap to make again, but not all that `$(docker ps -aq)` lists.
  'rm|remove': {
    ...REMOVE,
    switches: '-v|--volumes',
    hazard: {
      volume: args =>
        args.has('-v')
          ? '-v'
          : args.has('-a', '--all')
            ? 'rm'
            : args.operands.find(word => /^\$\(docker ps( -[aq]+)+\)$|^\{\}$/.test(word.value))?.value,
    },
  },
  'run create': RUN,
  exec: EXEC,
  build: BUILD,
  'save export': { ...QUERY, outputs: '-o|--output' },
  cp: { files: 'last' },
  push: { ...ACTION, hazard: { publish: /push (?!localhost[:/])/ } },
  'pull tag start stop restart': ACTION,
  login: { exact: true, files: 'none' },
}

const COMPOSE: Program = {
  ownOptions: true,
  values: '-f|--file -p|--project-name --profile --ansi --progress',
  inputs: '--env-file',
  chdir: '--project-directory',
  sub: {
    ...CONTAINERS,
    'config|convert': { ...QUERY, outputs: '-o|--output', inspect: inspectComposeConfig },
    up: { ...ACTION, switches: '-d|--detach', explicit: '-V|--renew-anon-volumes', hazard: { volume: '-V' } },
    down: { ...ACTION, explicit: '-v|--volumes --rmi', hazard: { volume: '-v' } },
  },
}

const DRY_RUN: Program = { ...ACTION, reads: '--dry-run' }

/** Containers and clusters. */
export const CONTAINER_TOOLS: Table = {
  'docker|podman|nerdctl': {
    ownOptions: true,
    values: '-H|--host -c|--context --config -l|--log-level',
    explicit: '-H -c',
    sub: {
      ...CONTAINERS,
      'network context builder buildx manifest plugin': { sub: CONTAINERS },
      image: { sub: { ...CONTAINERS, 'rm|remove': REMOVE } },
      'container system': { sub: { ...CONTAINERS, 'prune reset': { ...REMOVE, hazard: 'volume' } } },
      'volume machine': { sub: { ...CONTAINERS, 'rm|remove prune reset': { ...REMOVE, hazard: 'volume' } } },
      'service node stack secret config swarm': {
        sub: { ...CONTAINERS, 'rm|remove|down leave': risking('delete'), deploy: risking('deploy') },
      },
      compose: COMPOSE,
    },
    examples: {
      read: 'docker ps -a',
      change: ['docker run --rm alpine ls', 'docker rm -f web', 'docker run --rm alpine rm -r /srv'],
      volume: 'docker system prune --volumes',
      otherMachine: 'docker exec db rm -r /data',
      publish: 'docker push a/b',
      delete: 'docker stack rm a',
      deploy: 'docker stack deploy a',
    },
  },
  'docker-compose|podman-compose': {
    ...COMPOSE,
    examples: { change: 'docker-compose down', volume: 'docker-compose down -v' },
  },
  'kubectl|oc|k': {
    values: `-n|--namespace --context --kubeconfig --cluster --user --as -s|--server -o|--output -l|--selector
      -c|--container --request-timeout`,
    inputs: '-f|--filename',
    explicit: '--context --kubeconfig --as --all -A|--all-namespaces --grace-period',
    sub: {
      get: {
        ...QUERY,
        hazard: {
          reveal: args =>
            /^secrets?\b/.test(args.operands[0]?.value ?? '') &&
            args.valuesOf('-o').some(word => /^(yaml|json)$|data/.test(word.value)) &&
            args.operands[0]!.value,
        },
      },
      'describe top explain version api-resources api-versions events diff wait options': QUERY,
      logs: { ...QUERY, switches: '-f|--follow' },
      kustomize: { ...QUERY, outputs: '-o|--output' },
      'cluster-info': { ...QUERY, outputs: '--output-directory' },
      config: {
        sub: {
          view: { ...QUERY, hazard: { reveal: '--raw --flatten' } },
          'current-context': QUERY,
          'get-*': QUERY,
          '*': EXACT,
        },
      },
      auth: { sub: { 'can-i whoami': QUERY } },
      rollout: { sub: { 'status history': QUERY, undo: risking('overwrite') } },
      extract: { hazard: { reveal: /secrets?\/.*--to[= ]-/ } },
      'view-secret': { ...QUERY, hazard: 'reveal' },
      'label annotate expose scale': DRY_RUN,
      create: { ...DRY_RUN, hazard: { reveal: /^create token/ } },
      'apply patch set edit': { ...DRY_RUN, hazard: 'apply' },
      taint: { ...DRY_RUN, hazard: { overwrite: /:NoExecute(?!-)/ } },
      'delete delete-project': { ...DRY_RUN, exact: true, hazard: 'delete' },
      'drain replace': { ...DRY_RUN, exact: true, hazard: 'overwrite' },
      'run debug': { ...DRY_RUN, exact: true },
      exec: EXEC,
    },
    examples: {
      read: ['kubectl -n prod logs -f deploy/api', 'kubectl get secrets'],
      change: 'kubectl config use-context prod',
      reveal: 'kubectl get secret db -o yaml',
      apply: 'kubectl apply -f a.yml',
      delete: 'kubectl delete ns prod',
      overwrite: 'kubectl drain a',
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
      'install upgrade': { ...DRY_RUN, names: 1, hazard: 'apply' },
      'uninstall|delete|del|un': risking('delete'),
      rollback: risking('overwrite'),
      push: risking('publish'),
    },
    examples: {
      read: 'helm list -A',
      change: 'helm template . --output-dir out',
      apply: 'helm upgrade api .',
      delete: 'helm uninstall api',
      overwrite: 'helm rollback api',
      publish: 'helm push a.tgz oci://a',
    },
  },
  kustomize: {
    sub: { 'build version': { ...QUERY, outputs: '-o|--output' }, edit: NAMED },
    examples: { read: 'kustomize build .', change: 'kustomize edit fix' },
  },
  'kind minikube k3d colima': {
    service: true,
    sub: { 'get status version ip logs': QUERY, 'delete ssh': EXACT },
    examples: { read: 'kind get clusters', delete: 'kind delete cluster' },
  },
}
