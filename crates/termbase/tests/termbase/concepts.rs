//! What each format makes of a multilingual term base.

use termhood_termbase::{
    Category, Concept, Excerpt, Figures, Finding, FindingKind, Format, Gender, Layout, PartOfSpeech, Passage,
    Report, Role, Standing, Status, Term, TermBase, Terminology,
};

fn accounts() -> Terminology {
    let mut account = Concept::new("en", "account");
    account.figures = Some(Figures::new(0.5, 40, 3));
    account.terms[0].part_of_speech = Some(PartOfSpeech::Noun);
    let (mut konto, mut zugang) = (Term::new("de", "Konto"), Term::new("de", "Zugang"));
    (konto.gender, konto.confidence, zugang.count) = (Some(Gender::Neuter), Some(0.9), Some(3));
    account.terms.extend([
        Term::new("en", "Accounts").with_role(Role::Inflection),
        konto,
        zugang,
        Term::new("de", "Account").with_status(Status::Deprecated).confirmed(),
    ]);
    account.definitions.push(Passage::new("en", "A record of <money>.", "glossary.html"));
    account.examples.push(Passage::new("en", "Open an account.", "guide.pdf, p. 2"));

    let mut savings = Concept::new("en", "savings account");
    savings.terms.push(Term::new("fr", "compte d'épargne"));
    savings.examples.push(Passage::new("en", "A savings account earns interest.", "guide.pdf, p. 9"));
    savings.broader.push(account.id.clone());

    let mut name = Concept::new("en", "GnuCash");
    (name.do_not_translate, name.standing) = (true, Standing::Accepted);
    let mut junk = Concept::new("en", "next day");
    junk.standing = Standing::Rejected;
    savings.broader.push(junk.id.clone());
    Terminology::new("en", vec![account, savings, name, junk])
}

fn written(base: &Terminology, format: Format) -> String {
    let mut bytes = Vec::new();
    base.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_glossary_starts_with_its_fixed_columns() {
    let tsv = written(&accounts(), Format::Tsv);
    let rows: Vec<_> =
        tsv.lines().map(|line| line.split('\t').take(16).collect::<Vec<_>>().join(",")).collect();
    assert_eq!(
        rows[..3],
        [
            "term,score,frequency,documents,variants,kind,definition,example,source,broader,equivalent,\
             equivalent_confidence,other_equivalents,equivalent_fr,equivalent_confidence_fr,other_equivalents_fr",
            "account,0.5,40,3,Accounts,term,A record of <money>.,Open an account.,glossary.html,,Konto,0.9,Zugang (3),,,",
            "savings account,,,,,term,,A savings account earns interest.,guide.pdf, p. 9,account | next day,,,,compte d'épargne,,",
        ]
    );
}

#[test]
fn a_ranked_list_keeps_its_columns_in_front() {
    let mut base = accounts();
    base.layout = Layout::Ranked { categories: true, quotes: true };
    base.extra_columns = vec!["revision".into(), "decision".into()];
    let names: Vec<_> = base.cells().into_iter().map(|(name, _)| name).collect();
    assert_eq!(
        names[5..12],
        ["category", "decision", "example", "source", "definition", "broader", "equivalent"]
    );
    assert_eq!(names.last().unwrap(), "revision");
}

#[test]
fn tbx_states_no_proposal_as_a_ruling() {
    let base = accounts();
    let tbx = written(&base, Format::Tbx2);
    assert_eq!(tbx.matches("<langSet").count(), 5);
    assert_eq!(tbx.matches("-admn-sts").count(), 1, "only the deprecated term has a status");
    assert!(tbx.contains(&format!("target=\"{}\">broader concept: account<", base.concepts[0].id)));
    assert!(tbx.contains(">neuter<") && !tbx.contains("Accounts") && !tbx.contains("next day"));
}

#[test]
fn ids_do_not_follow_the_rank() {
    let (base, mut reversed) = (accounts(), accounts());
    reversed.concepts.reverse();
    for format in [Format::Tbx3, Format::Skos] {
        let id_lines = |base: &Terminology| {
            let text = written(base, format);
            let has_id = |line: &&str| line.contains(" id=") || line.contains(":concept:");
            let mut lines: Vec<_> = text.lines().filter(has_id).map(str::to_owned).collect();
            lines.sort();
            lines
        };
        assert!(id_lines(&base).len() >= 3 && id_lines(&base) == id_lines(&reversed));
    }
}

#[test]
fn skos_has_labels_by_language_and_empty_categories() {
    let mut base = accounts();
    base.categories.push(Category::new("en", "unused"));
    let skos = written(&base, Format::Skos);
    for statement in
        ["prefLabel \"Konto\"@de", "altLabel \"Zugang\"@de", "hiddenLabel \"Account\"@de", "\"unused\"@en"]
    {
        assert!(skos.contains(statement), "{statement} in {skos}");
    }
}

#[test]
fn pair_lists_hold_one_pair_of_languages() {
    let mut base = accounts();
    let error = base.write(Format::Pairs, std::io::sink()).unwrap_err();
    assert!(error.to_string().ends_with("equivalents in de, fr; choose one with --to"));
    base.targets = vec!["de".into()];
    assert_eq!(written(&base, Format::Pairs), "account\tKonto\nGnuCash\tGnuCash\n");
    assert!(
        written(&base, Format::OmegaT).starts_with("account\tKonto\tA record of <money>.; not: Account\n")
    );
    assert!(
        written(&base, Format::Weblate)
            .starts_with("\"source\",\"target\",\"developer_comments\"\n\"account\"")
    );
}

#[test]
fn the_page_escapes_text_and_links_both_ways() {
    let base = accounts();
    let page = written(&base, Format::Html);
    assert!(page.contains("A record of &lt;money&gt;.") && !page.contains("next day"));
    for (concept, term) in base.concepts.iter().zip(["account", "savings account"]) {
        assert!(page.contains(&format!("<a href=\"#{}\">{term}</a>", concept.id)));
    }
}

#[test]
fn concepts_survive_a_term_base_of_entries() {
    let base = TermBase::from(accounts());
    assert_eq!((base.entries()[0].term.as_str(), base.entries()[0].frequency), ("account", 40));
    for format in [Format::Tsv, Format::Tbx2, Format::Skos] {
        assert_eq!(crate::text_of(&base, format), written(&accounts(), format));
    }
}

#[test]
fn a_report_marks_what_was_found() {
    let mut finding = Finding::new(FindingKind::Deprecated, "manhole", "inspection port");
    (finding.document, finding.place) = ("a.txt".into(), "line 3".into());
    finding.text = Excerpt::new("Shut <all> ", "manholes", ".");
    let [tsv, html] = [Format::Tsv, Format::Html].map(|format| {
        let mut bytes = Vec::new();
        Report::new(vec![finding.clone()]).write(format, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    });
    assert!(tsv.starts_with("term\tfinding\tfound\texpected\tdocument\tplace\ttext\t"));
    assert!(
        tsv.contains(
            "\nmanhole\tdeprecated\tmanholes\tinspection port\ta.txt\tline 3\tShut <all> manholes.\t"
        )
    );
    assert!(html.contains("Shut &lt;all&gt; <mark>manholes</mark>."));
}
