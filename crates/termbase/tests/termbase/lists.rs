//! Lists as people and spreadsheets save them.

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use termhood_read::{Options, files};
use termhood_termbase::list::ListKind::{self, Labels, Seeds, Terms};
use termhood_termbase::list::{Row, read_list};

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(name)
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TERMHOOD_DATA").expect("set TERMHOOD_DATA")).join(name)
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn list(name: &str, bytes: impl AsRef<[u8]>, kind: ListKind) -> Result<Vec<Row>, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read_list(&path, kind, &Options::default()).map_err(|error| error.to_string())
}

fn terms(name: &str, text: &str) -> Vec<String> {
    list(name, text, Terms).unwrap().into_iter().map(|row| row.term).collect()
}

fn pairs(rows: Vec<Row>) -> Vec<String> {
    rows.into_iter().map(|row| format!("{}={}", row.term, row.category.unwrap_or_default())).collect()
}

const SEEDS: [&str; 4] = ["copper=metal", "zinc=metal", "1,4-dioxane=solvent", "pétrole=solvent"];

#[test]
fn seeds_read_alike_from_any_spreadsheet() {
    for name in ["1252-semicolon.csv", "sep-line.csv", "utf16-tab.txt", "utf8-bom-comma.csv"] {
        let rows = read_list(&case(&format!("seeds-spreadsheet/seeds-{name}")), Seeds, &Options::default());
        assert_eq!(pairs(rows.unwrap()), SEEDS, "{name}");
    }
    let rows = read_list(&fixture("seeds.xlsx"), Seeds, &Options::default()).unwrap();
    assert_eq!(rows[0].line, 4);
    assert_eq!(pairs(rows), ["copper=metal", "1,4-dioxane=solvent", "316=alloy"]);
}

#[test]
fn seeds_read_alike_in_any_mix_of_habits() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let separator = random.choice([",", ";", "\t"]).unwrap();
        let header = random
            .choice([None, Some("term=category"), Some("TERM=Class"), Some("Terme=Catégorie")])
            .unwrap();
        let (swapped, quoted, padded) = (header.is_some() && random.bool(), random.bool(), random.bool());
        let mut lines: Vec<String> = Vec::new();
        if random.bool() {
            lines.extend([format!("Solvent study{}", if padded { separator } else { "" }), String::new()]);
        }
        for row in header.into_iter().chain(SEEDS) {
            let quote = |cell: &str| {
                if quoted || cell.contains(separator) { format!("\"{cell}\"") } else { cell.into() }
            };
            let mut cells: Vec<_> = row.split('=').map(quote).collect();
            cells.rotate_left(usize::from(swapped));
            lines.push(cells.join(separator) + if padded { separator } else { "" });
            lines.extend((random.u8(..5) == 0).then(|| separator.to_owned()));
        }
        let text = lines.join(random.choice(["\n", "\r\n", "\r"]).unwrap());
        let bytes = if random.bool() { utf16(&text) } else { text.clone().into() };
        let name = random.choice(["a.csv", "a.txt", "a.tsv"]).unwrap();
        assert_eq!(
            list(name, bytes, Seeds).map(pairs),
            Ok(SEEDS.map(String::from).into()),
            "{name} {text:?}"
        );
    }
}

#[test]
fn spellings_of_a_category_are_one_category() {
    let rows = list("a.csv", "```csv\na,Métal\nb,me\u{301}tal\nc,métal\nd,métal.\n```\n", Seeds).unwrap();
    assert_eq!(pairs(rows), ["a=métal", "b=métal", "c=métal", "d=métal"]);
}

#[test]
fn a_line_of_text_is_one_term() {
    let lines = ["\"adult\" pattern", "word", "term", "a, b; c", "\"quoted\"", "5\" pipe", "'-x", "#5 fuel"];
    assert_eq!(terms("a.txt", &lines.join("\n")), lines);
    assert_eq!(terms("a.txt", "Term\n gear   pump \n\ngear pump"), ["gear pump"; 2]);
    assert_eq!(terms("a.csv", "1,4-dioxane\n2,4-D\n"), ["1,4-dioxane", "2,4-D"]);
    assert_eq!(terms("a.txt", "\"1,4-dioxane\"\r\nzinc\r\n"), ["1,4-dioxane", "zinc"]);
    assert_eq!(pairs(list("a.txt", "copper\n1,4-dioxane\n", Seeds).unwrap()), ["copper=", "1,4-dioxane="]);
    assert_eq!(
        pairs(list("a.tsv", "term\tother\nword\tother\n", Seeds).unwrap()),
        ["term=other", "word=other"]
    );
    let stop = read_list(&case("stop-words/stop.txt"), Terms, &Options::default()).unwrap();
    assert_eq!(pairs(stop), ["embodiment=", "Figure=", "claim="]);
}

#[test]
fn exports_read_back_whatever_their_terms() {
    let mut random = fastrand::Rng::with_seed(3);
    let pieces = ["\"", "'", ",", ";", "=", "-", "+", "@", "|", "#", "a", "é", "b c", "1", "term"];
    for _ in 0..400 {
        let count = random.usize(1..5);
        let term = |_| (0..random.usize(1..5)).map(|_| random.choice(pieces).unwrap()).collect::<String>();
        let expected: Vec<_> = (0..count).map(term).collect();
        let mut tsv = "term\tscore\tfrequency\tdocuments\tvariants\tcategory\n".to_owned();
        let mut csv = format!("\u{FEFF}{}", tsv.replace('\t', ",").replace('\n', "\r\n"));
        for term in &expected {
            tsv += &format!("{term}\t-1.5\t2\t1\tx | y\tz\n");
            let guard = if term.starts_with(['=', '+', '-', '@', '\'']) { "'" } else { "" };
            let cell = format!("{guard}{}", term.replace('"', "\"\""));
            let quote = if cell.contains([',', '"']) { "\"" } else { "" };
            csv += &format!("{quote}{cell}{quote},-1.5,2,1,x | y,z\r\n");
        }
        for (name, text) in [("a.tsv", tsv), ("a.csv", csv)] {
            assert_eq!(terms(name, &text), expected, "{text}");
            let row = list(name, text, Seeds).unwrap().remove(0);
            assert_eq!((row.variants, row.category), (vec!["x".into(), "y".into()], Some("z".into())));
        }
    }
}

#[test]
fn labels_take_the_usual_words_for_decisions() {
    let decisions =
        |name, text| list(name, text, Labels).unwrap().iter().map(|row| row.decision).collect::<Vec<_>>();
    let expected = [Some(true), Some(false), None];
    assert_eq!(decisions("a.tsv", "pump\tYES\nreason\t0\nvalve"), expected);
    assert_eq!(decisions("a.csv", "x;pump\nFALSCH;reason\n;valve"), expected);
    assert_eq!(decisions("a.csv", "Keep?,score,Term\naccept,1,pump\nReject,1,reason\n,0,valve"), expected);
    let rows =
        list("a.csv", "term,definition,decision,category\n\npump,\"Moves\nliquid\",y,part", Labels).unwrap();
    assert_eq!(
        (rows[0].definition.as_deref(), rows[0].category.as_deref(), rows[0].line),
        (Some("Moves liquid"), Some("part"), 3)
    );
}

#[test]
fn columns_are_found_under_other_and_mistyped_names() {
    for (text, kind) in [
        ("ID,Benennung,Fachgebiet\n1,iron,metal", Seeds),
        ("term,decision,categroy\niron,accept,metal", Labels),
    ] {
        assert_eq!(pairs(list("a.csv", text, kind).unwrap()), ["iron=metal"]);
    }
    assert_eq!(terms("a.csv", "No,Item,Group\n1,wort,a\n2,mash tun,b"), ["wort", "mash tun"]);
    assert!(
        terms("a.csv", "Pos.,Bauteil\n1,wort\n2,mash tun").ends_with(&["wort".into(), "mash tun".into()])
    );
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    for (text, kind, cause) in [
        ("term,decision\npump,yes\nvalve,perhaps", Labels, "line 3: \"perhaps\""),
        ("term,category\n,metal", Seeds, "is empty"),
        ("category\nmetal", Seeds, "no column of terms"),
        ("Values\ncopper,metal\nzinc,metal", Seeds, "line 1: \"Values\" has no category"),
        ("pump\nvalve", Labels, "no decisions"),
        ("copper,metal\n1,4-dioxane,solvent\nzinc,metal", Seeds, "line 2: more than"),
        ("\"a, b\",x\n\"c,x\nd,x", Seeds, "line 2: a quotation mark"),
        ("term,foo,bar\ncopper,a,b", Seeds, "which column"),
        ("metal,a\nmetal,b\nmetal,c\nmetal,d\nmetal,e", Seeds, "before the terms"),
        (
            "metal,gas\niron,argon\ntin,neon\nlead,xenon\nzinc,radon\ngold,helium",
            Seeds,
            "each category had a column",
        ),
        ("metal,gas,salt\niron,argon,halite\ntin,neon,borax", Seeds, "each category had a column"),
        ("id,term,Sparte\n1,iron,metal\n2,tin,metal", Seeds, "which column"),
        ("mash tun, wort, yeast", Terms, "on a line of its own"),
        ("\0\0\0\0", Terms, "not a list"),
    ] {
        let message = list("a.csv", text, kind).unwrap_err();
        assert!(message.contains("a.csv") && message.contains(cause), "{message}");
    }
    let message = read_list(&fixture("date.xlsx"), Terms, &Options::default()).unwrap_err().to_string();
    assert!(message.contains("row 2: the term has been turned into a date"), "{message}");
}

#[test]
fn tbx_gives_a_row_for_each_concept() {
    for (name, line) in [("v2-tig", 6), ("v2-ntig", 6), ("v3", 5)] {
        let path = case(&format!("tbx-import-shapes/{name}.tbx"));
        let rows = read_list(&path, Terms, &Options::default()).unwrap();
        assert_eq!((&rows[0].variants, rows[0].line), (&vec!["non-return valve".to_owned()], line));
        assert_eq!(pairs(rows), ["check valve=", "impeller="]);
        assert_eq!(
            pairs(read_list(&path, Terms, &Options::default().language("sv")).unwrap()),
            ["backventil=", "packbox="]
        );
        assert!(
            read_list(&path, Terms, &Options::default().language("fr"))
                .unwrap_err()
                .to_string()
                .contains("sv")
        );
    }
    let tbx = r#"<tbx><conceptEntry><min:subjectField>part</min:subjectField><descrip type="subjectField">seal</descrip>
        <langSec xml:lang="en"><descrip type="definition">A ring.</descrip><termSec><term>toric joint</term></termSec>
        <termSec><term>O-ring</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termSec>
        </langSec></conceptEntry></tbx>"#;
    let rows = list("a.xml", tbx, Seeds).unwrap();
    assert_eq!(rows[0].definition.as_deref(), Some("A ring."));
    assert_eq!(pairs(rows), ["O-ring=part", "O-ring=seal"]);

    let variants = |tbx: &str, kind| list("a.xml", tbx, kind).unwrap().remove(0).variants;
    let outdated = tbx.replace("preferredTerm", "deprecatedTerm");
    assert_eq!(variants(tbx, Labels), ["toric joint"]);
    assert_eq!((variants(&outdated, Labels).len(), variants(&outdated, Terms).len()), (0, 1));
}

#[test]
fn a_cut_or_mutated_list_is_read_or_named() {
    let mut random = fastrand::Rng::with_seed(4);
    for path in files(&[case("seeds-spreadsheet"), case("tbx-import-shapes"), fixture("")]).unwrap() {
        let (name, original) = (path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        for _ in 0..30 {
            let mut bytes = original.clone();
            let at = random.usize(..bytes.len());
            match random.u8(..3) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, *random.choice(b"\"<>&;,\t\n\r\0\xC3").unwrap()),
                _ => bytes[at] = random.u8(..),
            }
            match list(name, bytes, random.choice([Terms, Seeds, Labels]).unwrap()) {
                Ok(rows) => assert!(rows.iter().all(|row| !row.term.is_empty() && row.line > 0)),
                Err(message) => assert!(message.contains(name)),
            }
        }
    }
}

#[test]
#[ignore = "needs TERMHOOD_DATA"]
fn benchmark_lists_come_back_intact() {
    for set in ["genia", "materials", "rdtec"] {
        for (name, kind, header) in [("terms.txt", Terms, 0), ("seeds.tsv", Seeds, 1), ("gold.tsv", Seeds, 1)]
        {
            let path = data(&format!("sets/{set}/{name}"));
            let rows = read_list(&path, kind, &Options::default()).unwrap();
            let lines = rows
                .into_iter()
                .map(|row| row.term + &row.category.map_or(String::new(), |c| format!("\t{c}")));
            assert!(lines.eq(std::fs::read_to_string(path).unwrap().lines().skip(header)), "{set}/{name}");
        }
    }
}

#[test]
#[ignore = "needs TERMHOOD_DATA"]
fn both_styles_of_tbx_give_the_same_terms() {
    let [dca, dct] = ["DCA", "DCT"].map(|style| {
        let path =
            data(&format!("formats/tbx/TBX-Basic_dialect/{style}/Example_Astronomy_{style}_VALID.tbx"));
        let rows = read_list(&path, Terms, &Options::default()).unwrap();
        rows.into_iter().map(|row| (row.term, row.variants, row.category)).collect::<Vec<_>>()
    });
    assert!(dca.len() > 20 && dca.iter().any(|row| row.2.is_some()));
    assert_eq!(dca, dct);
    let broken = data("formats/tbx/TBX_test_files/poorly_formed_xml.tbx");
    assert!(read_list(&broken, Terms, &Options::default()).is_err());
}
