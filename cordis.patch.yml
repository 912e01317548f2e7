# These two parse the command line, and would reject `--dump`. Without them no server starts and no task runs.
- id: web-startup
  disabled: &dumping !!js process.argv.some(arg => /^--dump(=|$)/.test(arg))
- id: headless-startup
  disabled: *dumping

# The web app would write its index of workspaces here as it starts, and a dump changes nothing.
- id: storage
  disabled: *dumping

- insert:
    - id: grant-ledger
      name: dsh-grant-ledger

    # Serves `dsh web --dump`, and is not even loaded without that flag. It has no id, so that the Plugins page gives it
    # no switch: switched on, it would end every dsh that starts.
    - name: dsh-grant-ledger/dump
      disabled: !!js '!process.argv.some(arg => /^--dump(=|$)/.test(arg))'
