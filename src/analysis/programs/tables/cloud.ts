import { ACTION, EXACT, NAMED, QUERY, risking } from '../program.ts'
import type { Program, Table } from '../program.ts'

/** The verb comes last in these, after any number of groups: `gcloud compute instances list`. */
const GROUPS: Table = {
  'list ls describe show get-value info version read tail status whoami inspect': QUERY,
  'delete remove destroy purge reset rm': EXACT,
  ssh: {
    ...risking({}),
    runs: 'remote',
    names: 0,
    skip: Infinity,
    module: '--',
    shell: 'bash',
    code: '--command|-c|-C',
  },
  'create new update set put add start stop restart submit login import export call execute enable disable cp': ACTION,
  'exec shell console sync upload': ACTION,
  'apply rollback promote restore rebuild replace': risking('overwrite'),
  deploy: NAMED,
  // In `apps:destroy`, the verb has come already.
  '*:*': ACTION,
}
GROUPS['*'] = { sub: GROUPS }

const HOSTING: Program = {
  service: true,
  explicit: '--prod',
  values: '-a|--app',
  sub: { ...GROUPS, logs: QUERY, run: { ...risking({}), runs: 'runner' } },
}
/** As in `--acl public-read`, `--member=allUsers` and a firewall rule for `0.0.0.0/0`. */
const PUBLIC =
  /public-read|allUsers|allAuthenticatedUsers|--allow-unauthenticated|--public-access[= ](blob|container)|--publicly-accessible|--(group-names|values-to-add) all\b|(?<=ingress .*|firewall-rules .*)0\.0\.0\.0\/0|"Principal": ?"\*"/i
const COPIES: Program = { files: 'last', content: 'sent' }
/** A mirror that deletes in a bucket, which is its last operand. */
const mirrors: Program['hazard'] = {
  delete: ({ operands, flags }) =>
    /^\w+:\/\//.test(operands[1]?.value ?? '') && flags.find(({ name }) => /^(-d|--delete.*)$/.test(name))?.name,
}

/** Infrastructure, clouds, hosting and storage. */
export const CLOUD: Table = {
  'terraform|tofu terragrunt': {
    style: 'whole',
    chdir: '-chdir',
    explicit: '-auto-approve|--auto-approve -destroy -replace -force',
    hazard: { delete: /^(run-all|run --all) destroy/, apply: /^(run-all|run --all) apply/ },
    sub: {
      'show validate version graph': QUERY,
      output: { ...QUERY, hazard: { reveal: /-(raw|json) \S*(password|secret|token|private_key)\S*/i } },
      providers: { ...QUERY, maxOperands: 0 },
      fmt: { reads: '-check' },
      'state workspace': {
        sub: {
          'list show pull': QUERY,
          'rm delete': risking('delete'),
          'mv push replace-provider': risking('overwrite'),
        },
      },
      apply: { hazard: { delete: '-destroy', apply: /^/ } },
      destroy: risking('delete'),
      'force-unlock taint': risking('overwrite'),
    },
    examples: {
      read: 'terraform state list',
      change: ['terraform fmt', 'terraform plan -destroy'],
      apply: 'terraform apply',
      delete: 'terraform destroy',
      overwrite: 'terraform state push a',
      reveal: 'terraform output -raw db_password',
    },
  },
  pulumi: {
    ...HOSTING,
    hazard: { apply: /^(up|update)\b/, delete: /^down\b/, reveal: '--show-secrets' },
    examples: {
      change: 'pulumi preview',
      apply: 'pulumi up',
      delete: 'pulumi destroy',
      reveal: 'pulumi config --show-secrets',
    },
  },
  'cdk cdktf sam serverless|sls sst helmfile argocd flux eksctl skaffold kamal nomad deck': {
    ...HOSTING,
    hazard: { apply: /(^| )sync( |$)|^job (run|stop)\b|^(run|stop) / },
    examples: {
      change: 'cdk synth',
      deploy: 'cdk deploy',
      delete: 'eksctl delete cluster',
      apply: 'argocd app sync a',
    },
  },
  'ansible ansible-playbook': {
    exact: true,
    values: '-m|--module-name -a|--args -i|--inventory -l|--limit -e|--extra-vars',
    reads: '--syntax-check --list-hosts --list-tasks --list-tags -C|--check',
    // A playbook, or a module that removes or runs something destructive.
    hazard: { apply: /(?<!(-i|--inventory) \S*|@\S*)\.ya?ml\b|state=absent|\b(rm -|reboot|shutdown|mkfs)/ },
    examples: {
      read: 'ansible-playbook --check site.yml',
      change: 'ansible all -i a.yml -m ping',
      apply: 'ansible-playbook site.yml',
    },
  },
  'salt salt-call salt-ssh puppet': {
    exact: true,
    service: true,
    hazard: { apply: /^(?!.*test=true).*\b(apply|highstate|state\.sls)\b/i },
    examples: { change: 'salt web state.apply test=True', apply: 'puppet apply site.pp' },
  },
  aws: {
    service: true,
    values: '--profile --region --output --query --endpoint-url',
    explicit: '--profile --recursive',
    hazard: {
      expose: PUBLIC,
      reveal:
        /--with-decryption|export-credentials|create-access-key|configure get \S*(secret|token)|kms decrypt|sts assume-role/,
      overwrite: /update-(stack|function-code)|execute-change-set|update-service .*--task-definition/,
      delete: /"Action": ?"DELETE"|"DeleteRequest"|schedule-key-deletion|release-address|close-account/,
    },
    sub: {
      s3: {
        sub: {
          ls: QUERY,
          'rm rb': EXACT,
          mv: risking({ delete: /mv (-\S+ )*s3:/ }),
          'cp sync': { ...COPIES, reads: '--dryrun', hazard: mirrors },
        },
      },
      '*': {
        sub: {
          'list get tail scan query wait help': QUERY,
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
    examples: {
      read: 'aws s3 ls s3://bucket',
      change: ['aws s3 cp a s3://b', 'aws sns publish --message a'],
      delete: ['aws s3 sync . s3://b --delete', 'aws ec2 terminate-instances --instance-ids i-1'],
      expose: 'aws s3 cp a s3://b --acl public-read',
      overwrite: 'aws cloudformation update-stack --stack-name a',
      reveal: 'aws secretsmanager get-secret-value --secret-id a',
    },
  },
  'gcloud az': {
    service: true,
    values: '--project --format --region --zone -o|--output -g -n --name --subscription --query',
    hazard: {
      expose: PUBLIC,
      reveal: /(account|cosmosdb|function) keys list|list-keys|show-connection-string|appsettings list/,
      apply: /deployment \w+ create/,
      deploy: /^webapp up/,
      delete: /gs:\S+ .*--delete-unmatched/,
    },
    sub: {
      ...GROUPS,
      deploy: { sub: GROUPS },
      // These are about its own set-up on this machine.
      'config components extension auth account': { sub: { ...GROUPS, 'unset remove revoke clear': risking({}) } },
    },
    examples: {
      read: 'gcloud compute instances list',
      change: 'gcloud container clusters get-credentials a',
      delete: 'az group delete -n a',
      deploy: 'gcloud run deploy api',
      overwrite: 'gcloud sql backups restore 1',
      apply: 'az deployment group create -g a',
      expose: 'az storage container create --public-access blob',
      reveal: 'gcloud auth print-access-token',
    },
  },
  gsutil: {
    service: true,
    hazard: { expose: /(?<! -d \S*)(allUsers|public-read)/i },
    sub: { 'ls cat du stat': QUERY, 'rm rb': EXACT, cp: COPIES, rsync: { ...COPIES, reads: '-n', hazard: mirrors } },
    examples: {
      read: 'gsutil ls gs://b',
      delete: 'gsutil -m rm -r gs://b',
      expose: 'gsutil iam ch allUsers:objectViewer gs://b',
    },
  },
  'vercel netlify': {
    ...HOSTING,
    hazard: { deploy: /^(?!build|pull)(.* )?--(prod|target[= ]production)\b/, reveal: /env:get/ },
    // Without `--prod`, a deployment is a preview.
    sub: {
      ...HOSTING.sub,
      deploy: { ...ACTION, hazard: {} },
      env: { sub: { ...GROUPS, pull: { files: 'write', work: 'replace' } } },
    },
    examples: { change: 'vercel deploy', deploy: 'vercel --prod', reveal: 'netlify env:get A' },
  },
  heroku: {
    ...HOSTING,
    hazard: {
      reveal: /^(config|config:get|pg:credentials:url)( |$)/,
      data: /^pg:(backups:restore|copy|push)/,
    },
    examples: {
      read: 'heroku logs -a api',
      data: 'heroku pg:backups:restore b1',
      overwrite: 'heroku releases:rollback',
      reveal: 'heroku config -a api',
    },
  },
  'fly|flyctl wrangler firebase supabase railway doctl hcloud linode-cli oci aliyun tccli turso pscale neonctl bq': {
    ...HOSTING,
    hazard: {
      deploy: /^(up|publish)\b/,
      data: /^db push|^(load|query) .*--replace/,
      reveal: /^variables( --\w+)*$|^projects api-keys/,
      overwrite: /^down\b/,
    },
    examples: {
      read: 'wrangler r2 bucket list',
      delete: 'wrangler kv:key delete a',
      data: "wrangler d1 execute a --command 'drop table a'",
      deploy: 'fly deploy',
      change: 'fly scale count 0',
      overwrite: 'hcloud server rebuild web',
    },
  },
  'ibmcloud vultr-cli scw openstack databricks convex shopify eas fastlane dnscontrol clasp': {
    service: true,
    sub: { '*': NAMED },
    hazard: { deploy: /^(\w+ )?(push|submit|deliver|supply|pilot)\b(?!.*--(unpublished|development))|^update (?=-)/ },
    examples: { change: 'dnscontrol preview', deploy: 'shopify theme push', delete: 'openstack volume delete a' },
  },
  vagrant: {
    service: true,
    sub: {
      'status version': QUERY,
      destroy: EXACT,
      ssh: GROUPS.ssh!,
      '*': NAMED,
    },
    examples: { change: 'vagrant up', delete: 'vagrant destroy' },
  },
  s3cmd: {
    service: true,
    hazard: { expose: '-P --acl-public' },
    sub: { 'ls la du info': QUERY, 'put get': COPIES, sync: { ...COPIES, reads: '-n', hazard: mirrors } },
    examples: {
      read: 's3cmd ls s3://b',
      change: 's3cmd put a s3://b',
      expose: 's3cmd put -P a s3://b',
      delete: ['s3cmd del s3://b/a', 's3cmd sync --delete-removed a s3://b'],
      overwrite: 's3cmd setpolicy a.json s3://b',
    },
  },
  rclone: {
    service: true,
    hazard: { reveal: /^config (show|dump)/ },
    sub: {
      'ls lsd lsl lsf lsjson size check about version': QUERY,
      'sync bisync move moveto cleanup dedupe rmdirs': { ...COPIES, exact: true, reads: '-n', hazard: 'delete' },
      'copy copyto': COPIES,
    },
    examples: { change: 'rclone copy a b:', delete: 'rclone sync a b:', reveal: 'rclone config show' },
  },
  'borg restic': {
    service: true,
    values: '-r|--repo',
    sub: { 'list ls info snapshots stats diff find': QUERY, 'compact recreate': risking('delete') },
    examples: { read: 'restic snapshots', delete: 'restic forget latest' },
  },
  'ngrok cloudflared tailscale': {
    exact: true,
    service: true,
    sub: {},
    hazard: { expose: /^(http|tcp|funnel) (?!status)|^tunnel .*--url/ },
    examples: { change: 'ngrok config check', expose: 'ngrok http 3000' },
  },
}
