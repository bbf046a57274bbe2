//! Reads a published plugin's scripts, and the records that those scripts can name.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::Path;

use rf_gen::internals::base::FormId;
use rf_gen::internals::plugin::{Reader, vanilla};
use rf_gen::internals::script::{Form, FormKind, Script};

#[derive(Default)]
pub struct Contents {
    pub scripts: BTreeMap<FormId, Script>,
    forms: HashMap<String, Form>,
    /// This leads from a placed reference to its base, and from a base or quest to its script.
    links: HashMap<FormId, FormId>,
}

impl Contents {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let (_, mut reader) = Reader::open(File::open(path)?)?;
        let mut contents = Self::default();
        for (name, id) in vanilla::GLOBALS {
            contents.forms.insert(name.to_lowercase(), Form { id, kind: FormKind::Global });
        }
        while let Some(head) = reader.advance()? {
            let record = reader.record()?;
            let kind = if &head.tag == b"GLOB" { FormKind::Global } else { FormKind::Other };
            contents.forms.insert(record.editor_id().to_lowercase(), Form { id: head.id, kind });
            let is_placed = [b"REFR", b"ACHR", b"ACRE"].contains(&&head.tag);
            if let Some(link) = record.field(if is_placed { b"NAME" } else { b"SCRI" }) {
                contents.links.insert(head.id, FormId(link.cursor().u32()?));
            }
            if &head.tag == b"SCPT" {
                contents.scripts.insert(head.id, reader.parse()?);
            }
        }
        Ok(contents)
    }

    pub fn form(&self, name: &str) -> Option<Form> {
        self.forms.get(&name.to_lowercase()).copied()
    }

    /// Returns `None` if the script, or a record on the way to it, is in a master file.
    pub fn script_of(&self, owner: &str) -> Option<&Script> {
        let path =
            std::iter::successors(Some(self.form(owner)?.id), |id| self.links.get(id).copied());
        path.take(3).find_map(|id| self.scripts.get(&id))
    }
}
