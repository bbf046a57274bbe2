//! What the plugins in the game's Data folder say of a save's forms. Each plugin is read once, when
//! it is first asked.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use crate::base::FormId;
use crate::base::files::{self, Layers, shown};
use crate::base::text::printable;
use crate::plugin::{Header, Item, MagicItem, Reader, Record, Tag};
use crate::save::Save;

/// The lower-case name of the plugin that defines a form, and its object number.
type Key = (String, u32);
type Shelf<T> = OnceLock<Result<HashMap<Key, T>>>;

const NPCS: &[Tag] = &[*b"NPC_"];

#[derive(Default)]
struct Plugin {
    path: PathBuf,
    magic: Shelf<MagicItem>,
    things: Shelf<Item>,
    /// Only the player's.
    inventories: Shelf<Vec<(Key, i32)>>,
}

pub struct PluginIndex {
    /// By lower-case file name. A name in a save is only ever looked up here, never opened.
    plugins: HashMap<String, Plugin>,
    /// Whether the user named the folder, and so wants to hear of all that it lacks.
    pub is_named: bool,
}

impl PluginIndex {
    pub fn open(data: &Path) -> Result<Self> {
        files::list(data)?;
        let library = Self::of(&Layers(vec![data.to_owned()]))?;
        let remedy = "give --data the game's Data folder";
        ensure!(!library.plugins.is_empty(), "{} holds no plugins; {remedy}", shown(data));
        Ok(Self { is_named: true, ..library })
    }

    pub fn of(folders: &Layers) -> Result<Self> {
        let mut plugins = folders.by_name()?;
        plugins.retain(|name, _| name.ends_with(".esp") || name.ends_with(".esm"));
        let entry = |(name, path)| (name, Plugin { path, ..Plugin::default() });
        Ok(Self { plugins: plugins.into_iter().map(entry).collect(), is_named: false })
    }

    pub fn item(&self, save: &Save, id: FormId) -> Result<Option<&MagicItem>, String> {
        let decode = |record: Record, _: &KeyOf| Ok(MagicItem::from_fields(&record.fields)?);
        // Whatever a missing plugin gives an ability, none of it goes into a modifier.
        let is_settled = |item: &MagicItem| item.is_ability;
        self.last_word(save, id, is_settled, |it| {
            it.magic.get_or_init(|| read(&it.path, &MagicItem::TAGS, None, decode))
        })
    }

    pub fn thing(&self, save: &Save, id: FormId) -> Result<Option<&Item>, String> {
        let decode = |it: Record, _: &KeyOf| Ok(Item::from_fields(it.tag, it.flags, &it.fields));
        self.last_word(
            save,
            id,
            |_| false,
            |it| it.things.get_or_init(|| read(&it.path, &Item::TAGS, None, decode)),
        )
    }

    /// What the player has in a new game, with the count of each.
    pub fn starting_items(&self, save: &Save) -> Result<Vec<(FormId, i32)>, String> {
        let decode = |record: Record, key: &KeyOf| {
            let entries = record.all(b"CNTO").map(|field| field.cursor());
            entries.map(|mut it| Ok((key(FormId(it.u32()?)), it.i32()?))).collect()
        };
        let player = FormId::PLAYER_BASE;
        let listed = self.last_word(
            save,
            player,
            |_| false,
            |it| it.inventories.get_or_init(|| read(&it.path, NPCS, Some(player.object()), decode)),
        )?;
        let in_save = |((owner, object), count): &(Key, i32)| {
            let index = save.plugins.iter().position(|it| it.to_lowercase() == *owner)?;
            Some((FormId::new(index.try_into().ok()?, *object), *count))
        };
        Ok(listed.into_iter().flatten().filter_map(in_save).collect())
    }

    /// The form as the game would load it: from the last of the save's plugins that has it. One
    /// that is missing might have had the last word, unless the form `is_settled`.
    fn last_word<'l, T>(
        &'l self,
        save: &Save,
        id: FormId,
        is_settled: impl Fn(&T) -> bool,
        shelf: impl Fn(&'l Plugin) -> &'l Result<HashMap<Key, T>>,
    ) -> Result<Option<&'l T>, String> {
        let Some(owner) = save.plugin_of(id).map(str::to_lowercase) else { return Ok(None) };
        let key = (owner, id.object());
        let mut lacking = None;
        for name in save.plugins.iter().skip(id.plugin().into()).rev() {
            let Some(plugin) = self.plugins.get(&name.to_lowercase()) else {
                lacking.get_or_insert_with(|| {
                    format!("the Data folder lacks {}, which the save uses", printable(name))
                });
                continue;
            };
            if let Some(form) =
                shelf(plugin).as_ref().map_err(|error| format!("{error:#}"))?.get(&key)
            {
                return lacking.filter(|_| !is_settled(form)).map_or(Ok(Some(form)), Err);
            }
        }
        lacking.map_or(Ok(None), Err)
    }
}

type KeyOf<'a> = dyn Fn(FormId) -> Key + 'a;

fn read<T>(
    path: &Path,
    tags: &'static [Tag],
    only_object: Option<u32>,
    decode: impl Fn(Record, &KeyOf) -> Result<T>,
) -> Result<HashMap<Key, T>> {
    let all = || {
        let (Header { masters, .. }, reader) = Reader::open(files::open(path)?)?;
        let key = |id: FormId| {
            let master = masters.get(usize::from(id.plugin()));
            (
                master.map_or_else(|| files::lower_case_name(path), |it| it.to_lowercase()),
                id.object(),
            )
        };
        let (mut reader, mut forms) = (reader.only(tags), HashMap::new());
        while let Some(head) = reader.advance()? {
            if only_object.is_none_or(|it| it == head.id.object()) {
                forms.insert(key(head.id), decode(reader.record()?, &key)?);
            }
        }
        anyhow::Ok(forms)
    };
    all().with_context(|| format!("cannot read {}", shown(path)))
}
