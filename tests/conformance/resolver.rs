//! Compiles a published script although the master files that it refers to are absent.
//!
//! A first compilation gives every unknown name a placeholder. The real record then answers two
//! questions about each name, once for all its uses: is it a global, and which variable is it.
//! Everything else, the order of the list of references included, comes from the compiler.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use rf_gen::internals::base::FormId;
use rf_gen::internals::script::code::{Argument, Arguments, Slot, Statement, Token, Variable};
use rf_gen::internals::script::{
    Diagnostic, Form, FormKind, Forms, Options, Reference, Script, Strictness, commands, compile,
    decode,
};

use crate::contents::Contents;

// Placeholders for FormIDs and for the indexes of variables are numbered from these.
const FORM_PLACEHOLDERS: u32 = 0xFE00_0000;
const SLOT_PLACEHOLDERS: u16 = 0x8000;

/// This stands for a variable that its own script no longer declares. Its uses will differ from
/// the real bytecode, but the rest of the script can still be compared.
pub const REMOVED: Slot = Slot { index: 0, is_integer: true };

struct Resolver<'a> {
    contents: &'a Contents,
    absent_names: RefCell<Vec<String>>,
    /// This is `None` during the first compilation, which takes every absent form for a global.
    globals: Option<HashSet<FormId>>,
    slots: HashMap<u16, Slot>,
}

impl Resolver<'_> {
    /// Returns the same number for the same name, and a new one for each new name.
    fn number(&self, name: &str) -> u16 {
        let mut names = self.absent_names.borrow_mut();
        let name = name.to_lowercase();
        if let Some(position) = names.iter().position(|known| *known == name) {
            return position as u16;
        }
        names.push(name);
        (names.len() - 1) as u16
    }

    fn compile(&self, real: &Script) -> Result<Script, Vec<Diagnostic>> {
        let indexes: Vec<(String, u16)> =
            real.locals.iter().map(|local| (local.name.clone(), local.slot.index)).collect();
        let strictness = Strictness::Editor;
        let options = Options { kind: real.kind, strictness, forms: self, indexes: &indexes };
        let (script, _warnings) = compile(&real.source, &options)?;
        Ok(script)
    }
}

impl Forms for Resolver<'_> {
    fn form(&self, name: &str) -> Option<Form> {
        if let Some(form) = self.contents.form(name) {
            return Some(form);
        }
        let id = FormId(FORM_PLACEHOLDERS + u32::from(self.number(name)));
        let is_global = commands::by_name(name).is_none()
            && self.globals.as_ref().is_none_or(|globals| globals.contains(&id));
        Some(Form { id, kind: if is_global { FormKind::Global } else { FormKind::Other } })
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        let script = self.contents.script_of(owner);
        if let Some(local) = script.and_then(|script| script.local(name)) {
            return Some(local.slot);
        }
        if commands::by_name(name).is_some() {
            return None;
        }
        if script.is_some() {
            return Some(REMOVED);
        }
        let index = SLOT_PLACEHOLDERS | self.number(&format!("{owner}.{name}"));
        Some(self.slots.get(&index).copied().unwrap_or(Slot { index, is_integer: false }))
    }
}

pub fn recompile(real: &Script, contents: &Contents) -> Result<Script, Vec<Diagnostic>> {
    let mut resolver = Resolver {
        contents,
        absent_names: RefCell::default(),
        globals: None,
        slots: HashMap::new(),
    };
    let draft = resolver.compile(real)?;

    let mut globals = HashSet::new();
    for variable in variables(real) {
        if let Variable::Global(index) = variable
            && let Some(Reference::Form(id)) = draft.reference(index)
        {
            globals.insert(id);
        }
    }
    resolver.globals = Some(globals);
    for (ours, theirs) in remote_slots(&draft).into_iter().zip(remote_slots(real)) {
        resolver.slots.entry(ours.index).or_insert(theirs);
    }
    resolver.compile(real)
}

/// Returns no statements at all for bytecode that cannot be decoded.
pub fn statements(script: &Script) -> Vec<Statement> {
    let decoded = decode(&script.bytecode).unwrap_or_default();
    decoded.into_iter().map(|(_offset, statement)| statement).collect()
}

/// Returns the slot in each use of another script's variable, in order.
fn remote_slots(script: &Script) -> Vec<Slot> {
    let mut slots = Vec::new();
    for variable in variables(script) {
        if let Variable::Remote(_, slot) = variable {
            slots.push(slot);
        }
    }
    slots
}

/// Returns every use of a variable, in order.
fn variables(script: &Script) -> Vec<Variable> {
    let mut found = Vec::new();
    for statement in statements(script) {
        match statement {
            Statement::Set { target, value } => {
                found.push(target);
                find_in_expression(&value, &mut found);
            }
            Statement::If { condition, .. } | Statement::ElseIf { condition, .. } => {
                find_in_expression(&condition, &mut found);
            }
            Statement::Call(call) => find_in_arguments(&call.arguments, &mut found),
            _ => {}
        }
    }
    found
}

fn find_in_expression(tokens: &[Token], found: &mut Vec<Variable>) {
    for token in tokens {
        match token {
            Token::Variable(variable) => found.push(*variable),
            Token::Call(call) => find_in_arguments(&call.arguments, found),
            _ => {}
        }
    }
}

fn find_in_arguments(arguments: &Arguments, found: &mut Vec<Variable>) {
    match arguments {
        Arguments::List(list) => {
            for argument in list {
                if let Argument::Variable(variable) = argument {
                    found.push(*variable);
                }
            }
        }
        Arguments::Message { variables, .. } | Arguments::MessageBox { variables, .. } => {
            found.extend(variables);
        }
        Arguments::None | Arguments::Opaque(_) => {}
    }
}
