use std::path::Path;

use termhood_lm::{Error, Model, Scoring, Unit};

use crate::{assert_near, score};

/// A lemma trigram model of the `kn-tiny-corpus` case. It must open in every release.
const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.lm");

#[test]
fn version_1_opens_from_a_file_and_at_any_alignment() {
    let file = Model::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1.lm"));
    let shifted =
        (0..8).map(|shift| Model::from_static(&[&[0; 8][..shift], VERSION_1].concat().leak()[shift..]));
    for model in shifted.chain([file]).map(Result::unwrap) {
        assert_eq!((model.ngram_counts(), model.unit()), (vec![15, 24, 25], Some(Unit::Lemmas)));
        // KenLM's `query` gives this for the same model as ARPA.
        assert_near(score(&model, "the kiln was cold", Scoring::new()).log10, -5.16372, 1e-5);
    }
}

#[test]
fn a_later_version_is_named() {
    let mut bytes = VERSION_1.to_vec();
    bytes[16] = 9;
    assert!(matches!(Model::from_bytes(bytes), Err(Error::Version(9))));
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    for place in 0..VERSION_1.len() {
        assert!(Model::from_bytes(VERSION_1[..place].into()).is_err());
        assert!(Model::from_static(&VERSION_1[..place]).is_err());
        for flip in [1, 8, 128, 255] {
            let mut bytes = VERSION_1.to_vec();
            bytes[place] ^= flip;
            assert!(Model::from_bytes(bytes.clone()).is_err());
            // Without the checksum some damage goes unseen, and must still be harmless.
            if let Ok(model) = Model::from_static(bytes.leak()) {
                let scoring = Scoring::new().shared_vocabulary(100);
                assert!(score(&model, "the kiln is hot a fan was cold", scoring).log10.is_finite());
                if let Err(error) = model.write_arpa(std::io::sink()) {
                    assert_eq!(error.kind(), std::io::ErrorKind::InvalidData);
                }
            }
        }
    }
}
