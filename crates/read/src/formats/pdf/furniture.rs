//! Removes what is on the page but is not prose: running headers, page numbers, contents and references.

use std::collections::{HashMap, HashSet};

use super::line::Line;

const REFERENCE_HEADINGS: [&str; 17] = [
    "references",
    "bibliography",
    "works cited",
    "literature cited",
    "references and notes",
    "reference list",
    "literatur",
    "literaturverzeichnis",
    "références",
    "bibliographie",
    "références bibliographiques",
    "referenties",
    "literatuur",
    "referencias",
    "bibliografía",
    "referenser",
    "litteratur",
];

pub(super) fn remove(pages: &mut [Vec<Line>]) {
    let running = running_lines(pages);
    for (number, page) in pages.iter_mut().enumerate() {
        let mut index = 0..;
        page.retain(|_| index.next().is_some_and(|index| !running.contains(&(number, index))));
    }
    let lines: Vec<_> = pages.iter().flatten().collect();
    let mut unwanted: Vec<_> = lines.iter().map(|line| has_leader(&line.text)).collect();
    let mut at = 0;
    while at < lines.len() {
        let length = reference_list(&lines[at..]);
        unwanted[at..at + length].fill(true);
        at += length.max(1);
    }
    let (mut unwanted, mut after_cut) = (unwanted.into_iter(), false);
    for page in pages {
        page.retain_mut(|line| {
            line.after_cut = std::mem::replace(&mut after_cut, unwanted.next() == Some(true));
            !after_cut
        });
    }
}

/// The running headers, footers and page numbers, as pairs of page and line.
fn running_lines(pages: &[Vec<Line>]) -> HashSet<(usize, usize)> {
    let mut sizes: Vec<_> = pages.iter().flatten().map(|line| line.size).collect();
    sizes.sort_by(f64::total_cmp);
    let body_size = sizes.get(sizes.len() / 2).copied().unwrap_or_default();
    let mut by_height: HashMap<i64, Vec<(usize, usize)>> = HashMap::new();
    for (number, page) in pages.iter().enumerate() {
        for index in margin_lines(page).filter(|&index| page[index].size < body_size * 1.3) {
            by_height.entry(page[index].base.round() as i64).or_default().push((number, index));
        }
    }
    let mut running = HashSet::new();
    for places in by_height.values() {
        // Without its numbers, a running line is the same on each page, and a page number is nothing.
        let keys: Vec<_> =
            places.iter().map(|&(page, index)| without_numbers(&pages[page][index].text)).collect();
        let mut pages_with: HashMap<&str, HashSet<usize>> = HashMap::new();
        for (key, (page, _)) in keys.iter().zip(places) {
            pages_with.entry(key).or_default().insert(*page);
        }
        let needed = if pages.len() <= 6 { 2 } else { 3 };
        let is_sentence = |key: &str| key.len() > 100;
        let repeats = |key: &str| key.is_empty() || (pages_with[key].len() >= needed && !is_sentence(key));
        // A header that names its section changes often, but stands where the others do, beside the number.
        let numbered =
            places.iter().filter(|&&(page, index)| has_page_number(&pages[page][index].text)).count();
        let evident = numbered.max(keys.iter().filter(|key| repeats(key)).count());
        let is_band = places.len() >= 4 && evident * 2 >= places.len() && places.len() * 4 >= pages.len();
        running.extend(
            places.iter().zip(&keys).filter(|(_, key)| is_band || repeats(key)).map(|(place, _)| *place),
        );
    }
    running
}

/// The few lines at the top and at the bottom of a page that white space sets off from the rest.
fn margin_lines(page: &[Line]) -> impl Iterator<Item = usize> {
    let mut order: Vec<_> = (0..page.len()).collect();
    order.sort_by(|&a, &b| page[a].base.total_cmp(&page[b].base));
    let outermost = |order: &[usize]| {
        let mut rows = 1;
        for (count, pair) in (1..).zip(order.windows(2)) {
            let gap = (page[pair[0]].base - page[pair[1]].base).abs() / page[pair[0]].size;
            if gap > 1.7 {
                return order[..count].to_vec();
            }
            rows += usize::from(gap > 0.3);
            if rows > 3 {
                break;
            }
        }
        Vec::new()
    };
    let mut found = outermost(&order);
    order.reverse();
    found.extend(outermost(&order));
    found.into_iter()
}

fn is_number(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    word.chars().all(|c| c.is_ascii_digit()) || word.chars().all(|c| "ivxl".contains(c))
}

fn without_numbers(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !is_number(word));
    let key: String =
        words.flat_map(str::chars).filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    if matches!(key.as_str(), "page" | "pageof") { String::new() } else { key }
}

fn has_page_number(text: &str) -> bool {
    let is_page_number = |cell: &str| cell.split_whitespace().all(is_number);
    text.split("\n\n").next().is_some_and(is_page_number)
        || text.rsplit("\n\n").next().is_some_and(is_page_number)
}

/// Whether a row of dots leads to a page number, as in a table of contents or an index.
fn has_leader(text: &str) -> bool {
    let entry =
        text.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || "ivx,–".contains(c));
    let dots = entry.chars().rev().filter(|c| !c.is_whitespace()).take_while(|&c| c == '.').count();
    entry.len() < text.len() && dots >= 4
}

/// How many lines, from the first, make up a list of references under its heading.
///
/// The list lasts as long as citations keep coming, so that an appendix after it is kept.
fn reference_list(lines: &[&Line]) -> usize {
    const LONGEST_ENTRY: usize = 7;
    let heading = lines[0];
    let title = heading.text.trim_end_matches([':', '.']).to_lowercase();
    let title = title.trim_start_matches("appendix ").trim_start_matches("chapter ");
    let title = match title.split_once(char::is_whitespace) {
        Some((number, rest)) if number.len() < 3 || number.split('.').all(is_number) => rest.trim_start(),
        _ => title,
    };
    if !REFERENCE_HEADINGS.contains(&title) {
        return 0;
    }
    let is_heading = |line: &Line| {
        let text = line.text.to_lowercase();
        line.size > lines[1].size * 1.08 || text.starts_with("appendix") || text.starts_with("acknowledg")
    };
    let mut end = 0;
    for (index, line) in lines.iter().enumerate().skip(1) {
        if index > end + LONGEST_ENTRY || is_heading(line) {
            break;
        }
        let previous = lines[index - 1];
        let finishes_entry = index == end
            && !previous.text.ends_with('.')
            && (previous.base - line.base).abs() < 1.4 * line.size;
        if is_citation(&line.text) || finishes_entry {
            end = index + 1;
        }
    }
    end
}

fn is_citation(text: &str) -> bool {
    let is_year = |digits: &str| {
        digits.len() == 4 && ["18", "19", "20"].iter().any(|century| digits.starts_with(century))
    };
    text.split(|c: char| !c.is_ascii_digit()).any(is_year)
        || text.starts_with('[')
        || ["et al", "doi", "pp.", "Press", "Proceedings", "Journal", "ISBN"]
            .iter()
            .any(|mark| text.contains(mark))
}
