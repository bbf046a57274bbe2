//! Lists the player's present choices, and lets them change one at a time.

use anyhow::Result;

use super::ask::{self, Answer};
use super::draft::{Change, Draft};
use super::effects::{self, Effects};
use super::session::Menu;
use super::topics::{Topic, topics_of};
use crate::cli::output::say;
use crate::simulate::Character;

pub struct Editor {
    pub draft: Draft,
    character: Character,
    /// This is `None` if the simulator cannot run the draft, as with some users' features.
    effects: Option<Effects>,
}

impl Editor {
    pub fn open(menu: &mut Menu, draft: Draft) -> Result<Self> {
        let character = effects::introduce_character(menu)?;
        let mut effects = None;
        match Effects::measure(&draft, character) {
            Ok(measured) => effects = Some(measured),
            Err(error) => say!(menu.out, "No figures can be shown: {error:#}.")?,
        }
        Ok(Self { draft, character, effects })
    }

    /// Asks what to change, until the player picks `last_line`. `accept` is asked about each
    /// change, and returns whether it is kept.
    pub fn run(
        &mut self,
        menu: &mut Menu,
        last_line: &str,
        accept: impl Fn(&mut Menu, &Change) -> Result<bool>,
    ) -> Result<()> {
        loop {
            let mut answers = Vec::new();
            for topic in topics_of(&self.draft) {
                let line = topic.line(&self.draft, self.effects.as_ref());
                answers.push(Answer::new(line, Some(topic)));
            }
            answers.push(Answer::new(last_line, None));
            let Some(topic) = ask::one("What would you like to change?", answers, |_| true)? else {
                return Ok(());
            };
            menu.run_and_report(|menu| self.change(menu, &topic, &accept))?;
        }
    }

    /// Asks about `topic`, and shows the effect of the answer. Esc in `accept` asks again.
    fn change(
        &mut self,
        menu: &mut Menu,
        topic: &Topic,
        accept: impl Fn(&mut Menu, &Change) -> Result<bool>,
    ) -> Result<()> {
        loop {
            let change = topic.ask(&self.draft, self.character)?;
            let draft = self.draft.with(&change)?;
            let effects = Effects::measure(&draft, self.character).ok();
            if let (Some(before), Some(after)) = (&self.effects, &effects)
                && !matches!(change, Change::Language(_))
            {
                effects::print_comparison(menu, before, after)?;
            }
            match ask::unless_back(accept(menu, &change))? {
                Some(true) => {
                    self.draft = draft;
                    self.effects = effects;
                    return Ok(());
                }
                Some(false) => return Ok(()),
                None => {}
            }
        }
    }
}
