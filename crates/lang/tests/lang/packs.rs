//! Finding a pack by its name, and by a text.

use termhood_lang::{Language, detect};

#[test]
fn every_pack_loads_under_any_of_its_names() {
    for code in Language::codes() {
        let language = Language::new(code).unwrap();
        assert!(language.has_pack(), "{code}");
        assert_eq!(Language::new(&language.rules().name).unwrap().code(), code);
    }
    assert_eq!(Language::new("ENG_GB").unwrap().code(), "en-GB");
    assert_eq!(Language::new("fi").unwrap().rules().name, "Finnish");
    assert!(Language::new("no such").is_err());
}

#[test]
fn each_language_is_detected_and_told_from_the_others() {
    let texts = [
        (
            "pt",
            "A bomba leva a água do poço até o reservatório. Quando a pressão cai, a válvula de retenção fecha e o motor não pode girar. Verifique os filtros todos os meses, porque a areia também danifica as vedações.",
        ),
        (
            "es",
            "La bomba lleva el agua del pozo hasta el depósito. Cuando la presión baja, la válvula de retención se cierra y el motor no puede girar. Revise los filtros todos los meses, porque la arena también daña las juntas.",
        ),
        (
            "it",
            "La pompa porta l'acqua dal pozzo al serbatoio. Quando la pressione scende, la valvola di ritegno si chiude e il motore non può girare. Controllare i filtri ogni mese, perché anche la sabbia danneggia le guarnizioni.",
        ),
        (
            "ru",
            "Насос подаёт воду из скважины в бак. Когда давление падает, обратный клапан закрывается, и двигатель не может вращаться. Проверяйте фильтры каждый месяц, потому что песок также повреждает уплотнения.",
        ),
        (
            "zh",
            "水泵把井水送到水箱。压力下降时，止回阀关闭，电动机无法转动。请每月检查过滤器，因为沙子也会损坏密封件。",
        ),
        (
            "ja",
            "ポンプは井戸の水をタンクに送ります。圧力が下がると逆止弁が閉じ、モーターは回転できません。フィルターは毎月点検してください。",
        ),
    ];
    let english = Language::new("en").unwrap();
    for (code, text) in texts {
        let language = detect([text]).unwrap();
        assert_eq!((language.code(), language.other_language(text)), (code, None));
        assert_eq!(english.other_language(text), Some(language.rules().name.as_str()));
    }
    assert_eq!(Language::new("zh").unwrap().other_language(texts[5].1), Some("Japanese"));
}
