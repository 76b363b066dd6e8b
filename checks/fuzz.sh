#!/usr/bin/env bash
# Fuzzes each parser of documents under a memory cap: fuzz.sh SECONDS [PARSER...]
# FIRST_SEED starts elsewhere than 0. A failure prints its seed, and `fuzz PARSER 60 SEED SEED` repeats it.
set -uo pipefail
cd "$(dirname "$0")/.."

seconds=${1:?how many seconds for each parser?}
shift
if [[ -z ${FUZZ:-} ]]; then
    cargo build --quiet --release --example fuzz || exit
    FUZZ=target/release/examples/fuzz
fi

ulimit -v $((1 << 20)) # 1 GiB
TIMEFORMAT=$'\t%0R s wall, %0U s user, %0S s system'
status=0
for parser in ${*:-$("$FUZZ" list)}; do
    time "$FUZZ" "$parser" "$seconds" "${FIRST_SEED:-0}" || status=1
done
exit $status
