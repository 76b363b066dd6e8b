//! Dictionary forms, without a corpus's evidence.

use termhood_lang::{Language, NoEvidence};

/// Each case is `written>headword`, or only what must stay. A gender's initial may follow a colon.
fn check(code: &str, cases: &str) {
    let language = Language::new(code).unwrap();
    for case in cases.split(['|', '\n']).map(str::trim) {
        let (forms, gender) =
            case.rsplit_once(": ").map_or((case, None), |(forms, gender)| (forms, Some(gender)));
        let (written, expected) = forms.split_once('>').unwrap_or((forms, forms));
        let headword = language.headword(written);
        assert_eq!(headword.text, expected, "{written}");
        assert!(
            gender.is_none() || gender == headword.gender.map(|gender| &gender.name()[..1]),
            "{case}: {headword:?}"
        );
        assert_eq!(language.headword(expected).text, expected, "a headword is its own");
    }
}

#[test]
fn english() {
    check(
        "en",
        "Unrealized Gains>unrealized gain|Assets>asset|QTLs>QTL|analyses>analysis|B-trees>B-tree
        INSTALLATION GUIDE>installation guide|Debian Packages>Debian package|savings accounts>savings account
        accounts payable|chart of accounts|PostgreSQL|pH|Windows|United States|data|earnings|https|status
        terms and conditions|vitamin A",
    );
}

#[test]
fn german() {
    check("de", "Teilbuchungen>Teilbuchung: f|Offenen Posten>offener Posten: m|Konten>Konto: n|Äpfel>Apfel
        virtuellen Maschinen>virtuelle Maschine|frei verfügbaren Programme>frei verfügbares Programm
        Gewinn- und Verlustrechnungen>Gewinn- und Verlustrechnung|IP-Adressen>IP-Adresse|Hostnamen>Hostname|Profile>Profil|Tagen>Tag|Einstellschrauben>Einstellschraube: f|Speichern|Rechtsfällen>Rechtsfall
        Einstellungen der Tastatur>Einstellung der Tastatur|Nutzer*innen>Nutzer*in|Buchungsdaten|Kosten|Windows");
}

#[test]
fn dutch_and_swedish() {
    check(
        "nl",
        "harde schijven>harde schijf: c|elektrische velden>elektrisch veld: n|CD's>CD|gegevens
        stuurprogramma's>stuurprogramma: n",
    );
    check(
        "sv",
        "muttrarna>mutter: c|grafiska gränssnittet>grafiskt gränssnitt: n|logiska volymer>logisk volym
        växlingspartitionen>växlingspartition|sms:et>sms|data",
    );
}

#[test]
fn french() {
    check(
        "fr",
        "cartes graphiques>carte graphique: f|Réseaux Privés Virtuels>réseau privé virtuel: m|données: f
        bases de données>base de données|cartes mères>carte mère|mots-clés>mot-clé|sous-réseaux>sous-réseau
        cartes de crédit bancaires>carte de crédit bancaire|nouvelles versions>nouvelle version
        systèmes de fichiers distribués>système de fichiers distribués|processus|adresses IP>adresse IP",
    );
}

#[test]
fn spanish_portuguese_and_italian() {
    check(
        "es",
        "tarjetas gráficas>tarjeta gráfica: f|imágenes>imagen|almacenes>almacén: m|datos|análisis
        caracteres especiales>carácter especial|sistemas operativos>sistema operativo: m",
    );
    check(
        "pt",
        "partições lógicas>partição lógica: f|papéis>papel: m|variáveis de ambiente>variável de ambiente
        correios eletrônicos>correio eletrônico|correios eletrónicos>correio eletrónico|banco de dados",
    );
    check(
        "it",
        "schede grafiche>scheda grafica: f|sistemi operativi>sistema operativo: m|dati
        moduli del kernel>modulo del kernel|reti private virtuali>rete privata virtuale",
    );
}

#[test]
fn russian() {
    check(
        "ru",
        "операционной системы>операционная система: f|базах данных>база данных|данных>данные
        жёстких дисков>жёсткий диск: m|систем управления пакетами>система управления пакетами
        Программного обеспечения>программное обеспечение: n|IP-адреса>IP-адрес
        Теплового насоса>тепловой насос|политики>политика|клавиши>клавиша|фреймворками>фреймворк",
    );
}

#[test]
fn chinese_and_japanese_lose_only_spaces_and_widths() {
    check("zh", "Debian 软件包>Debian软件包|作業系統|Red Hat系统");
    check("ja", "ｻｰﾊﾞｰ設定>サーバー設定|ＩＰ アドレス>IPアドレス");
}

#[test]
fn the_forms_of_a_term_outvote_one_that_is_misread() {
    let forms =
        ["переменные окружения", "переменной окружения", "переменная окружения", "переменных окружения"];
    assert_eq!(Language::new("ru").unwrap().headword_of(&forms, &NoEvidence).text, forms[2]);
}
