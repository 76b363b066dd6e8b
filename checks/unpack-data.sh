#!/usr/bin/env bash
# Unpacks the archives of training and benchmark data: unpack-data.sh ARCHIVES FOLDER
#
# FOLDER/.archives remembers each archive's checksum, so only new and changed ones are unpacked.
set -euo pipefail

archives=${1:?usage: unpack-data.sh ARCHIVES FOLDER}
folder=${2:?usage: unpack-data.sh ARCHIVES FOLDER}
records=$folder/.archives
mkdir -p "$records"

shopt -s nullglob
found=("$archives"/*.tar.xz "$archives"/*.tgz)
if ((${#found[@]} == 0)); then
    echo "$archives holds no .tar.xz or .tgz archives" >&2
    exit 1
fi

for archive in "${found[@]}"; do
    record=$records/$(basename "$archive")
    checksum=$(sha256sum <"$archive")
    if [[ -f $record.sha256 && $(<"$record.sha256") == "$checksum" ]]; then
        continue
    fi
    # A file that the new archive has dropped must not stay behind as data.
    if [[ -f $record.files ]]; then
        (cd "$folder" && xargs --delimiter='\n' --no-run-if-empty rm -f --) <"$record.files"
    fi
    tar -xvf "$archive" -C "$folder" --quoting-style=literal | sed '/\/$/d' >"$record.files"
    echo "$checksum" >"$record.sha256"
done
