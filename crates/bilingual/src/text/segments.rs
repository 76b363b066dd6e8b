//! Many short texts in one allocation.

/// The segments of one language, numbered from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Segments {
    text: String,
    ends: Vec<usize>,
}

impl Segments {
    pub fn push(&mut self, segment: &str) {
        self.text.push_str(segment);
        self.ends.push(self.text.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, segment: usize) -> &str {
        let start = segment.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start..self.ends[segment]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|segment| self.get(segment))
    }
}

impl<'a> FromIterator<&'a str> for Segments {
    fn from_iter<I: IntoIterator<Item = &'a str>>(texts: I) -> Self {
        let mut segments = Self::default();
        texts.into_iter().for_each(|text| segments.push(text));
        segments
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_come_back_as_they_went_in() {
        let texts = ["größer", "", "文件"];
        assert_eq!(Segments::from_iter(texts).iter().collect::<Vec<_>>(), texts);
    }
}
