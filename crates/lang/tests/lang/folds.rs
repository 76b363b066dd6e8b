//! Which written forms are one word.

use termhood_lang::Language;

#[test]
fn folds_join_inflections_and_spellings_only() {
    let joined = [
        (
            "en",
            "battery batteries|process processes|analysis analyses|QTL QTLs|kinase kinases|gas gases|virus viruses",
        ),
        (
            "en",
            "tumour tumors|ionisation ionization|haemoglobin hemoglobin|CO₂ CO2|µm μm|Turbine TURBINES|box boxes",
        ),
        (
            "en",
            "cytokine cytokines|approach approaches|nacelle nacelles|lens lenses|apparatus apparatuses|use uses",
        ),
        (
            "en",
            "tannin tannins|oat oats|dataset datasets|alloy alloys|anomaly anomalies|mesh meshes|ion ions|electrolyte electrolytes",
        ),
        ("fr", "cheval chevaux|éolienne éoliennes|hydraulique hydrauliques|réseau réseaux|pénale pénales"),
        (
            "nl",
            "windturbine windturbines|rotorblad rotorbladen|paard paarden|vergunning vergunningen|teugel teugels|accu accu's",
        ),
        (
            "de",
            "Pumpe Pumpen|Dichtung Dichtungen|Ventil Ventile|Motor Motoren|Kraftwerk Kraftwerks|Laufrad Laufräder",
        ),
        ("de", "Konto Konten|Name Namen|Nutzer*innen Nutzer:in|freier freien|Teilbuchung Teilbuchungen"),
        ("fr", "État Etat|établissements Etablissement|sécurité SECURITE|étudiant étudiant·e·s"),
        ("nl", "CD CD's|veld velden|IP-adres ip-adressen"),
        (
            "es",
            "válvula válvulas|motor motores|presión presiones|eléctrica eléctricas|imagen imágenes|almacén almacenes",
        ),
        ("sv", "mutter muttrarna|filter filtret|kabel kabeln|sms sms:et|EU EU:s"),
        ("pt", "função funções|papel papéis|eletrônico electrónicos|ação acções|imagem imagens"),
        ("it", "scheda schede|disco dischi|problema problemi|operativo operativi"),
        ("ru", "система системами|жёсткий жестких|окно окон|данные данных|фреймворк фреймворками"),
        ("zh", "软件 軟件|系统 系統"),
        ("ja", "サーバ サーバー|インタフェース インターフェース|メモリ ﾒﾓﾘｰ"),
        ("sv", "ventil ventiler|ledning ledningen|kraftverk kraftverket|värmepump värmepumpar"),
    ];
    let mut apart = Vec::new();
    for (code, pairs) in joined {
        let language = Language::new(code).unwrap();
        let folds = pairs
            .split('|')
            .map(|pair| pair.split(' ').map(|form| language.fold(form, false)).collect::<Vec<_>>());
        apart.extend(folds.filter(|folds| folds[0] != folds[1]));
    }
    assert_eq!(apart, Vec::<Vec<String>>::new());
}

#[test]
fn folds_keep_different_words_apart() {
    let apart = [
        ("en", "bearing bear|news new|AIDS aids|CO Co|mW MW|basis base|four for|ROS RO"),
        ("en", "gives GIF|mDNS MDN|ps PS|https http|saves safe"),
        ("de", "Buchungsdatum Buchungsdaten|Zähler Zahl|speichern Speicher|Kosten Kost|Ein- ein"),
        ("fr", "partie parti|porte port|tâche Tache|données donné"),
        ("es", "cuenta cuento|puerta puerto"),
        ("ru", "данные данный"),
        ("ja", "ビール ビル"),
    ];
    for (code, pairs) in apart {
        let language = Language::new(code).unwrap();
        for (one, other) in pairs.split('|').filter_map(|pair| pair.split_once(' ')) {
            assert_ne!(language.fold(one, false), language.fold(other, false));
        }
    }
}
