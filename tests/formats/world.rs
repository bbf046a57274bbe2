//! Compiles the tests' scripts, and gives them a few made-up forms to name.

use rf_gen::internals::base::FormId;
use rf_gen::internals::script::code::Slot;
use rf_gen::internals::script::{
    self, Diagnostic, Form, FormKind, Forms, Options, Script, ScriptKind, Strictness,
};

struct MadeUpForms;

impl Forms for MadeUpForms {
    fn form(&self, name: &str) -> Option<Form> {
        let (id, kind) = match name.to_lowercase().as_str() {
            "gamehour" => (0x38, FormKind::Global),
            "myquest" => (0x0100_0801, FormKind::Quest),
            "bell" => (0x0100_0802, FormKind::Sound),
            "1guard" => (0x0100_0803, FormKind::Reference),
            _ => return None,
        };
        Some(Form { id: FormId(id), kind })
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        match (owner, name) {
            ("MyQuest", "gain") => Some(Slot { index: 4, is_integer: false }),
            _ => None,
        }
    }
}

pub fn options(kind: ScriptKind, strictness: Strictness) -> Options<'static> {
    Options { kind, strictness, forms: &MadeUpForms, indexes: &[] }
}

pub fn compile(
    source: &str,
    kind: ScriptKind,
    strictness: Strictness,
) -> Result<Script, Vec<Diagnostic>> {
    script::compile(source, &options(kind, strictness)).map(|(script, _)| script)
}

/// Puts a script around `body`, with the variables `n`, `x` and `who`. The body starts in line 6.
pub fn around(body: &str) -> String {
    format!("scn Demo\nshort n\nfloat x\nref who\nbegin GameMode\n{body}\nend\n")
}
