//! Regular expressions that are compiled when first used.

/// Defines a static regular expression.
macro_rules! pattern {
    ($(#[$comment:meta])* $name:ident = $source:expr) => {
        $(#[$comment])*
        static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
    };
}

pub(crate) use pattern;
