//! Embeds every folder of `languages/`, so that adding a language changes no code.

use std::{env, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=languages");
    let mut folders =
        fs::read_dir("languages")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    folders.retain(|folder| folder.join("rules.toml").exists());
    folders.sort();

    let mut source = String::from("&[\n");
    for folder in folders {
        let code = folder.file_name().ok_or("a language folder has no name")?.to_string_lossy();
        let embed = |file: &str| match folder.join(file).exists() {
            true => {
                format!(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/languages/{code}/{file}"))"#)
            }
            false => "&[]".to_string(),
        };
        write!(source, "Pack {{ code: {code:?}, rules: {},", embed("rules.toml"))?;
        for model in ["lexicon", "lemmas", "tagger", "vectors", "reference"] {
            write!(source, " {model}: {},", embed(&format!("{model}.bin")))?;
        }
        source.push_str(" },\n");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("packs.rs"), source + "]")?;
    Ok(())
}
