- insert:
    - id: grant-ledger
      name: dsh-grant-ledger

    # Serves `dsh web --dump`, and is not even loaded without that flag.
    - id: grant-ledger-dump
      name: dsh-grant-ledger/dump
      disabled: !!js "!process.argv.some(arg => /^--dump(=|$)/.test(arg))"

# These parse the command line, and would reject the flag. Without them no server starts and no task runs.
- id: web-startup
  disabled: !!js process.argv.some(arg => /^--dump(=|$)/.test(arg))
- id: headless-startup
  disabled: !!js process.argv.some(arg => /^--dump(=|$)/.test(arg))
