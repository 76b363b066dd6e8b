//! Builds the models that termhood ships. `models/rebuild.sh` runs its programs.

pub mod packs;
