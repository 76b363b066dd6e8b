//! One candidate's features, with their names when those are asked for.

/// Features are explained to users in these groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Group {
    #[default]
    Frequency,
    Nesting,
    Specificity,
    Grammar,
    Spelling,
    Surroundings,
    Meaning,
    Relatives,
    Subject,
}

impl Group {
    /// What to say when the group speaks for a term, or against it.
    pub fn wording(self, in_favour: bool) -> &'static str {
        match (self, in_favour) {
            (Group::Frequency, _) => "frequency and spread",
            (Group::Nesting, true) => "holds together as a unit",
            (Group::Nesting, false) => "looks like a fragment or loose phrase",
            (Group::Specificity, true) => "words typical of these texts",
            (Group::Specificity, false) => "words of general language",
            (Group::Grammar, true) => "built like a term",
            (Group::Grammar, false) => "not built like a term",
            (Group::Spelling, _) => "spelling and capitals",
            (Group::Surroundings, true) => "used like a term",
            (Group::Surroundings, false) => "not used like a term",
            (Group::Meaning, _) => "what its words mean",
            (Group::Relatives, true) => "related to likely terms",
            (Group::Relatives, false) => "related to unlikely terms",
            (Group::Subject, true) => "near the subject of these texts",
            (Group::Subject, false) => "far from the subject of these texts",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub group: Group,
}

/// Every candidate of a corpus fills a row in the same order, so one named row says where each feature stands.
#[derive(Default)]
pub(crate) struct Row {
    pub values: Vec<f32>,
    names: Option<Vec<Name>>,
    group: Group,
}

impl Row {
    /// The names of the features that `fill` puts in a row.
    pub fn names(fill: impl FnOnce(&mut Row)) -> Vec<Name> {
        let mut row = Row { names: Some(Vec::new()), ..Row::default() };
        fill(&mut row);
        row.names.unwrap_or_default()
    }

    /// The features that follow belong to this group.
    #[inline]
    pub(super) fn start(&mut self, group: Group) {
        self.group = group;
    }

    #[inline]
    pub(super) fn put(&mut self, name: &str, value: f32) {
        self.values.push(value);
        self.name(|| vec![name.to_string()]);
    }

    #[inline]
    pub(super) fn flag(&mut self, name: &str, holds: bool) {
        self.put(name, f32::from(u8::from(holds)));
    }

    /// Features called `name.part`.
    #[inline]
    pub(super) fn parts<const N: usize>(&mut self, name: &str, parts: &[&str; N], values: [f32; N]) {
        self.values.extend_from_slice(&values);
        self.name(|| parts.iter().map(|part| format!("{name}.{part}")).collect());
    }

    /// Features called `name.0`, `name.1` and so on.
    #[inline]
    pub(super) fn vector(&mut self, name: &str, values: &[f32]) {
        self.values.extend_from_slice(values);
        self.name(|| (0..values.len()).map(|at| format!("{name}.{at}")).collect());
    }

    #[inline]
    fn name(&mut self, texts: impl FnOnce() -> Vec<String>) {
        if let Some(names) = &mut self.names {
            names.extend(texts().into_iter().map(|text| Name { text, group: self.group }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_has_its_name_and_group() {
        let fill = |row: &mut Row| {
            row.flag("short", true);
            row.start(Group::Meaning);
            row.parts("zipf", &["head", "outer"], [3.0, 4.0]);
            row.vector("vector", &[0.5]);
        };
        let (names, mut row) = (Row::names(fill), Row::default());
        fill(&mut row);
        assert_eq!(row.values, [1.0, 3.0, 4.0, 0.5]);
        let texts: Vec<&str> = names.iter().map(|name| name.text.as_str()).collect();
        assert_eq!(texts, ["short", "zipf.head", "zipf.outer", "vector.0"]);
        assert_eq!([names[0].group, names[3].group], [Group::Frequency, Group::Meaning]);
    }
}
