use termhood_lm::{Error, Model, Score, Scoring, Trainer, Unit};

use crate::{arpa_of, assert_near, case, case_text, random_text, score, train};

#[test]
fn scores_follow_the_worked_example() {
    let model = Model::open(&case("arpa-scoring/model.arpa")).unwrap();
    let (marks, no_marks) = (Scoring::new(), Scoring::new().sentence_marks(false));
    for (phrase, scoring, log10, perplexity, unknown) in [
        ("fly ash", marks, -0.8239, 1.882, 0),
        ("ash cement", marks, -2.3222, 5.944, 0),
        ("fly slag", marks, -2.5051, 6.840, 1),
        ("fly ash", no_marks, -0.7447, 2.357, 0),
        ("", no_marks, 0.0, 1.0, 0),
    ] {
        let score = score(&model, phrase, scoring);
        assert_near(score.log10, log10, 1e-4);
        assert_near(score.perplexity(), perplexity, 1e-3);
        assert_eq!(score.unknown, unknown);
    }
    let total: Score = ["fly ash", "fly slag"].iter().map(|line| score(&model, line, marks)).sum();
    assert_eq!((total.words, total.unknown, total.sentences), (4, 1, 2));
    assert_near(total.perplexity(), (1.882f64 * 6.840).sqrt(), 1e-3);
    assert_eq!((model.order(), model.vocabulary_size(), model.unit()), (2, 5, None));
}

#[test]
fn dialects_load_alike() {
    let plain = case_text("arpa-scoring/model.arpa");
    let files = ["crlf", "no-unk", "preamble-padded", "spaces", "zero-start"];
    let edits =
        [format!("\u{feff}{plain}after"), plain.replace("<unk>", "<UNK>"), plain.replace("-99", "-inf")];
    for text in files.map(|name| case_text(&format!("arpa-dialects/ok-{name}.arpa"))).into_iter().chain(edits)
    {
        let model = Model::from_bytes(text.into()).unwrap();
        assert_near(score(&model, "fly ash", Scoring::new()).log10, -0.8239, 1e-4);
        let unknown = score(&model, "fly slag", Scoring::new());
        assert_eq!(unknown.unknown, 1);
        assert!((-9.0..score(&model, "fly cement", Scoring::new()).log10).contains(&unknown.log10));
    }
}

#[test]
fn a_class_of_unknown_words_is_spread_over_the_shared_vocabulary() {
    let text = case_text("arpa-scoring/model.arpa").replace("-1.301030", "-0.5");
    let scoring = Scoring::new().sentence_marks(false).shared_vocabulary(1000);
    assert_near(score(&Model::from_bytes(text.into()).unwrap(), "slag", scoring).log10, -3.5, 1e-6);
}

#[test]
fn errors_name_the_file_and_the_line() {
    for (name, line) in [("bad-cut-short.arpa", 14), ("bad-decimal-comma.arpa", 6)] {
        let message = Model::open(&case("arpa-dialects").join(name)).unwrap_err().to_string();
        assert!(message.contains(&format!("{name}: line {line}: ")), "{message}");
    }
    let plain = case_text("arpa-scoring/model.arpa");
    for (from, to, expected) in [
        ("2=3", "2=4000000000", "line 18: the header promises 4000000000 2-grams, but there are 3"),
        ("2=3", "2=2", "line 16: the header promises 2 2-grams, but there are more"),
        ("ngram 1=6\n", "", "line 2: expected \"ngram 1=\""),
        ("\\2-grams", "\\3-grams", "line 13: expected \\2-grams:"),
        ("fly ash", "fly slag", "line 15: \"slag\" is not among the 1-grams"),
        ("fly ash", "<s> fly", "line 15: this n-gram is already listed on line 14"),
        ("cement", "fly", "line 11: this n-gram is already listed on line 9"),
        ("fly ash", "fly", "line 15: expected a log probability, a 2-gram"),
        ("-0.221849", "0.2", "line 15: a log probability cannot be positive"),
        ("-0.221849", "NaN", "line 15: expected a logarithm"),
        ("\\data\\", "", "this is neither"),
    ] {
        let message = Model::from_bytes(plain.replace(from, to).into()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn the_two_formats_convert_without_loss() {
    for order in 1..=6 {
        let trainer = Trainer::new(order).unwrap().min_word_count(order as u64 % 3).unit(Unit::Forms);
        let estimate = train(trainer, &random_text(5, 200, 400.0));
        let arpa = arpa_of(&estimate);
        let model = estimate.into_model();
        let read = Model::from_bytes(arpa.clone().into()).unwrap();
        assert_eq!(read.unit(), Some(Unit::Forms));
        assert!(read.as_bytes() == model.as_bytes());
        let mut written = Vec::new();
        model.write_arpa(&mut written).unwrap();
        assert!(written == arpa.as_bytes());
    }
}

#[test]
fn cut_files_are_refused_and_altered_ones_never_panic() {
    let arpa = arpa_of(&train(Trainer::new(3).unwrap(), "fly ash\nash\n")).into_bytes();
    for length in 0..arpa.len() - 1 {
        assert!(matches!(
            Model::from_bytes(arpa[..length].into()),
            Err(Error::Arpa { .. } | Error::NotAModel)
        ));
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut altered = arpa.clone();
        altered[random.usize(..arpa.len())] = *random.choice(b"\n\t -.9e\\<s\xff").unwrap();
        if let Ok(model) = Model::from_bytes(altered) {
            assert!(score(&model, "fly slag ash", Scoring::new()).log10.is_finite());
            model.write_arpa(std::io::sink()).unwrap();
        }
    }
}
