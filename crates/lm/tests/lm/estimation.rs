use std::collections::{BTreeMap, HashMap, HashSet};

use termhood_lm::{Error, Scoring, Trainer, WordId};

use crate::{arpa_of, assert_near, case_text, entries, random_text, score, train};

/// The textbook definition, with no regard for speed: every n-gram's interpolated probability.
fn by_definition(text: &str, order: usize) -> HashMap<String, f64> {
    let mut raw = vec![BTreeMap::<Vec<&str>, f64>::new(); order + 1];
    for line in text.lines() {
        let words: Vec<_> = ["<s>"].into_iter().chain(line.split(' ')).chain(["</s>"]).collect();
        for ngram in (1..=order).flat_map(|n| words.windows(n)) {
            *raw[ngram.len() - 1].entry(ngram.to_vec()).or_default() += 1.0;
        }
    }
    raw[0].remove(&vec!["<s>"]);
    raw[0].insert(vec!["<unk>"], 0.0);

    let mut probabilities = HashMap::from([(String::new(), 1.0 / raw[0].len() as f64)]);
    for n in 0..order {
        let mut adjusted = raw[n].clone();
        if n + 1 < order {
            adjusted.iter_mut().filter(|(ngram, _)| ngram[0] != "<s>").for_each(|(_, count)| *count = 0.0);
            raw[n + 1].keys().for_each(|longer| *adjusted.get_mut(&longer[1..]).unwrap() += 1.0);
        }
        let tally = |k: f64| adjusted.values().filter(|&&count| count == k).count() as f64;
        let y = tally(1.0) / (tally(1.0) + 2.0 * tally(2.0));
        let mut discounts = [1.0, 2.0, 3.0].map(|k| k - (k + 1.0) * y * tally(k + 1.0) / tally(k));
        if !discounts.iter().all(|&discount| discount > 1e-9) {
            discounts = [0.5, 1.0, 1.5];
        }
        let discount = |count: f64| if count == 0.0 { 0.0 } else { discounts[count.min(3.0) as usize - 1] };
        let mut contexts = HashMap::<&[&str], (f64, f64)>::new();
        for (ngram, &count) in &adjusted {
            let (total, reserved) = contexts.entry(&ngram[..n]).or_default();
            *total += count;
            *reserved += discount(count);
        }
        for (ngram, &count) in &adjusted {
            let (total, reserved) = contexts[&ngram[..n]];
            let lower = probabilities[&ngram[1..].join(" ")];
            probabilities.insert(ngram.join(" "), (count - discount(count) + reserved * lower) / total);
        }
    }
    probabilities.remove("");
    probabilities.insert("<s>".into(), 1.0);
    probabilities
}

#[test]
fn every_order_follows_the_definition() {
    for order in 1..=6 {
        for (sentences, vocabulary) in [(1, 3.0), (20, 10.0), (500, 300.0)] {
            let text = random_text(order as u64, sentences, vocabulary);
            let arpa = arpa_of(&train(Trainer::new(order).unwrap(), &text));
            let (found, expected) = (entries(&arpa), by_definition(&text, order));
            assert_eq!(found.len(), expected.len());
            for (ngram, probability) in expected {
                assert_near(found[ngram.as_str()].0, probability.log10(), 2e-6);
            }
        }
    }
}

/// After each n-gram, sums the probabilities of the known words, `</s>` and one unknown word.
fn assert_normalised(trainer: Trainer, text: &str) {
    let model = train(trainer, text).into_model();
    let words: HashSet<_> =
        text.split_whitespace().map(|word| model.word(word)).chain([WordId::UNKNOWN]).collect();
    let open = Scoring::new().sentence_marks(false);
    let arpa = {
        let mut bytes = Vec::new();
        model.write_arpa(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let entries = entries(&arpa);
    for context in entries.keys().copied().filter(|ngram| !ngram.contains("</s>")).chain([""]) {
        let context: Vec<_> = context.split_whitespace().collect();
        let by_table = |word: &str| {
            let mut log = 0.0;
            for start in 0..=context.len() {
                let history = context[start..].join(" ");
                match entries.get(format!("{history} {word}").trim_start()) {
                    Some(entry) => return log + entry.0,
                    None => log += entries.get(history.as_str()).map_or(0.0, |entry| entry.1),
                }
            }
            unreachable!("{word} has a unigram")
        };
        let listed: Vec<_> = entries.keys().filter(|word| !word.contains(' ') && **word != "<s>").collect();
        assert_near(listed.iter().map(|word| 10f64.powf(by_table(word))).sum(), 1.0, 1e-4);

        // The packed model must agree with the table.
        if !context.contains(&"<s>") {
            let ids: Vec<_> = context.iter().map(|word| model.word(word)).collect();
            let before = model.score(&ids, open).log10;
            let next =
                words.iter().map(|&word| model.score(&[&ids[..], &[word]].concat(), open).log10 - before);
            assert_near(next.chain([by_table("</s>")]).map(|log| 10f64.powf(log)).sum(), 1.0, 1e-4);
        }
    }
}

#[test]
fn tiny_corpora_fall_back_to_fixed_discounts() {
    for name in ["kn-tiny-corpus", "kn-no-singletons"] {
        let text = case_text(&format!("{name}/input.txt"));
        assert_eq!(train(Trainer::new(3).unwrap(), &text).fallback_orders(), [2, 3]);
        assert_normalised(Trainer::new(3).unwrap(), &text);
    }
}

#[test]
fn probabilities_sum_to_one_with_and_without_pruning() {
    let text = random_text(7, 40, 30.0);
    for order in 1..=6 {
        let trainer = || Trainer::new(order).unwrap();
        assert_normalised(trainer(), &text);
        assert_normalised(trainer().prune(&[1]).unwrap(), &text);
        assert_normalised(trainer().prune(&[0, 1, 2][..order.min(3)]).unwrap().min_word_count(4), &text);
    }
}

#[test]
fn pruning_drops_rare_ngrams_and_words() {
    let text = "a b\na b\na c\nd\n";
    let listed = |trainer: Trainer| {
        let arpa = arpa_of(&train(trainer, text));
        let mut ngrams: Vec<_> = entries(&arpa).into_keys().collect();
        ngrams.sort_unstable();
        ngrams.join(",")
    };
    let trainer = || Trainer::new(2).unwrap();
    assert_eq!(listed(trainer().prune(&[0, 1]).unwrap()), "</s>,<s>,<s> a,<unk>,a,a b,b,b </s>,c,d");
    assert_eq!(listed(trainer().min_word_count(3)), "</s>,<s>,<s> a,<unk>,a");
    assert_eq!(listed(trainer().prune(&[99]).unwrap()), "</s>,<s>,<unk>");
}

#[test]
fn threads_sentence_order_and_chunking_change_nothing() {
    // Long words take the text past one piece, so that vocabularies are merged.
    let text = random_text(3, 12_000, 9000.0).replace('w', &"é".repeat(25));
    let with_threads = |threads, work: &(dyn Fn() -> String + Sync)| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
    };
    let whole = || arpa_of(&train(Trainer::new(3).unwrap(), &text));
    let reversed = || {
        let mut trainer = Trainer::new(3).unwrap();
        text.lines().rev().for_each(|line| trainer.add_sentence(line.split(' ')));
        arpa_of(&trainer.finish().unwrap())
    };
    let expected = with_threads(1, &whole);
    assert!(expected == with_threads(7, &whole));
    assert!(expected == with_threads(2, &reversed));
}

#[test]
fn literal_marks_are_ordinary_words() {
    let text = case_text("lm-reserved-tokens/input.txt");
    let mut trainer = Trainer::new(3).unwrap();
    trainer.add_sentence(["fly ash", "", "<UNK>", "line\nbreak"]);
    let estimate = train(trainer, &text);
    let arpa = arpa_of(&estimate);
    for mark in ["<s>", "</s>", "<unk>"] {
        assert_eq!(arpa.matches(&format!("\t{mark}\t")).count(), 1);
    }
    assert!(!arpa.contains(['\u{b}', '\u{c}']) && !arpa.contains(" <s>") && !arpa.contains("</s> "));

    let (model, read_back) = (estimate.into_model(), termhood_lm::Model::from_bytes(arpa.into()).unwrap());
    for line in text.lines() {
        assert_eq!(score(&model, line, Scoring::new()).unknown, 0);
        assert_eq!(score(&model, line, Scoring::new()), score(&read_back, line, Scoring::new()));
    }
    assert!(["fly ash", "<UNK>", "line\nbreak"].iter().all(|word| !model.word(word).is_unknown()));
}

#[test]
fn a_shared_vocabulary_takes_away_a_small_models_advantage() {
    let small = train(Trainer::new(2).unwrap(), "fly ash\n").into_model();
    let large = train(Trainer::new(2).unwrap().min_word_count(2), &random_text(1, 2000, 5000.0)).into_model();
    let own = Scoring::new().sentence_marks(false);
    assert!(score(&small, "slag", own).log10 > score(&large, "slag", own).log10 + 2.0);

    // Three words, each of adjusted count 1 and discounted by 0.5, leave half the mass.
    let shared = own.shared_vocabulary(10_000);
    assert_near(score(&small, "slag", shared).log10, (0.5f64 / 10_000.0).log10(), 1e-5);
    let change = score(&large, "slag", shared).log10 - score(&large, "slag", own).log10;
    assert_near(change, (large.vocabulary_size() as f64 / 10_000.0).log10(), 1e-5);
    assert_eq!(score(&large, "slag", own.shared_vocabulary(5)), score(&large, "slag", own));
    assert_eq!(score(&small, "fly ash", shared), score(&small, "fly ash", own));
}

#[test]
fn bad_settings_and_empty_text_are_refused() {
    assert!(matches!(Trainer::new(0), Err(Error::Order(0))));
    assert!(matches!(Trainer::new(7), Err(Error::Order(7))));
    assert!(matches!(Trainer::new(2).unwrap().prune(&[1, 0]), Err(Error::Pruning(2))));
    assert!(matches!(Trainer::new(2).unwrap().prune(&[0, 1, 1]), Err(Error::Pruning(2))));
    let mut trainer = Trainer::new(2).unwrap();
    trainer.add_tokenised("\n \t\r\n");
    assert!(matches!(trainer.finish(), Err(Error::Empty)));
}
