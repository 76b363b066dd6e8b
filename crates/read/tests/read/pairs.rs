//! Segment pairs, and one language of a translation file.

use termhood_read::{Pair, Unpaired, read_pairs};

use super::*;

fn read_all(path: &Path, source: &str, target: Option<&str>) -> (Vec<Pair>, Unpaired) {
    let mut pairs = Vec::new();
    let part = termhood_read::parts(&[path.to_owned()], u64::MAX).unwrap().remove(0);
    let unpaired = read_pairs(&part, source, target, &Options::default(), &mut |pair| {
        pairs.push(pair);
        ControlFlow::Continue(())
    });
    (pairs, unpaired.unwrap())
}

fn pairs(name: &str, bytes: impl AsRef<[u8]>, source: &str, target: &str) -> Vec<String> {
    let (_folder, path) = written(name, bytes);
    read_all(&path, source, Some(target))
        .0
        .iter()
        .map(|pair| format!("{}={}", pair.source, pair.target))
        .collect()
}

fn tmx(source: &str, units: &[&[(&str, &str)]]) -> String {
    let variant =
        |(language, text): &(&str, &str)| format!("<tuv xml:lang='{language}'><seg>{text}</seg></tuv>");
    let units: String = units
        .iter()
        .map(|unit| format!("\n<tu>{}</tu>", unit.iter().map(variant).collect::<String>()))
        .collect();
    format!("<tmx><header srclang='{source}'/><body>{units}</body></tmx>")
}

#[test]
fn a_memory_is_paired_by_unit_and_language() {
    let memory = tmx(
        "en",
        &[
            &[("de", "Pumpe"), ("fr", "pompe"), ("EN-us", "pump")],
            &[("eng", "alone")],
            &[("en", "Same text"), ("de", "Same text")],
            &[("en-GB", "bonnet"), ("en-US", "hood"), ("de-AT", "Haube"), ("de-DE", "Motorhaube")],
        ],
    );
    assert_eq!(pairs("a.tmx", &memory, "en-US", "de-DE"), ["pump=Pumpe", "hood=Motorhaube"]);
    assert_eq!(pairs("a.tmx", &memory, "French", "ger"), ["pompe=Pumpe"]);
    assert_eq!(pairs("a.tmx", &memory, "en-US", "en-GB"), ["hood=bonnet"]);
    let (_folder, path) = written("a.tmx", &memory);
    let first = read_all(&path, "en", None).0.remove(0);
    assert_eq!((first.line, first.target_language.as_str(), Path::new(&first.document)), (2, "de", &*path));
    assert!(
        read_all(&path, "en", Some("sv")).1.warnings[0]
            .reason
            .contains("from en to sv (its languages: de, de-AT,")
    );
}

#[test]
fn any_source_language_is_the_same_one_in_every_file() {
    for unit in [[("de", "Pumpe"), ("fr", "pompe")], [("fr", "pompe"), ("de", "Pumpe")]] {
        assert_eq!(texts("a.tmx", tmx("*all*", &[&unit])), ["Pumpe"]);
    }
}

const XLIFF: &str = include_str!("../fixtures/typed/segments.sdlxliff");

#[test]
fn xliff_pairs_only_what_was_translated() {
    assert_eq!(pairs("a.sdlxliff", XLIFF, "en", "de"), ["A.=a.", "C.=c.", "G … H=g"]);
    let two = include_str!("../fixtures/typed/two.xlf");
    assert_eq!(pairs("a.xlf", two, "de", "en"), ["a=A", "b=B"]);
}

const PO: &str = include_str!("../fixtures/typed/de.po");

#[test]
fn catalogues_give_pairs_and_either_language() {
    let latin: Vec<u8> = PO.chars().map(|c| c as u8).collect();
    assert_eq!(
        pairs("de.po", &latin, "en", "de"),
        ["Open file=Datei öffnen", "… row=… Zeile", "… rows=… Zeilen"]
    );
    assert_eq!(
        texts_with("de.po", PO, Options::default().language("de")),
        ["Datei öffnen\n\n… Zeile\n\n… Zeilen"]
    );
    assert!(texts("de.po", utf16(PO))[0].starts_with("Open file\n\nClose"));
    assert_refused("de.po", "msgid \"a\"\nmsgstr \"b", "line 2");
    assert_eq!(pairs("de.ts", QT, "en", "de"), ["Open=Öffnen"]);
}

const QT: &str = include_str!("../fixtures/typed/de.ts");

#[test]
fn tables_are_paired_by_their_header_or_else_their_two_columns() {
    for table in [
        "gear pump,Zahnradpumpe\nseal,Dichtung\n",
        "1;gear pump;Zahnradpumpe\n2;seal;Dichtung\n",
        "Pumps\n\nID;Deutsch;French;en-GB\n1;Zahnradpumpe;pompe;gear pump\n2;Dichtung;joint;seal\n3;;vanne;valve",
        "Target text\tSource text\tComment\nZahnradpumpe\tgear pump\ta\nDichtung\tseal\tb",
    ] {
        assert_eq!(pairs("a.csv", table, "en", "de"), ["gear pump=Zahnradpumpe", "seal=Dichtung"], "{table}");
    }
    assert_eq!(texts_with("a.csv", "en,de\nseal,Dichtung", Options::default().language("de")), ["Dichtung"]);
    let (_folder, path) = written("a.tsv", "seal\tDichtung\n");
    assert!(read_all(&path, "en", None).1.warnings[0].reason.contains("the first column is taken for en"));
    let (_folder, path) = written("a.csv", "title,abstract\nPumps,They leak.\n");
    assert_eq!(read_all(&path, "en", Some("de")).1.monolingual, [path.to_string_lossy()]);
}
