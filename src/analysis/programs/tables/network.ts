import { isDevServer, REQUEST_HAZARD } from '../hazards/requests.ts'
import { inspectRequest, inspectWget } from '../inspect/http.ts'
import { PRINTS, QUERY } from '../program.ts'
import type { Table } from '../program.ts'

/** Programs that talk to other machines. */
export const NETWORK: Table = {
  // In Windows PowerShell the name is an alias of Invoke-WebRequest, whence `-Method` and `-Body`.
  curl: {
    hazard: REQUEST_HAZARD,
    content: 'sent',
    ...QUERY,
    exact: true,
    values: `-X|--request|-Method -H|--header -u|--user -A|--user-agent -e|--referer -m|--max-time
      -w|--write-out -x|--proxy -b|--cookie -r|--range --connect-timeout --retry --resolve --json --url --key -E|--cert --cacert --netrc-file
      -F|--form|--form-string -d|-Body|--data|--data-raw|--data-binary|--data-urlencode|--data-ascii`,
    switches: '-G|--get --next|-:',
    inputs: '-T|--upload-file -K|--config',
    outputs: '-o|--output -D|--dump-header -c|--cookie-jar --trace --trace-ascii --stderr --etag-save --output-dir',
    writes: '-O|--remote-name --remote-name-all -T -K -Q|--quote',
    inspect: inspectRequest,
    examples: {
      read: 'curl -sS https://example.com/health',
      change: [
        'curl -X POST https://example.com',
        'curl -X POST a.example --next -X GET b.example',
        'curl -X DELETE localhost:3000/items/1',
      ],
      delete: ['curl -XDELETE localhost:9200/logs', 'curl -d {} https://a.example/logs/_delete_by_query'],
      overwrite: ['curl -X PUT -d @a.json https://a.example/config', 'curl -T a https://a.example/a'],
      expose: 'curl -X PATCH -d private=false https://a.example/repos/a',
    },
  },
  wget: {
    hazard: REQUEST_HAZARD,
    content: 'sent',
    inputs: '--post-file --body-file',
    values: '--method',
    exact: true,
    files: 'none',
    outputs: '-O|--output-document -o|--output-file -a|--append-output -P|--directory-prefix',
    writes: '--post-data --post-file --method --body-data --body-file --save-cookies',
    reads: '--spider',
    inspect: inspectWget,
    examples: {
      read: 'wget -qO- https://example.com',
      change: 'wget https://example.com/a',
      delete: 'wget --method=DELETE https://a.example/1',
    },
  },
  'nc|netcat': {
    content: 'sent',
    queries: true,
    exact: true,
    reads: '-z',
    examples: { read: 'nc -z db 5432', change: 'nc -l 8080' },
  },
  'http|https|xh': {
    exact: true,
    content: 'sent',
    values: '-a|--auth',
    hazard: REQUEST_HAZARD,
    examples: { change: 'http POST a.example name=a', delete: 'http DELETE a.example/1' },
  },
  grpcurl: {
    exact: true,
    content: 'sent',
    style: 'whole',
    hazard: {
      delete: ({ operands }) =>
        !operands.some(word => isDevServer(word.value)) &&
        /[./](Delete|Purge)\w*$/.exec(operands.at(-1)?.value ?? '')?.input,
    },
    examples: { change: 'grpcurl localhost:9000 a.Users/Delete', delete: 'grpcurl a.example:443 a.Users/Delete' },
  },
  'sftp ftp telnet socat mail sendmail': { exact: true, content: 'sent', examples: { change: 'sftp box' } },
  openssl: {
    style: 'whole',
    inputs: '-in',
    sub: {
      enc: { content: 'shown', outputs: '-out' },
      'base64 asn1parse rsa ec pkey pkcs8 pkcs12': { ...PRINTS, outputs: '-out' },
      'version x509 dgst sha256 sha1 md5 rand verify s_client ciphers list crl': {
        read: true,
        outputs: '-out -keyout',
        writes: '-CAcreateserial',
      },
      'req genrsa genpkey ecparam': { outputs: '-out -keyout', reads: '-noout', work: 'replace' },
    },
    examples: { read: 'openssl x509 -in a.pem -text', change: 'openssl req -new -out a.csr' },
  },
}
