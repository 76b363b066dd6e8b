//! Each language, through the public interface. The examples are model-written.

mod folds;
mod headwords;
mod packs;
mod tokens;
