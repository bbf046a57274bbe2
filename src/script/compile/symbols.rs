//! What names mean, and the script's list of references.

use std::collections::HashMap;

use super::DiagnosticKind::Limit;
use super::scanner::{Scanner, Word};
use super::{Diagnostic, Form, FormKind, Forms, Options, Result};
use crate::base::FormId;
use crate::base::text::suggestion;
use crate::script::code::{ReferenceIndex, Slot, Variable};
use crate::script::commands::{self, Command};
use crate::script::{Local, Reference};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Integer,
    Float,
    Reference,
    /// OBSE's strings and arrays.
    Obse,
}

impl Type {
    pub fn named(keyword: &str) -> Option<Self> {
        const KEYWORDS: [(&str, Type); 8] = [
            ("short", Type::Integer),
            ("int", Type::Integer),
            ("long", Type::Integer),
            ("float", Type::Float),
            ("ref", Type::Reference),
            ("reference", Type::Reference),
            ("string_var", Type::Obse),
            ("array_var", Type::Obse),
        ];
        KEYWORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(keyword)).map(|(_, kind)| *kind)
    }
}

pub struct Declared {
    pub local: Local,
    is_reference: bool,
}

/// The variables in order. A name declared twice keeps its first type.
pub fn declared<'s>(
    lines: impl Iterator<Item = Scanner<'s>>,
    indexes: &[(String, u16)],
) -> Vec<Declared> {
    let known: HashMap<String, u16> =
        indexes.iter().map(|(name, index)| (name.to_ascii_lowercase(), *index)).collect();
    let mut highest = known.values().copied().max().unwrap_or(0);
    let mut seen = std::collections::HashSet::new();
    let declaration = |mut line: Scanner| {
        let (kind, name) = (Type::named(line.word()?.text)?, line.word()?.text);
        let key = name.to_ascii_lowercase();
        seen.insert(key.clone()).then_some(())?;
        let index = known.get(&key).copied().or_else(|| {
            highest = highest.checked_add(1)?;
            Some(highest)
        })?;
        let slot = Slot { index, is_integer: kind == Type::Integer };
        let local = Local { name: name.to_owned(), slot };
        Some(Declared { local, is_reference: kind == Type::Reference })
    };
    lines.filter_map(declaration).collect()
}

/// What a word in an expression or at the start of a line stands for.
pub enum Meaning {
    Variable(Variable),
    Form(ReferenceIndex),
    Command(Option<ReferenceIndex>, &'static Command),
}

pub struct Symbols<'a> {
    forms: &'a dyn Forms,
    declared: Vec<Declared>,
    positions: HashMap<String, usize>,
    references: Vec<Reference>,
    /// The editor keys its list by name, so `player` and `playerRef` are two entries.
    listed: HashMap<String, ReferenceIndex>,
    /// Nobody reads the faults of a console line, and the search for a hint is slow.
    gives_hints: bool,
}

impl<'a> Symbols<'a> {
    pub fn new(lines: &[Scanner], options: &Options<'a>, gives_hints: bool) -> Self {
        let declared = declared(lines.iter().cloned(), options.indexes);
        let names = declared.iter().map(|declared| declared.local.name.to_ascii_lowercase());
        let positions = names.zip(0..).collect();
        let (references, listed) = Default::default();
        let mut symbols = Self {
            forms: options.forms,
            declared,
            positions,
            references,
            listed,
            gives_hints: false,
        };
        // The editor lists the `X` of every line that begins `X.Command` before any other reference.
        for mut line in lines.iter().cloned() {
            if let Some((owner, _)) = line.word().and_then(|word| word.split_member()) {
                // An unknown name is reported when its line is compiled.
                symbols.reference(&owner).ok();
            }
        }
        Self { gives_hints, ..symbols }
    }

    pub fn finish(self) -> (Vec<Local>, Vec<Reference>) {
        (self.declared.into_iter().map(|declared| declared.local).collect(), self.references)
    }

    fn local(&self, name: &str) -> Option<&Declared> {
        self.declared.get(*self.positions.get(&name.to_ascii_lowercase())?)
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.local(name).is_some()
    }

    pub fn form(&self, name: &str) -> Option<Form> {
        if name.eq_ignore_ascii_case("player") || name.eq_ignore_ascii_case("playerRef") {
            return Some(Form { id: FormId::PLAYER, kind: FormKind::Reference });
        }
        self.forms.form(name)
    }

    /// The place of a form or `ref` variable in the list, which it joins at first use.
    pub fn reference(&mut self, word: &Word) -> Result<ReferenceIndex> {
        let key = word.text.to_ascii_lowercase();
        if let Some(index) = self.listed.get(&key) {
            return Ok(*index);
        }
        let reference = match self.local(word.text) {
            Some(declared) if declared.is_reference => Reference::Local(declared.local.slot.index),
            Some(_) => return Err(word.fault(format!("`{}` is a number, not a `ref`", word.text))),
            None => Reference::Form(self.form(word.text).ok_or_else(|| self.unknown(word))?.id),
        };
        self.references.push(reference);
        let index = u16::try_from(self.references.len())
            .map_err(|_| word.diagnostic(Limit, "a script can refer to at most 65,535 things"))?;
        self.listed.insert(key, ReferenceIndex(index));
        Ok(ReferenceIndex(index))
    }

    pub fn meaning(&mut self, word: &Word) -> Result<Meaning> {
        if let Some((owner, member)) = word.split_member() {
            let index = self.reference(&owner)?;
            let slot = || self.forms.variable(owner.text, member.text);
            return if let Some(slot) = slot().filter(|_| !self.is_local(owner.text)) {
                Ok(Meaning::Variable(Variable::Remote(index, slot)))
            } else if let Some(command) = commands::by_name(member.text) {
                Ok(Meaning::Command(Some(index), command))
            } else {
                Err(member.fault(format!(
                    "`{}` is neither a command nor a variable of `{}`{}",
                    member.text,
                    owner.text,
                    self.hint(member.text, [])
                )))
            };
        }
        if let Some(declared) = self.local(word.text) {
            return Ok(Meaning::Variable(Variable::Local(declared.local.slot)));
        }
        match (self.form(word.text), commands::by_name(word.text)) {
            (Some(Form { kind: FormKind::Global, .. }), _) => {
                Ok(Meaning::Variable(Variable::Global(self.reference(word)?)))
            }
            (_, Some(command)) => Ok(Meaning::Command(None, command)),
            (_, None) => self.reference(word).map(Meaning::Form),
        }
    }

    pub fn variable(&mut self, word: &Word) -> Result<Variable> {
        match self.meaning(word)? {
            Meaning::Variable(variable) => Ok(variable),
            _ => Err(word.fault(format!("`{}` is not a variable", word.text))),
        }
    }

    fn hint<'n>(&self, name: &str, locals: impl IntoIterator<Item = &'n str>) -> String {
        let names = locals.into_iter().chain(commands::all().iter().map(|it| -> &str { it.name }));
        if self.gives_hints { suggestion(name, names, "") } else { String::new() }
    }

    fn unknown(&self, word: &Word) -> Diagnostic {
        let hint = if word.text.contains('-') {
            "; an argument is one word, so do the sum in a `set` first".to_owned()
        } else {
            let locals = self.declared.iter().map(|declared| declared.local.name.as_str());
            let hint = self.hint(word.text, locals);
            match self.forms.remedy_for_unknown() {
                Some(remedy) if hint.is_empty() => format!(". {remedy}"),
                Some(remedy) => format!("{hint} {remedy}"),
                None => hint,
            }
        };
        word.fault(format!("`{}` is not a variable, command or form{hint}", word.text))
    }
}
