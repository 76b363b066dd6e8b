use super::{Desk, rows};

const WORDS: [&str; 12] =
    ["binds", "the", "in", "grew", "cleaves", "with", "died", "of", "and", "active", "culture", "purified"];

/// Thirty terms of two kinds, each of which leans to its own context words.
fn desk() -> Desk {
    let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(7));
    let term =
        |n: usize| format!("{}{n}{}", ["zor", "Plin"][n % 2], if n.is_multiple_of(3) { " body" } else { "" });
    let mut sentence = |terms: usize| {
        let number = random.usize(..terms).min(random.usize(..terms));
        let mut words: Vec<String> =
            (0..random.usize(..9)).map(|_| WORDS[random.usize(..9) + 3 * (number % 2)].into()).collect();
        words.insert(random.usize(..=words.len()), term(number));
        words.join(" ") + "\n\n"
    };
    desk.write("text.txt", (0..90).map(|_| sentence(28)).collect::<String>());
    for document in 0..20 {
        let text: String = (0..1 + document % 6).map(|_| sentence(30)).collect();
        desk.write(&format!("more/{document}.txt"), text);
    }
    let list = |count: usize| {
        let rows = (0..count).map(|n| format!("{}\t{}\n", term(n), ["<enzyme>", "cell"][n % 2]));
        "term\tcategory\n".to_string() + &rows.collect::<String>()
    };
    desk.write("gold.tsv", list(30));
    desk.write("seeds.tsv", list(9));
    desk
}

#[test]
fn cells_agree_with_classify_and_evaluate() {
    let desk = desk();
    let enlarge = " --background more --min-terms 3";
    let shared = "text.txt --lang en --seeds seeds.tsv --category <enzyme>";
    desk.run(&format!("study classification {shared} --gold gold.tsv{enlarge} -o out"), 0);
    let cells = rows(&desk.text("out/cells.tsv"));
    assert_eq!(cells.len(), 2 * 48 * 3 * 3);
    // The step shares no factor with the grid's sides, so every value of every setting comes up.
    for cell in cells.iter().step_by(37) {
        let [corpus, metric, direction, window, ordered, k, nap, early] = &cell[..] else {
            panic!("{cell:?}")
        };
        let (order, more) = (
            if ordered == "yes" { " --ordered" } else { "" },
            if corpus == "enlarged" { enlarge } else { "" },
        );
        let knn = format!("--metric {metric} --direction {direction} --window {window} --k {k}{order}{more}");
        desk.run(&format!("classify {shared} --terms gold.tsv --method knn {knn} -o ranked.tsv"), 0);
        let scores = desk.table("evaluate ranked.tsv --gold gold.tsv --seeds seeds.tsv --category <enzyme>");
        assert_eq!([&scores[0][2], &scores[0][3]], [nap, early], "{cell:?}");
    }

    let page = desk.text("out/report.html");
    assert_eq!(page.matches("<svg").count(), 8);
    assert!(page.contains("&lt;enzyme&gt;") && !page.contains("<enzyme>") && !page.contains("NaN"));
    let kept: usize = rows(&desk.text("out/corpora.tsv"))[1][1].parse().unwrap();
    assert!((2..=13).contains(&kept), "documents of one or two sentences cannot hold three terms");
}

#[test]
fn what_cannot_be_studied_is_refused_with_the_cause() {
    let desk = desk();
    desk.write("bare.txt", "zor2\nzor4\n");
    desk.write("alien.tsv", "term\tcategory\nkiln\ttool\n");
    for (flags, cause) in [
        ("", "not the GENIA term corpus"),
        (" more", "--gold"),
        (" --gold gold.tsv --seeds gold.tsv", "none is left to find"),
        (" --gold bare.txt", "no categories"),
        (" --gold alien.tsv", "no seed occurs"),
        (" --gold gold.tsv --seeds alien.tsv", "not in the gold list: `kiln`"),
        (" --gold gold.tsv --category gene", "no seed has the category `gene`"),
        (" --gold gold.tsv -o report.html", "name a folder"),
    ] {
        desk.refuses(&format!("study classification text.txt --lang en{flags}"), cause);
    }
}
