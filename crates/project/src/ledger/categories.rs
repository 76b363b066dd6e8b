//! The tree of categories.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use termhood_lang::lower;

use crate::id::CategoryId;
use crate::journal::{Edit, Field, Mention};

#[derive(Clone, Debug)]
pub struct Category {
    pub name: String,
    pub parent: Option<CategoryId>,
}

#[derive(Clone, Default)]
pub struct Categories {
    language: String,
    /// In the order in which they were made.
    standing: IndexMap<CategoryId, Category>,
    by_name: HashMap<String, CategoryId>,
    /// With those that have gone, whose ids are not given out again.
    used: HashSet<CategoryId>,
    /// How many edits could not have their effect, since an earlier one that they relied on is undone.
    pub thwarted: usize,
}

/// What an edit means for the concepts.
pub enum Consequence {
    Nothing,
    /// The edit's concept has this category now.
    Assigned(Option<CategoryId>),
    /// The concepts of the first go to the second.
    Moved(CategoryId, Option<CategoryId>),
}

impl Categories {
    pub fn new(language: &str) -> Self {
        Self { language: language.into(), ..Self::default() }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (CategoryId, &Category)> {
        self.standing.iter().map(|(&id, category)| (id, category))
    }

    pub fn get(&self, id: CategoryId) -> Option<&Category> {
        self.standing.get(&id)
    }

    pub fn name(&self, id: CategoryId) -> Option<&str> {
        self.get(id).map(|category| category.name.as_str())
    }

    /// In any case.
    pub fn named(&self, name: &str) -> Option<CategoryId> {
        self.by_name.get(&*lower(name)).copied()
    }

    pub fn mentioned(&self, mention: &Mention) -> Option<CategoryId> {
        mention.category().filter(|id| self.standing.contains_key(id)).or_else(|| self.named(&mention.text))
    }

    /// How an edit names the category of this name, which it makes if there is none.
    pub fn mention(&self, name: &str) -> Mention {
        match self.named(name) {
            Some(id) => (self.standing[&id].name.as_str(), id).into(),
            None if name.is_empty() => Mention::default(),
            None => (name, self.fresh_id(name)).into(),
        }
    }

    /// A category, its parent, and so on upwards.
    pub fn lineage(&self, id: Option<CategoryId>) -> impl Iterator<Item = CategoryId> {
        std::iter::successors(id, |&id| self.get(id)?.parent)
    }

    fn fresh_id(&self, name: &str) -> CategoryId {
        CategoryId::derived(&self.language, name).or_next_free(|id| self.used.contains(&id))
    }

    fn known_or_new(&mut self, mention: &Mention) -> Option<CategoryId> {
        if let Some(id) = self.mentioned(mention) {
            let is_namesake = mention.category().is_some_and(|meant| meant != id);
            self.thwarted += usize::from(is_namesake);
            return Some(id);
        }
        let name = Some(&mention.text).filter(|name| !name.is_empty())?;
        let id = mention.category().unwrap_or_else(|| self.fresh_id(name));
        self.thwarted += usize::from(!self.used.insert(id));
        self.standing.insert(id, Category { name: name.clone(), parent: None });
        self.by_name.insert(lower(name).to_string(), id);
        Some(id)
    }

    /// Any edit can be applied to any state, since those before it may have been undone.
    pub fn apply(&mut self, Edit { subject, field, value, .. }: &Edit) -> Consequence {
        match field {
            Field::Category => return Consequence::Assigned(self.known_or_new(value)),
            Field::CreateCategory => _ = self.known_or_new(subject),
            Field::NestCategory => {
                let parent = self.known_or_new(value);
                self.known_or_new(subject).into_iter().for_each(|id| self.nest(id, parent));
            }
            Field::RenameCategory | Field::JoinCategory | Field::RemoveCategory => {
                let id =
                    if subject.id.is_some() { self.known_or_new(subject) } else { self.named(&subject.text) };
                return id.map_or(Consequence::Nothing, |id| self.replace(id, *field, value));
            }
            _ => {}
        }
        Consequence::Nothing
    }

    fn nest(&mut self, id: CategoryId, parent: Option<CategoryId>) {
        if self.lineage(parent).any(|above| above == id) {
            self.thwarted += 1;
        } else {
            self.standing[&id].parent = parent;
        }
    }

    fn replace(&mut self, id: CategoryId, field: Field, value: &Mention) -> Consequence {
        let parent = self.standing[&id].parent;
        let (heir, adopter) = match field {
            Field::RemoveCategory => (parent, parent),
            Field::JoinCategory => {
                let Some(heir) = self.known_or_new(value).filter(|&heir| heir != id) else {
                    return Consequence::Nothing;
                };
                // A subcategory that takes over its parent's contents takes its place too.
                if self.lineage(Some(heir)).any(|above| above == id) {
                    self.standing[&heir].parent = parent;
                }
                (Some(heir), Some(heir))
            }
            _ => match self.named(&value.text).filter(|&other| other != id) {
                Some(namesake) => {
                    self.thwarted += 1;
                    (Some(namesake), parent)
                }
                None => return self.rename(id, &value.text),
            },
        };
        self.by_name.remove(&*lower(&self.standing[&id].name));
        self.standing.shift_remove(&id);
        self.standing
            .values_mut()
            .filter(|child| child.parent == Some(id))
            .for_each(|child| child.parent = adopter);
        Consequence::Moved(id, heir)
    }

    fn rename(&mut self, id: CategoryId, name: &str) -> Consequence {
        let old = std::mem::replace(&mut self.standing[&id].name, name.into());
        self.by_name.remove(&*lower(&old));
        self.by_name.insert(lower(name).to_string(), id);
        Consequence::Nothing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_category_that_joins_one_inside_it_leaves_no_loop() {
        let mut tree = Categories::new("en");
        let mut apply = |subject, field, value| {
            tree.apply(&Edit::new(tree.mention(subject), field, tree.mention(value)));
        };
        apply("kiln", Field::NestCategory, "machine");
        apply("rotary kiln", Field::NestCategory, "kiln");
        apply("machine", Field::JoinCategory, "rotary kiln");
        let names: Vec<_> = tree.lineage(tree.named("KILN")).filter_map(|id| tree.name(id)).collect();
        assert_eq!(names, ["kiln", "rotary kiln"]);
    }
}
