//! The journal with the state that it gives, and the one way in which both change.

use std::path::Path;
use std::sync::Arc;

use termhood_engine::Result;

use super::command::Request;
use super::conflicts::Changes;
use super::planner::plan;
use super::released::Change;
use super::text::refuse;
use crate::id::ActionId;
use crate::journal::{Author, Effect, Journal};
use crate::ledger::{FormIndex, Ledger};

/// How many questions or conflicts are spelt out at once.
const LISTED: usize = 8;
const LONGEST_CLIENT: usize = 100;

/// What became of a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T = Option<ActionId>> {
    /// It is on the disk. A request that changes nothing has no action.
    Done(T),
    /// Nothing was done. It will be if it is sent again with an answer to this.
    Question(String),
}

impl<T> Outcome<T> {
    pub(crate) fn asking(questions: &[String]) -> Self {
        let mut lines: Vec<String> =
            questions.iter().take(LISTED).map(|question| format!("{question}.")).collect();
        lines.extend((questions.len() > LISTED).then(|| format!("And {} more.", questions.len() - LISTED)));
        Self::Question(lines.join("\n"))
    }
}

pub struct Editor {
    pub journal: Journal,
    pub ledger: Ledger,
}

impl Editor {
    pub fn open(folder: &Path, index: Arc<FormIndex>) -> Result<Self> {
        let (journal, mut ledger) = (Journal::open(folder)?, Ledger::new(index));
        ledger.follow(&journal);
        Ok(Self { journal, ledger })
    }

    /// Takes in what other processes have decided.
    pub fn catch_up(&mut self) -> Result<()> {
        self.journal.catch_up().map(|()| self.ledger.follow(&self.journal))
    }

    /// Records what `plan` makes of the latest state.
    pub fn record(
        &mut self,
        author: Author,
        plan: impl FnOnce(&Ledger, &Journal) -> Result<Effect>,
    ) -> Result<Option<ActionId>> {
        let action = self.journal.record(author, |journal| {
            self.ledger.follow(journal);
            plan(&self.ledger, journal)
        });
        self.ledger.follow(&self.journal);
        action
    }

    pub fn change(&mut self, change: &Change) -> Result<Option<ActionId>> {
        self.record(Author::new(Author::REVIEW), |ledger, journal| {
            let plan = plan(&change.clone().command(ledger)?, ledger, journal)?;
            match plan.questions.iter().find(|question| question.is_grave) {
                Some(question) => refuse(format!("{}; clear its decision first", question.text)),
                None => Ok(plan.effect),
            }
        })
    }

    pub fn submit(&mut self, request: &Request) -> Result<Outcome> {
        let Request { client, number, seen, confirmed, command } = request;
        if client.len() > LONGEST_CLIENT {
            return refuse(format!("a client's name has at most {LONGEST_CLIENT} bytes"));
        }
        let author = Author { request: Some((client.clone(), *number)), ..Author::new(Author::REVIEW) };
        let mut instead = None;
        let action = self.record(author, |ledger, journal| {
            let earlier = journal.requests_of(client);
            match earlier.binary_search_by_key(number, |&(number, _)| number) {
                Ok(at) => {
                    instead = Some(Outcome::Done(Some(earlier[at].1)));
                    return Ok(Effect::default());
                }
                Err(at) if at < earlier.len() => return refuse("a later request has overtaken this one"),
                Err(_) if *seen > journal.last() => {
                    return refuse("the project has been put back to an earlier state; reload the page");
                }
                Err(_) => {}
            }
            let plan = plan(command, ledger, journal)?;
            let conflicts =
                Changes::since(*seen, Some(client), ledger, journal).conflicts(&plan.effect.edits);
            let questions: Vec<String> = conflicts
                .into_iter()
                .chain(plan.questions.into_iter().map(|question| question.text))
                .collect();
            if *confirmed || questions.is_empty() {
                return Ok(plan.effect);
            }
            instead = Some(Outcome::asking(&questions));
            Ok(Effect::default())
        })?;
        Ok(instead.unwrap_or(Outcome::Done(action)))
    }
}
