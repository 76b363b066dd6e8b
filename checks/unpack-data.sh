#!/usr/bin/env bash
# Unpacks the archives of training and benchmark data: unpack-data.sh ARCHIVES FOLDER
set -euo pipefail

archives=${1:?usage: unpack-data.sh ARCHIVES FOLDER}
folder=${2:?usage: unpack-data.sh ARCHIVES FOLDER}

if [[ ! -e $folder/.unpacked ]]; then
    mkdir -p "$folder"
    for archive in "$archives"/*.tar.xz "$archives"/*.tgz; do
        tar -xf "$archive" -C "$folder"
    done
    touch "$folder/.unpacked"
fi
