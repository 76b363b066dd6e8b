//! Tokens, sentences and tags.

use std::collections::HashMap;

use termhood_lang::{Language, Tag, Tagging};

fn sentences(code: &str, text: &str) -> String {
    let (mut tokens, mut buffer) = (Vec::new(), String::new());
    Language::new(code).unwrap().tokenise(text, &mut tokens);
    let shown = tokens
        .iter()
        .map(|token| [if token.starts_sentence { "¶" } else { "" }, token.form(text, &mut buffer)].concat());
    shown.collect::<Vec<_>>().join(" ")
}

#[test]
fn technical_words_stay_whole() {
    for word in "NF-κB Ca2+ C++ C# 5-lipoxygenase 2,4-dinitrophenol poly(A) Ba(NO3)2 (NH4)2SO4 R&D km/h 12.5 U.S. 5′-end Node.js .NET".split(' ') {
        assert_eq!(sentences("en", &format!("see {word}, and ( {word})")), format!("¶see {word} , and ( {word} )"));
    }
}

#[test]
fn sentences_and_tokens() {
    let cases = [
        ("en", "An E. coli strain. It grew.", "¶An E. coli strain . ¶It grew ."),
        ("en", "Take vitamin A. Rest (see Fig. 2).", "¶Take vitamin A . ¶Rest ( see Fig. 2 ) ."),
        ("en", "“It’s hot.” We didn't stay", "¶“ It 's hot . ” ¶We did n't stay"),
        ("en", "input/output valve(s)—here", "¶input / output valve ( s ) — here"),
        (
            "en",
            "a com\u{ad}bus\u{200b}tion engi-\r\nne, pre- and post-war",
            "¶a combustion engine , pre- and post-war",
        ),
        ("en", "CD4- cells, CD4- and CD8-positive", "¶CD4- cells , CD4 - and CD8-positive"),
        ("en", "Heading\nText\r\n\r\nmore", "¶Heading ¶Text ¶more"),
        ("en", "nitrate (Ba(NO3)2) on .NET here", "¶nitrate ( Ba(NO3)2 ) on .NET here"),
        ("fr", "L’angle d'attaque aujourd'hui", "¶L' angle d' attaque aujourd'hui"),
        ("de", "Ein- und Ausgabe, Lese-/Schreibrecht - ja", "¶Ein- und Ausgabe , Lese- / Schreibrecht - ja"),
        (
            "de",
            "Nutzer*innen, Kund:in, Leser/-innen: innen",
            "¶Nutzer*innen , Kund:in , Leser/-innen : innen",
        ),
        ("en", "soil compaction¹² in m² of CO₂ and ¹³C", "¶soil compaction ¹² in m² of CO₂ and ¹³C"),
        ("sv", "EU:s sms:et: ett", "¶EU:s sms:et : ett"),
        ("it", "Dell’utente e un'opzione", "¶Dell' utente e un' opzione"),
        ("ru", "См. рис. 2, А. Попов. Далее", "¶См. рис. 2 , А. Попов . ¶Далее"),
        (
            "zh",
            "用apt安装软件包。更换电池（见https://a.b/c）！",
            "¶用 apt 安装 软件包 。 ¶更换 电池 ( 见 https://a.b/c ) !",
        ),
        ("zh", "作業系統的檔案", "¶作業系統 的 檔案"),
        ("ja", "ｻｰﾊﾞｰの設定を変更する。「ＣＰＵ」です", "¶サーバー の 設定 を 変更 する 。 ¶「 CPU 」 です"),
        ("nl", "auto's en zee\u{308}n", "¶auto's en zeën"),
    ];
    for (code, text, expected) in cases {
        assert_eq!(sentences(code, text), expected);
    }
}

#[test]
fn offsets_slice_the_text_in_order_and_miss_no_letter() {
    let pieces: Vec<&str> =
        "a|Zy|n|t|s| | |.|-|\n|\u{ad}|(|)|'|’|é|\u{301}|温|1|,|+|/|\u{200b}|\0|l|www.|*|[|]|:|innen|度|ｶ|ﾞ|ก|я| und "
            .split('|')
            .collect();
    let (mut random, mut tokens) = (fastrand::Rng::with_seed(1), Vec::new());
    let (mut hashes, mut forms) = (HashMap::new(), HashMap::new());
    for language in ["en", "fr", "de", "sv", "zh", "ja"].map(|code| Language::new(code).unwrap()) {
        for _ in 0..4000 {
            let text: String =
                (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            language.tokenise(&text, &mut tokens);
            assert!(
                tokens.windows(2).all(|pair| pair[0].end <= pair[1].start)
                    && tokens.iter().all(|t| t.start < t.end),
                "{text:?}"
            );
            for token in &tokens {
                let form = token.form(&text, &mut String::new()).to_string();
                language.fold(&form, false);
                let hash = token.form_hash(&text, &mut String::new());
                assert_eq!(*hashes.entry(form.clone()).or_insert(hash), hash, "{text:?}");
                assert_eq!(*forms.entry(hash).or_insert(form.clone()), form, "{text:?}");
            }
            language.headword(&text);
            let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
            assert_eq!(
                tokens.iter().map(|token| letters(token.written(&text))).sum::<usize>(),
                letters(&text),
                "{text:?}"
            );
        }
    }
}

#[test]
fn context_decides_the_tag_and_the_tag_the_lemma() {
    let english = Language::new("en").unwrap();
    let (forms, mut tagging) = (english.forms("She leaves the green leaves"), Tagging::new(&english));
    forms.iter().for_each(|form| tagging.add_form(form));
    let mut tags = [Tag::X; 5];
    tagging.tag(&[0, 1, 2, 3, 4], &mut tags);
    assert_eq!(tags, [Tag::Pron, Tag::Verb, Tag::Det, Tag::Adj, Tag::Noun]);
    assert_eq!(
        [english.lemma("Filtered", Tag::Verb), english.lemma("autoclaves", Tag::Noun)],
        ["filter", "autoclave"]
    );
}
