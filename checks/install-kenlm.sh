#!/usr/bin/env bash
# Builds KenLM's lmplz and query, the peers of the language-model checks, into a folder.
# Needs pip, CMake, a C++ compiler and Boost (program_options, system, thread, test).
set -euo pipefail

destination=${1:?usage: install-kenlm.sh FOLDER}
version=0.3.0
sha256=c4628bb9fb63c8a6f9240035b8b037385cfc404cb72e933cf48878291edac1e8

if [[ -x $destination/lmplz && -x $destination/query ]]; then
    exit 0
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${PYTHON:-python3}" -m pip download --quiet --no-deps --no-binary kenlm --dest "$scratch" "kenlm==$version"
echo "$sha256  $scratch/kenlm-$version.tar.gz" | sha256sum --check --quiet
tar -xzf "$scratch/kenlm-$version.tar.gz" -C "$scratch"
cmake -S "$scratch/kenlm-$version" -B "$scratch/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS=-w \
    -DENABLE_INTERPOLATE=OFF --log-level=WARNING -Wno-dev
cmake --build "$scratch/build" --parallel "$(nproc)" --target lmplz query
install -D -t "$destination" "$scratch/build/bin/lmplz" "$scratch/build/bin/query"
