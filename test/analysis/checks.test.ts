import { expect, test } from 'vitest'
import { isCheck } from '../../src/analysis/programs/checks.ts'
import { Invocation } from '../../src/analysis/programs/invocation.ts'
import { literal } from '../../src/analysis/shell/steps.ts'

const list = (commands: string) => commands.trim().split(/,\s+/)
const checks = (command: string) => isCheck(new Invocation(command.split(' ').map(literal), 'bash'))

test.each(
  list(`
    npm test, npm t, npm run test:unit -- --watch=false, npm run type-check, pnpm -F web lint:fix, pnpm vitest run a.ts,
    pnpm tsc, pnpm exec playwright test, yarn build:prod, yarn workspace @a/b test, bun test, npx tsc --noEmit,
    npx -y prettier --write ., node --test, node --run lint, deno task check, make, make -j4 lint test, just fmt,
    mise run test, turbo run build lint --force, nx run api:test, nx run-many -t test, cargo clippy, cargo nextest run,
    go vet ./..., golangci-lint run, python -m pytest -x, uv run ruff check, poetry run python -m mypy ., tox -e py312,
    python manage.py test, php artisan test, bundle exec rspec, ./vendor/bin/phpunit, ./gradlew :app:assembleDebug,
    mvn verify, dotnet test, mix format, cmake --build out, pre-commit run -a, next build, coverage run -m pytest`),
)('%s is a check', command => expect(checks(command)).toBe(true))

test.each(
  list(`
    npm run deploy, npm publish, npm run clean, npm run db:reset, npm run test:db:reset, npm run build-and-deploy,
    npm run dev, npm install test, npm create test, pnpm prisma migrate dev, yarn, make test install, make -f x test,
    mvn deploy, ./gradlew publish, cargo run, go run example.com/lint@latest, npx playwright install, npx some-tool test,
    node test.js, node -r ./a.js --test, python -c test, ./test.sh, ./pytest.sh, sudo make, ssh box make, docker build .,
    docker exec app npm test, vite, tox -e publish, cmake --build out --target install`),
)('%s is none', command => expect(checks(command)).toBe(false))
