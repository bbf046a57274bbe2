//! Finds out what each name in a script means: a variable, a form or a command.
//!
//! It also builds the script's list of references, in the order in which the game's editor builds
//! it.

use std::collections::{HashMap, HashSet};

use super::diagnostic::{Diagnostic, Result};
use super::options::{Form, FormKind, Forms, Options};
use super::scanner::{Scanner, Word};
use crate::base::FormId;
use crate::script::code::{ReferenceIndex, Slot, Variable};
use crate::script::commands::{self, Command};
use crate::script::compiled::{Local, Reference};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableType {
    Integer,
    Float,
    Reference,
    /// One of OBSE's strings or arrays.
    Obse,
}

impl VariableType {
    /// Returns the type that `keyword` declares, or `None` if it is another word.
    pub fn named(keyword: &str) -> Option<Self> {
        const KEYWORDS: [(&str, VariableType); 8] = [
            ("short", VariableType::Integer),
            ("int", VariableType::Integer),
            ("long", VariableType::Integer),
            ("float", VariableType::Float),
            ("ref", VariableType::Reference),
            ("reference", VariableType::Reference),
            ("string_var", VariableType::Obse),
            ("array_var", VariableType::Obse),
        ];
        let (_, found) = KEYWORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(keyword))?;
        Some(*found)
    }
}

pub struct Declaration {
    pub local: Local,
    is_reference: bool,
}

/// Finds the variables that `lines` declare, and assigns an index to each one that `indexes` does
/// not list. A name that is declared twice keeps its first type.
pub fn find_declarations<'s>(
    lines: impl Iterator<Item = Scanner<'s>>,
    indexes: &[(String, u16)],
) -> Vec<Declaration> {
    let known_indexes: HashMap<String, u16> =
        indexes.iter().map(|(name, index)| (name.to_ascii_lowercase(), *index)).collect();
    let mut highest_index = known_indexes.values().copied().max().unwrap_or(0);
    let mut seen = HashSet::new();
    let mut declarations = Vec::new();
    for (variable_type, name) in lines.filter_map(read_declaration) {
        let key = name.to_ascii_lowercase();
        if !seen.insert(key.clone()) {
            continue;
        }
        let index = match known_indexes.get(&key) {
            Some(index) => *index,
            // No index is left. The error is reported when the line is compiled.
            None if highest_index == u16::MAX => continue,
            None => {
                highest_index += 1;
                highest_index
            }
        };
        let slot = Slot { index, is_integer: variable_type == VariableType::Integer };
        declarations.push(Declaration {
            local: Local { name: name.to_owned(), slot },
            is_reference: variable_type == VariableType::Reference,
        });
    }
    declarations
}

/// Returns the type and the name, or `None` if `line` declares nothing.
fn read_declaration(mut line: Scanner<'_>) -> Option<(VariableType, &str)> {
    let variable_type = VariableType::named(line.word()?.text)?;
    let name = line.word()?.text;
    Some((variable_type, name))
}

/// What a word in an expression or at the start of a line stands for.
pub enum Meaning {
    Variable(Variable),
    Form(ReferenceIndex),
    Command { on: Option<ReferenceIndex>, command: &'static Command },
}

pub struct Symbols<'a> {
    forms: &'a dyn Forms,
    declarations: Vec<Declaration>,
    /// The position in `declarations` of each name, in lower case.
    declaration_positions: HashMap<String, usize>,
    pub references: Vec<Reference>,
    /// The index of each name in `references`. The editor lists references by name, so `player` and
    /// `playerRef` are two entries.
    reference_indexes: HashMap<String, ReferenceIndex>,
    /// Whether an error about an unknown name suggests a similar name. This is optional because the
    /// search is slow.
    pub suggests_names: bool,
}

impl<'a> Symbols<'a> {
    pub fn new(lines: &[Scanner], options: &Options<'a>) -> Self {
        let declarations = find_declarations(lines.iter().cloned(), options.indexes);
        let names = declarations.iter().map(|declared| declared.local.name.to_ascii_lowercase());
        let declaration_positions = names.zip(0..).collect();
        let mut symbols = Self {
            forms: options.forms,
            declarations,
            declaration_positions,
            references: Vec::new(),
            reference_indexes: HashMap::new(),
            suggests_names: false,
        };
        symbols.list_call_subjects(lines);
        symbols
    }

    /// The editor starts its list of references with the `X` of each line that begins `X.Command`.
    fn list_call_subjects(&mut self, lines: &[Scanner]) {
        for mut line in lines.iter().cloned() {
            if let Some(first_word) = line.word()
                && let Some((subject, _)) = first_word.split_member()
            {
                // An unknown name is reported when its line is compiled.
                self.reference(&subject).ok();
            }
        }
    }

    pub fn locals(&self) -> Vec<Local> {
        self.declarations.iter().map(|declaration| declaration.local.clone()).collect()
    }

    fn declaration(&self, name: &str) -> Option<&Declaration> {
        let position = self.declaration_positions.get(&name.to_ascii_lowercase())?;
        self.declarations.get(*position)
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.declaration(name).is_some()
    }

    pub fn form(&self, name: &str) -> Option<Form> {
        if name.eq_ignore_ascii_case("player") || name.eq_ignore_ascii_case("playerRef") {
            return Some(Form { id: FormId::PLAYER, kind: FormKind::Reference });
        }
        self.forms.form(name)
    }

    /// Returns the position of a form or `ref` variable in the list of references. The first use
    /// of a name adds it to the list.
    pub fn reference(&mut self, word: &Word) -> Result<ReferenceIndex> {
        let key = word.text.to_ascii_lowercase();
        if let Some(index) = self.reference_indexes.get(&key) {
            return Ok(*index);
        }
        let reference = self.resolve_reference(word)?;
        self.references.push(reference);
        let Ok(index) = u16::try_from(self.references.len()) else {
            return Err(word.limit_error("a script can refer to at most 65,535 things"));
        };
        self.reference_indexes.insert(key, ReferenceIndex(index));
        Ok(ReferenceIndex(index))
    }

    fn resolve_reference(&self, word: &Word) -> Result<Reference> {
        if let Some(declaration) = self.declaration(word.text) {
            if !declaration.is_reference {
                return Err(word.syntax_error(format!("`{}` is a number, not a `ref`", word.text)));
            }
            return Ok(Reference::Local(declaration.local.slot.index));
        }
        match self.form(word.text) {
            Some(form) => Ok(Reference::Form(form.id)),
            None => Err(self.unknown_name_error(word)),
        }
    }

    /// A name is tried as a local variable, then a global, then a command, then any other form.
    pub fn meaning(&mut self, word: &Word) -> Result<Meaning> {
        if let Some((owner, member)) = word.split_member() {
            return self.meaning_of_member(&owner, &member);
        }
        if let Some(declaration) = self.declaration(word.text) {
            return Ok(Meaning::Variable(Variable::Local(declaration.local.slot)));
        }
        if self.form(word.text).is_some_and(|form| form.kind == FormKind::Global) {
            return Ok(Meaning::Variable(Variable::Global(self.reference(word)?)));
        }
        if let Some(command) = commands::by_name(word.text) {
            return Ok(Meaning::Command { on: None, command });
        }
        Ok(Meaning::Form(self.reference(word)?))
    }

    /// `owner.member` is a variable of the owner's script, or a command that acts on the owner.
    fn meaning_of_member(&mut self, owner: &Word, member: &Word) -> Result<Meaning> {
        let index = self.reference(owner)?;
        if let Some(slot) = self.forms.variable(owner.text, member.text)
            && !self.is_local(owner.text)
        {
            return Ok(Meaning::Variable(Variable::Remote(index, slot)));
        }
        if let Some(command) = commands::by_name(member.text) {
            return Ok(Meaning::Command { on: Some(index), command });
        }
        let message =
            format!("`{}` is neither a command nor a variable of `{}`", member.text, owner.text);
        let mut error = member.syntax_error(message);
        if self.suggests_names {
            error = error.with_nearest(member.text, command_names());
        }
        Err(error)
    }

    pub fn variable(&mut self, word: &Word) -> Result<Variable> {
        match self.meaning(word)? {
            Meaning::Variable(variable) => Ok(variable),
            _ => Err(word.syntax_error(format!("`{}` is not a variable", word.text))),
        }
    }

    fn unknown_name_error(&self, word: &Word) -> Diagnostic {
        let message = format!("`{}` is not a variable, command or form", word.text);
        let mut error = word.syntax_error(message);
        if word.text.contains('-') {
            return error.with_remedy("an argument is one word, so do the sum in a `set` first");
        }
        if self.suggests_names {
            let locals = self.declarations.iter().map(|declared| declared.local.name.as_str());
            error = error.with_nearest(word.text, locals.chain(command_names()));
        }
        error.note = self.forms.remedy_for_unknown();
        error
    }
}

fn command_names<'a>() -> impl Iterator<Item = &'a str> {
    commands::all().iter().map(|command| command.name)
}
