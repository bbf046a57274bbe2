//! Tells the compiler which records the scripts may refer to, and each quest's variables.

use super::declared::VanillaForm;
use super::templates::Templates;
use crate::base::FormId;
use crate::plugin::{Entry, Tag, vanilla};
use crate::script::code::Slot;
use crate::script::{Form, FormKind, Forms, Local};

pub struct KnownForms(Vec<KnownForm>);

struct KnownForm {
    editor_id: String,
    form: Form,
    /// This is empty for all but quests.
    variables: Vec<Local>,
}

impl KnownForms {
    /// Lists the game's globals, the plugin's own `entries`, and the records of Oblivion.esm that
    /// features declare. `variables_of` takes a quest's editor ID and returns its variables.
    pub fn new(
        entries: &[Entry],
        templates: &Templates,
        variables_of: impl Fn(&str) -> Vec<Local>,
    ) -> Self {
        let mut forms = Vec::new();
        for (name, id) in vanilla::GLOBALS {
            forms.push((name.to_owned(), Form { id, kind: FormKind::Global }));
        }
        for record in entries.iter().flat_map(Entry::records) {
            // Game settings (GMST) are left out, because a script refers to one by a string.
            if &record.tag != b"GMST" {
                forms
                    .push((record.editor_id(), Form { id: record.id, kind: kind_of(&record.tag) }));
            }
        }
        forms.extend(templates.vanilla_forms());

        let mut known = Vec::new();
        for (editor_id, form) in forms {
            let variables = variables_of(&editor_id);
            known.push(KnownForm { editor_id, form, variables });
        }
        Self(known)
    }

    fn find(&self, editor_id: &str) -> Option<&KnownForm> {
        self.0.iter().find(|known| known.editor_id.eq_ignore_ascii_case(editor_id))
    }
}

impl Forms for KnownForms {
    fn form(&self, editor_id: &str) -> Option<Form> {
        Some(self.find(editor_id)?.form)
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        let variables = &self.find(owner)?.variables;
        let variable = variables.iter().find(|local| local.name.eq_ignore_ascii_case(name))?;
        Some(variable.slot)
    }

    fn remedy_for_unknown(&self) -> Option<&'static str> {
        Some("To name a record of Oblivion.esm, declare it under `[[vanilla]]` in feature.toml")
    }
}

impl Templates {
    /// Returns the records of Oblivion.esm that the features declare, by their editor IDs.
    pub fn vanilla_forms(&self) -> Vec<(String, Form)> {
        let mut forms = Vec::new();
        for feature in &self.features {
            for VanillaForm { tag, id, form } in &feature.vanilla {
                let form = Form { id: FormId::new(0, form.0), kind: kind_of(&tag.0) };
                forms.push((id.0.clone(), form));
            }
        }
        forms
    }
}

fn kind_of(tag: &Tag) -> FormKind {
    match tag {
        b"GLOB" => FormKind::Global,
        b"QUST" => FormKind::Quest,
        b"SOUN" => FormKind::Sound,
        b"SPEL" => FormKind::Spell,
        b"REFR" | b"ACHR" | b"ACRE" => FormKind::Reference,
        _ => FormKind::Other,
    }
}
