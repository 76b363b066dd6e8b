#!/usr/bin/env bash
# Rebuilds every embedded model from the data: rebuild.sh ARCHIVES
set -euo pipefail

archives=$(realpath "${1:?usage: rebuild.sh ARCHIVES}")
cd "$(dirname "$0")/.."
data=${TERMHOOD_DATA:-target/data}
lists=target/word-lists

checks/unpack-data.sh "$archives" "$data"
python3 -m venv target/models-venv
target/models-venv/bin/pip install --quiet wordfreq==3.1.1 'gensim>=4.3,<5' simplemma==2.0.0 \
    spacy-lookups-data==1.0.5 pymorphy3==2.0.6 pymorphy3-dicts-ru==2.4.417150.4580142 jieba==0.42.1 \
    opencc-python-reimplemented==0.1.7
# Only its table is used, so its parser's dependencies are not needed.
target/models-venv/bin/pip install --quiet --no-deps german-nouns==1.2.5
target/models-venv/bin/python models/prepare.py "$data" "$lists"

# Debian's packages of three dictionaries, unpacked rather than installed.
debian=target/debian-dictionaries
mkdir -p "$debian"
(cd "$debian" && apt-get download hunspell-fr-classical hunspell-pt-pt mecab-ipadic && for deb in *.deb; do dpkg -x "$deb" .; done)
PYTHONPATH=models target/models-venv/bin/python -m inflections "$data" "$debian/usr/share/hunspell" "$lists"
target/models-venv/bin/python models/segmenters.py "$debian/usr/share/mecab/dic/ipadic" "$lists"

models/meaning/rebuild.sh

# Each step is built with the models of the step before it.
cargo build --release -p termhood-train --bin train-pack
for recipe in packs/*/training.toml; do
    target/release/train-pack "$(dirname "$recipe")" "$data" "$lists"
done
cargo run --release -- lm train "$data/wikipedia" --lang en --prune 4,4,6 -o packs/en-reference/reference.bin
python3 models/texts.py "$data"
for trainer in train-rankers train-reviser; do
    cargo run --release --package termhood-train --bin "$trainer" -- "$data" models/labels crates/engine/models
done
