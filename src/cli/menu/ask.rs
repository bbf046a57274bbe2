//! The kinds of question that the menu asks.

use std::path::{Path, PathBuf};

use anyhow::Result;
use console::Term;
use inquire::list_option::ListOption;
use inquire::{Confirm, InquireError, MultiSelect, Select, Text};

use crate::base::files;
use crate::base::text::printable;
use crate::cli::{output, typed_path};

/// A longer list scrolls.
const MOST_LINES: usize = 20;

/// The ways in which a question can end with no answer.
#[derive(Debug, thiserror::Error)]
pub enum PromptError {
    #[error("Esc was pressed")]
    Back,
    #[error("Ctrl-C was pressed")]
    Interrupted,
    #[error("the menu cannot use this terminal: {0}; `rf-gen --help` lists the commands")]
    NoTerminal(InquireError),
}

impl From<InquireError> for PromptError {
    fn from(error: InquireError) -> Self {
        match error {
            InquireError::OperationCanceled => Self::Back,
            InquireError::OperationInterrupted => Self::Interrupted,
            other => Self::NoTerminal(other),
        }
    }
}

/// Turns Esc into `None`, so that the caller can ask the question before this one again.
pub fn unless_back<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Ok(value) => Ok(Some(value)),
        Err(error) if matches!(error.downcast_ref(), Some(PromptError::Back)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// One line of a list, and the value that choosing it gives.
pub struct Answer<T> {
    pub text: String,
    pub value: T,
}

impl<T> Answer<T> {
    pub fn new(text: impl Into<String>, value: T) -> Self {
        Self { text: text.into(), value }
    }
}

impl<T> std::fmt::Display for Answer<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // The list puts a cursor and perhaps a tick before each answer.
        const MARKS: &str = "      ";
        let width = output::line_width(&Term::stderr()).unwrap_or(usize::MAX);
        let wrapped = output::wrapped_to(width, &printable(&self.text), MARKS);
        f.write_str(wrapped.trim_start())
    }
}

/// Asks for one of `answers`. The cursor starts on the first one that `is_usual` accepts.
pub fn one<T>(question: &str, answers: Vec<Answer<T>>, is_usual: impl Fn(&T) -> bool) -> Result<T> {
    let usual = answers.iter().position(|answer| is_usual(&answer.value));
    let repeat_briefly =
        |chosen: ListOption<&Answer<T>>| beside_question(question, &chosen.value.text);
    let select = Select::new(question, answers)
        .with_help_message("Up and Down to move, type to search, Enter to choose, Esc to go back")
        .with_formatter(&repeat_briefly)
        .with_starting_cursor(usual.unwrap_or(0))
        .with_page_size(MOST_LINES);
    let chosen = select.prompt().map_err(PromptError::from)?;
    Ok(chosen.value)
}

/// The chosen answer stays on the line of its question. The terminal would break a long one in a word.
fn beside_question(question: &str, answer: &str) -> String {
    let width = output::line_width(&Term::stderr()).unwrap_or(usize::MAX);
    let room = width.saturating_sub(console::measure_text_width(question) + ">  ...".len());
    let wrapped = output::wrapped_to(room, &printable(answer), "");
    match wrapped.split_once('\n') {
        Some((first_line, _)) => format!("{first_line}..."),
        None => wrapped,
    }
}

/// Asks for any number of `answers`. Those that `is_ticked` accepts start with a tick.
pub fn several<T>(
    question: &str,
    answers: Vec<Answer<T>>,
    is_ticked: impl Fn(&T) -> bool,
) -> Result<Vec<T>> {
    let mut ticked = Vec::new();
    for (index, answer) in answers.iter().enumerate() {
        if is_ticked(&answer.value) {
            ticked.push(index);
        }
    }
    let chosen = MultiSelect::new(question, answers)
        .with_help_message("Up and Down to move, Space to tick, Enter when done, Esc to go back")
        .with_formatter(&|chosen| format!("{} ticked", chosen.len()))
        .with_default(&ticked)
        .without_filtering()
        .with_page_size(MOST_LINES)
        .prompt()
        .map_err(PromptError::from)?;
    Ok(chosen.into_iter().map(|answer| answer.value).collect())
}

/// Enter alone means no.
pub fn yes_or_no(question: &str) -> Result<bool> {
    Ok(Confirm::new(question).with_default(false).prompt().map_err(PromptError::from)?)
}

pub fn text(question: &str) -> Result<String> {
    Ok(Text::new(question).prompt().map_err(PromptError::from)?)
}

/// An empty answer goes back, as Esc does.
pub fn path(question: &str) -> Result<PathBuf> {
    let answer = text(question)?;
    match answer.trim() {
        "" => Err(PromptError::Back.into()),
        path => Ok(typed_path::meant_by(Path::new(path))),
    }
}

/// A file stands for the folder that it is in.
pub fn folder(question: &str) -> Result<PathBuf> {
    Ok(files::folder_for(&path(question)?)?.to_owned())
}
