#!/bin/sh
# Runs the project, from any folder. It takes the flags of 'pintail run': --param K=V and --report R.json.
# Exit 0: done. Exit 1: the data failed. Exit 2: the call or the project is wrong. Exit 3: trying again may help.
bundle=$(CDPATH='' cd -P -- "$(dirname -- "$(readlink -f -- "$0")")" && pwd) || exit 2
sh "$bundle/lib/native-libraries" check || exit 2
exec sh "$bundle/lib/pintail" run "$bundle"/{{project}} "$@"
