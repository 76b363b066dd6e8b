//! Languages other than English, on model-written sentences.

use crate::run::{run_in, scratch};

const FRENCH: &str = "La pompe à chaleur est installée dans la cave. Les pompes à chaleur sont de plus en plus courantes. \
    L'échangeur thermique de la pompe est en cuivre, et les échangeurs thermiques doivent être nettoyés chaque année.";
const DUTCH: &str = "De warmtepomp staat in de kelder van het huis. Steeds meer warmtepompen worden in nieuwe huizen geplaatst. \
    De thermische isolatie van het dak is belangrijk, want zonder thermische isolatie gaat er veel warmte verloren.";
const GERMAN: &str = "Die Wärmepumpe steht im Keller des Hauses. Immer mehr Wärmepumpen werden in neue Häuser eingebaut. \
    Der elektrische Heizstab ist nur für den Winter da, denn ein elektrischer Heizstab braucht sehr viel Strom.";
const SPANISH: &str = "La bomba de calor está en el sótano de la casa. Las bombas de calor son cada vez más comunes en las ciudades. \
    El intercambiador térmico es de cobre, y los intercambiadores térmicos se limpian una vez al año.";
const SWEDISH: &str = "En värmepump står i källaren under huset. Allt fler värmepumpar installeras i nya hus och de är mycket tysta. \
    En elektrisk panna behövs bara på vintern, men den elektriska pannan drar mycket ström när det är kallt.";
const ITALIAN: &str = "La pompa di calore si trova nella cantina della casa. Questa pompa di calore è molto silenziosa e consuma poco, \
    perché lo scambiatore viene pulito ogni anno dai tecnici che hanno costruito anche gli altri impianti.";
const PORTUGUESE: &str = "A bomba de calor fica no porão da casa. As bombas de calor são cada vez mais comuns nas cidades. \
    O controle eletrônico mede a temperatura da água, e os controles electrónicos não precisam de manutenção.";
const RUSSIAN: &str = "Тепловой насос стоит в подвале дома. Мощность теплового насоса зависит от погоды, поэтому зимой он шумит. \
    Датчик температуры находится на стене, а показания датчиков температуры можно увидеть на экране.";
const CHINESE: &str =
    "空气源热泵安装在地下室。冬天，空氣源熱泵的效率会下降。温度传感器测量水温，请每年检查温度传感器。";
const JAPANESE: &str = "熱交換器は地下室にあります。毎年、熱交換器を掃除してください。\
    温度センサーが水温を測ります。温度センサは交換できます。";
const ENGLISH: &str = "The heat pump is in the cellar of the house, and it is very quiet. We clean the heat exchanger of the heat pump \
    once a year, because it is made of copper and it would otherwise be blocked by the dust that is in the air.";

#[test]
fn each_language_is_detected_and_its_inflections_are_folded() {
    let samples = [
        ("French", "fr", FRENCH, ["pompe à chaleur", "échangeur thermique"]),
        ("Dutch", "nl", DUTCH, ["warmtepomp", "thermische isolatie"]),
        ("German", "de", GERMAN, ["Wärmepumpe", "elektrische Heizstab"]),
        ("Spanish", "es", SPANISH, ["bomba de calor", "intercambiador térmico"]),
        ("Swedish", "sv", SWEDISH, ["värmepump", "elektrisk panna"]),
        ("Italian", "it", ITALIAN, ["pompa di calore", "pompa"]),
        ("Portuguese", "pt", PORTUGUESE, ["bomba de calor", "controle eletrônico"]),
        ("Russian", "ru", RUSSIAN, ["Тепловой насос", "Датчик температуры"]),
        ("Chinese", "zh", CHINESE, ["空气源热泵", "温度传感器"]),
        ("Japanese", "ja", JAPANESE, ["熱交換器", "温度センサ"]),
    ];
    for (name, code, text, terms) in samples {
        let folder = scratch(&[("a.txt", text), ("s.tsv", &format!("{}\ta\n{}\tb\n", terms[0], terms[1]))]);
        run_in(folder.path(), "extract a.txt --all")
            .succeeded()
            .notes(&[name])
            .lists(&terms.map(|term| (term, 2)));
        let base = run_in(folder.path(), "classify a.txt --seeds s.tsv --format tbx").succeeded().out;
        assert!(
            base.contains(&format!("<langSet xml:lang=\"{code}\">")) && base.contains(terms[0]),
            "{base}"
        );
    }
}

#[test]
fn a_few_words_are_taken_as_english() {
    for text in ["Relief valve inspection", "mash tun", "mash tuns\nlauter tuns", "mash tun last year"] {
        run_in(scratch(&[("a.txt", text)]).path(), "extract a.txt").succeeded().notes(&["taking English"]);
    }
}

#[test]
fn a_compound_takes_the_category_of_its_last_part() {
    let text = ["Wasserpumpe", "Wasserventil", "Kraftstoffpumpe", "Kraftstoffventil"]
        .map(|word| format!("Wir prüfen jede {word} im Werk."))
        .join(" ");
    let folder = scratch(&[("a.txt", &text), ("s.tsv", "Wasserpumpe\tpump\nKraftstoffventil\tvalve\n")]);
    let listed = run_in(folder.path(), "classify a.txt --lang de --all --seeds s.tsv").succeeded();
    assert_eq!(
        [&listed.row("Kraftstoffpumpe")["category"], &listed.row("Wasserventil")["category"]],
        ["pump", "valve"]
    );
}

#[test]
fn a_mixed_folder_names_what_it_leaves_out() {
    let folder = scratch(&[
        ("d/a.txt", ENGLISH),
        ("d/b.txt", ENGLISH),
        ("d/c.txt", FRENCH),
        ("d/e.txt", ENGLISH),
        ("d/i.txt", ITALIAN),
    ]);
    let listed = run_in(folder.path(), "extract d --all").succeeded();
    listed
        .notes(&["detected English", "c.txt: it is in French", "i.txt: it is in Italian"])
        .no_term(|term| term.contains("pomp"));
    run_in(folder.path(), "extract d --all --lang fr")
        .succeeded()
        .notes(&["a.txt: it is in English"])
        .lists(&[("pompe à chaleur", 2)]);
}

#[test]
fn another_language_falls_back_to_stop_words() {
    let polish = "Ta pompa ciepła jest nowa i pracuje w piwnicy naszego domu przez całą zimę. \
        Każda pompa ciepła jest głośna, więc trzeba ją postawić daleko od sypialni.";
    let folder = scratch(&[("a.txt", polish), ("stop.txt", "ta\njest\ni\nw\nkażda\n")]);
    let listed = run_in(folder.path(), "extract a.txt --all --stop-words stop.txt").succeeded();
    listed
        .notes(&["Polish", "quality will be lower"])
        .lists(&[("pompa ciepła", 2)])
        .lacks(&["Ta pompa", "ciepła jest"]);
}
