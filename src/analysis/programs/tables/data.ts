import { readsWhen } from '../inspect/operands.ts'
import { inspectSql } from '../inspect/sql.ts'
import { EXACT, NAMED, QUERY, risking } from '../program.ts'
import type { Program, Table } from '../program.ts'

const withUpperCase = (names: string): string => `${names} ${names.toUpperCase()}`

const CLIENT: Program = { exact: true, queries: true }
const LOSES = risking('data')
/** A project's own command line, whose subcommands are as unlike as `migrate` and `flush`. */
const FRAMEWORK: Program = {
  check: 'named',
  hazard: {
    reveal: /credentials:show/,
    data: /^migrate \w+ zero|\bVERSION=0\b|^db (downgrade|drop)|\bdb:(drop|reset)/,
    replaceSecret: /^key:generate(?! --show)/,
  },
  sub: {
    'shell shell_plus dbshell db console runner tinker': CLIENT,
    'flush reset_db db:drop db:reset db:wipe db:schema:load db:structure:load migrate:fresh': LOSES,
    // It undoes a generator.
    destroy: { hazard: {} },
  },
}

/** Databases and their migration tools. */
export const DATABASES: Table = {
  psql: {
    ...CLIENT,
    values: '-c|--command -d -h -p -U -F',
    inputs: '-f|--file',
    outputs: '-o',
    reads: '-l|--list',
    inspect: inspectSql,
    examples: {
      read: "psql -c 'select 1'",
      change: 'psql -c "insert into a values (\'drop table a\')"',
      data: "psql -c 'drop table a'",
    },
  },
  'mysql|mariadb': {
    ...CLIENT,
    values: '-c|-e|--execute -h -u -P -D -p',
    inspect: inspectSql,
    examples: { read: "mysql -e 'show tables'", data: "echo 'TRUNCATE users' | mysql app" },
  },
  'sqlite3|duckdb': {
    ...CLIENT,
    style: 'whole',
    values: '-cmd -init -separator',
    hazard: { data: /\.restore\b/ },
    inspect: inspectSql,
    examples: {
      read: 'sqlite3 app.db .tables',
      change: "sqlite3 :memory: 'drop table a'",
      data: "sqlite3 app.db 'delete from users'",
    },
  },
  'mongosh mongo sqlcmd sqlplus cqlsh clickhouse-client cypher-shell snowsql pgcli mycli usql': {
    ...CLIENT,
    examples: { change: "mongosh --eval 'db.a.find()'", data: "mongosh --eval 'db.a.drop()'" },
  },
  'pg_dump mysqldump': {
    read: true,
    files: 'none',
    outputs: '-f|--file -r|--result-file',
    examples: { read: 'pg_dump app', change: 'pg_dump -f a.sql app' },
  },
  'dropdb dropuser pg_dropcluster pg_resetwal': { ...LOSES, examples: { data: 'dropdb app' } },
  'pg_restore mongorestore mongoimport': {
    exact: true,
    reads: '-l|--list',
    hazard: { data: '-c --clean --drop' },
    examples: { read: 'pg_restore -l a.dump', data: 'pg_restore --clean -d app a.dump' },
  },
  'redis-cli|valkey-cli': {
    queries: true,
    values: '-h -p -a -n -u --pattern',
    reads: '--scan',
    hazard: { data: /redis\.p?call\(.(del|unlink|flush)|^(ft\.dropindex|json\.del)/i },
    sub: {
      [withUpperCase(`ping info get mget keys scan ttl type exists dbsize llen lrange hget hgetall hkeys smembers scard
        zrange zcard`)]: QUERY,
      [withUpperCase('flushall flushdb del unlink hdel xtrim ltrim swapdb shutdown replicaof slaveof')]: LOSES,
      '*': EXACT,
    },
    examples: { read: 'redis-cli ping', data: 'redis-cli -n 1 FLUSHDB' },
  },
  'manage.py|django-admin artisan rails flask': {
    ...FRAMEWORK,
    examples: {
      change: ['python manage.py migrate', 'RAILS_ENV=test rails db:reset'],
      data: 'python manage.py flush',
      reveal: 'rails credentials:show',
      replaceSecret: 'php artisan key:generate',
    },
  },
  'console symfony': {
    service: 'partly',
    sub: {},
    hazard: { data: /fixtures:load(?!.*--append)|schema:update .*--force/ },
    examples: { change: 'php bin/console cache:clear', data: 'php bin/console doctrine:fixtures:load' },
  },
  'prisma drizzle-kit': {
    hazard: { data: /--accept-data-loss|--force-reset|^push .*--force/ },
    sub: { 'migrate db': { sub: { reset: LOSES, execute: CLIENT } } },
    examples: { change: 'prisma migrate dev', data: 'prisma db push --accept-data-loss' },
  },
  'typeorm wp ddev lando': {
    sub: { '*': NAMED },
    service: 'partly',
    hazard: { data: /^(@\S+ )?(schema:sync|search-replace|import-db|db[ -]import)\b/ },
    examples: { change: 'wp cache flush', data: 'typeorm schema:sync' },
  },
  'hdfs hadoop': {
    exact: true,
    hazard: { delete: /-(rmr?|expunge|format|deleteSnapshot)\b/ },
    examples: { change: 'hdfs dfs -mkdir /a', delete: 'hdfs dfs -rm -r /a' },
  },
  dvc: {
    sub: {},
    service: 'partly',
    hazard: { delete: /^gc .*(?<!\S)(-c|--cloud)\b/ },
    examples: { change: 'dvc gc -w', delete: 'dvc gc -w --cloud' },
  },
  dbt: {
    sub: {},
    hazard: { data: /(?<!\bcompile .*)--full-refresh/ },
    examples: { change: ['dbt clean', 'dbt compile --full-refresh'], data: 'dbt run --full-refresh' },
  },
  alembic: {
    values: '-c -x',
    sub: { 'history heads current show branches': QUERY, downgrade: { ...LOSES, reads: '--sql' } },
    examples: { read: 'alembic heads', change: 'alembic upgrade head', data: 'alembic downgrade base' },
  },
  'flyway liquibase goose dbmate migrate diesel sqlx atlas sqitch aerich yoyo': {
    exact: true,
    inspect: readsWhen(/^(info|status|history|version)$/),
    hazard: {
      data: /(?<=^| )(clean|undo|drop(-?all)?|rollback(-?count|-?to-?date)?|down(-to|grade)?|redo|reset|revert)(?= |$)/i,
    },
    examples: { read: 'flyway info', change: 'flyway migrate', data: 'flyway clean' },
  },
}
