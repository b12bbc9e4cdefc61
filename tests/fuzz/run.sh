#!/usr/bin/env bash
# SECONDS NAME: runs one fuzzer in the current folder. Run by `./dev fuzz`.
set -euo pipefail
export STATEYARD_FUZZ=$2
mkdir -p "corpus/$2"
if bin/stateyard-fuzz "corpus/$2" -max_total_time="$1" -timeout=25 -max_len=6000 -artifact_prefix="$2-" \
    -dict="$(dirname "${BASH_SOURCE[0]}")/words.dict" >"$2.log" 2>&1; then
    echo "$2: $(tail -1 "$2.log")"
else
    grep -E -m 5 'broken promise|ERROR|runtime error|Test unit' "$2.log"
    echo "$2: a finding; see $PWD/$2.log"
    exit 1
fi
