#!/usr/bin/env bash
# Programs written against a release must keep working. This compiles each release's own front ends against
# today's library, and runs its Python tests against the installed package: released-programs.sh [rust|python]
set -euo pipefail
cd "$(dirname "$0")/.."

releases=(6b812f4)
root=$PWD

compile() {
    local folder=$1
    git archive "$2" Cargo.toml crates/cli crates/review | tar -x -C "$folder"
    # Today's lock file keeps the shared dependencies at the versions that are built already.
    cp Cargo.lock "$folder"
    sed -i '/^default-members/d' "$folder/Cargo.toml"
    sed -i "s|path = \"../termhood\"|path = \"$root/crates/termhood\"|" "$folder"/crates/*/Cargo.toml
    (cd "$folder" && cargo check --quiet --release --workspace --target-dir "$root/target")
}

run_python_tests() {
    git archive "$2" python/tests examples tests | tar -x -C "$1"
    (cd "$1" && pytest --quiet python/tests)
}

for release in "${releases[@]}"; do
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    [[ ${1:-rust} != rust ]] || compile "$folder" "$release"
    [[ ${1:-python} != python ]] || run_python_tests "$folder" "$release"
done
