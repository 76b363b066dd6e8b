#!/usr/bin/env bash
# Rebuilds the meaning table in packs/meaning-*. It downloads the teacher, and takes about 15 minutes on one core.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=target/meaning
python=${PYTHON:-$work/venv/bin/python}

if [[ ! -x $python ]]; then
    python3 -m venv "$work/venv"
    "$python" -m pip install --quiet wordfreq==3.1.1 scipy torch transformers
fi
"$python" models/meaning/teacher.py "$work"
"$python" models/meaning/table.py "$work"
cargo run --release -p termhood-meaning --example meaning-index -- "$work/keys.tsv" packs/meaning-1/index.fst
