//! Every token of a side, tagged, before compounds can be split.

use foldhash::HashMap;
use termhood_lang::{Language, Tag, Tagging, Token, WordUse};

use super::cutter::{Cut, fold};
use super::segments::Segments;

/// A distinct written token.
pub(super) struct Form<'a> {
    pub written: &'a str,
    pub pieces: Vec<Cut>,
    pub is_stop_word: bool,
    pub count: u32,
    /// How many of its uses do not begin a sentence.
    inside: u32,
}

#[derive(Default)]
pub(super) struct Tokens<'a> {
    pub forms: Vec<Form<'a>>,
    /// The number of each token's form, and its first byte.
    pub tokens: Vec<(u32, u32)>,
    pub tags: Vec<Tag>,
    pub segment_ends: Vec<usize>,
}

impl<'a> Tokens<'a> {
    pub fn read(segments: &'a Segments, language: &Language) -> Self {
        let (mut all, mut tagging) = (Self::default(), Tagging::new(language));
        let mut ids: HashMap<(&str, bool), u32> = HashMap::default();
        let (mut tokens, mut sentence, mut buffer) = (Vec::<Token>::new(), Vec::new(), String::new());
        for text in segments.iter() {
            language.tokenise(text, &mut tokens);
            for sentence_tokens in tokens.chunk_by(|_, next| !next.starts_sentence) {
                sentence.clear();
                for token in sentence_tokens {
                    let written = token.written(text);
                    let written = &written[..written.floor_char_boundary(u8::MAX.into())];
                    let id = *ids.entry((written, token.shouted)).or_insert_with(|| {
                        let form = token.form(text, &mut buffer);
                        tagging.add_form(form);
                        let pieces = fold(written, form, token.shouted, language);
                        let is_stop_word = language.is_stop_word(&language.plain(form));
                        all.forms.push(Form { written, pieces, is_stop_word, count: 0, inside: 0 });
                        all.forms.len() as u32 - 1
                    });
                    all.forms[id as usize].count += 1;
                    all.forms[id as usize].inside += u32::from(!sentence.is_empty());
                    all.tokens.push((id, token.start));
                    sentence.push(id);
                }
                let tagged = all.tags.len();
                all.tags.resize(all.tokens.len(), Tag::X);
                tagging.tag(&sentence, &mut all.tags[tagged..]);
            }
            all.segment_ends.push(all.tokens.len());
        }
        all
    }

    /// How each form is used, under its lower case.
    pub fn uses(&self) -> HashMap<Box<str>, WordUse> {
        let mut counts: HashMap<Box<str>, [u32; 3]> = HashMap::default();
        for form in &self.forms {
            let [all, inside, capitalised] = counts.entry(form.written.to_lowercase().into()).or_default();
            *all += form.count;
            *inside += form.inside;
            *capitalised += if form.written.starts_with(char::is_uppercase) { form.inside } else { 0 };
        }
        let word_use = |[all, inside, capitalised]: [u32; 3]| WordUse {
            count: all.into(),
            capitalised: (inside > 0).then(|| capitalised as f32 / inside as f32),
            gender: None,
        };
        counts.into_iter().map(|(form, counts)| (form, word_use(counts))).collect()
    }
}
