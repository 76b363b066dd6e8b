//! Vectors for the meaning of words, phrases and sentences, in one space for eleven languages.
//!
//! A text is cut into words, and each word into the pieces that the embedded table has. Its vector is the sum of
//! their rows. The table is read where it lies in the binary; `models/meaning` builds it.
//!
//! ```
//! use termhood_meaning::{similarity, vector};
//!
//! let [english, german, other] = ["wind turbine", "Windturbine", "invoice"].map(|text| vector(text).unwrap());
//! assert!(similarity(&english, &german) > similarity(&english, &other) + 0.5);
//! ```

mod pieces;
mod rows;
mod text;
mod vector;
mod words;

pub use text::{add, covers, vector};
pub use vector::{DIMENSIONS, Vector, normalise, similarity};
