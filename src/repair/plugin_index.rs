//! Looks up a save's spells and items in the plugins of the game's Data folder.
//!
//! Each kind of record is read from a plugin once, when it is first needed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};

use crate::base::files::{self, Layers, shown};
use crate::base::text::printable;
use crate::base::{Failure, Flag, FormId};
use crate::plugin::{Item, MagicItem, Reader, Record, Tag};
use crate::save::Save;

pub struct PluginIndex {
    /// The plugins by their file names in lower case. A name from a save is only ever looked up
    /// here, and never opened as a path.
    plugins: HashMap<String, IndexedPlugin>,
    /// Whether the user gave the Data folder explicitly. If so, a repair also reports what it could
    /// not look up there.
    pub is_given_by_user: bool,
}

#[derive(Default)]
struct IndexedPlugin {
    path: PathBuf,
    magic_items: OnceLock<Forms<MagicItem>>,
    inventory_items: OnceLock<Forms<Item>>,
    /// This holds the player's record alone, if the plugin has it.
    starting_items: OnceLock<Forms<Vec<ItemStack<FormKey>>>>,
}

/// The forms of one kind that a plugin defines or overrides, or why they cannot be read.
type Forms<T> = Result<HashMap<FormKey, T>, Failure>;

/// Identifies a form (a record) in the same way in every plugin and save. A FormID cannot, because
/// its top byte depends on each file's list of plugins.
#[derive(PartialEq, Eq, Hash)]
struct FormKey {
    /// The name, in lower case, of the plugin that first defines the form.
    owner: String,
    object: u32,
}

/// A number of items of one kind.
pub struct ItemStack<Id> {
    pub item: Id,
    pub count: i32,
}

impl PluginIndex {
    /// Lists the plugins in a folder that the user gave, and fails if there are none.
    pub fn open(data: &Path) -> Result<Self> {
        // This fails for a folder that is missing, which `Layers` would treat as empty.
        files::list(data)?;
        let index = Self::of(&Layers(vec![data.to_owned()]))?;
        if index.plugins.is_empty() {
            bail!(Failure::new(format!("{} holds no plugins", shown(data)), Flag::DataFolder));
        }
        Ok(Self { is_given_by_user: true, ..index })
    }

    pub fn of(folders: &Layers) -> Result<Self> {
        let mut plugins = HashMap::new();
        for (name, path) in folders.by_name()? {
            if name.ends_with(".esp") || name.ends_with(".esm") {
                plugins.insert(name, IndexedPlugin { path, ..IndexedPlugin::default() });
            }
        }
        Ok(Self { plugins, is_given_by_user: false })
    }

    /// Finds the spell, enchantment, potion or ingredient that has `id` in `save`.
    pub fn magic_item(&self, save: &Save, id: FormId) -> Result<Option<&MagicItem>, Failure> {
        // An ability changes no modifier, so it does not matter if a missing plugin overrides its
        // effects.
        let can_ignore_override = |item: &MagicItem| item.is_ability;
        self.winning_record(save, id, IndexedPlugin::magic_items, can_ignore_override)
    }

    /// Finds the inventory item that has `id` in `save`.
    pub fn inventory_item(&self, save: &Save, id: FormId) -> Result<Option<&Item>, Failure> {
        self.winning_record(save, id, IndexedPlugin::inventory_items, never_ignore)
    }

    /// Returns what the player carries in a new game.
    pub fn starting_items(&self, save: &Save) -> Result<Vec<ItemStack<FormId>>, Failure> {
        let player = FormId::PLAYER_BASE;
        let found =
            self.winning_record(save, player, IndexedPlugin::starting_items, never_ignore)?;
        let Some(listed) = found else { return Ok(Vec::new()) };
        let mut stacks = Vec::new();
        for stack in listed {
            if let Some(item) = stack.item.id_in(save) {
                stacks.push(ItemStack { item, count: stack.count });
            }
        }
        Ok(stacks)
    }

    /// Returns the form as the game would load it: from the last of the save's plugins that has it.
    ///
    /// Fails if a later plugin is missing, since it may override the record, unless
    /// `can_ignore_override` returns true for the record that was found.
    fn winning_record<T>(
        &self,
        save: &Save,
        id: FormId,
        forms_of: fn(&IndexedPlugin) -> &Forms<T>,
        can_ignore_override: fn(&T) -> bool,
    ) -> Result<Option<&T>, Failure> {
        let Some(owner) = save.plugin_of(id) else { return Ok(None) };
        let key = FormKey { owner: owner.to_lowercase(), object: id.object() };
        let mut missing_plugin = None;
        let mut winner = None;
        for name in save.plugins.iter().skip(id.plugin().into()).rev() {
            let Some(plugin) = self.plugins.get(&name.to_lowercase()) else {
                missing_plugin.get_or_insert(name);
                continue;
            };
            let forms = forms_of(plugin).as_ref().map_err(Failure::clone)?;
            winner = forms.get(&key);
            if winner.is_some() {
                break;
            }
        }
        if let Some(name) = missing_plugin
            && !winner.is_some_and(can_ignore_override)
        {
            let message = format!("the Data folder lacks {}, which the save uses", printable(name));
            return Err(Failure::without_remedy(message));
        }
        Ok(winner)
    }
}

fn never_ignore<T>(_: &T) -> bool {
    false
}

impl FormKey {
    /// Returns `None` if the save does not use the form's plugin.
    fn id_in(&self, save: &Save) -> Option<FormId> {
        let index = save.plugins.iter().position(|name| name.to_lowercase() == self.owner)?;
        Some(FormId::new(index.try_into().ok()?, self.object))
    }
}

impl IndexedPlugin {
    fn magic_items(&self) -> &Forms<MagicItem> {
        let query = Query {
            tags: &MagicItem::TAGS,
            only_object: None,
            decode: |record, _| Ok(MagicItem::from_fields(&record.fields)?),
        };
        self.magic_items.get_or_init(|| query.run(&self.path))
    }

    fn inventory_items(&self) -> &Forms<Item> {
        let query = Query {
            tags: &Item::TAGS,
            only_object: None,
            decode: |record, _| Ok(Item::from_fields(record.tag, record.flags, &record.fields)),
        };
        self.inventory_items.get_or_init(|| query.run(&self.path))
    }

    fn starting_items(&self) -> &Forms<Vec<ItemStack<FormKey>>> {
        const NPCS: &[Tag] = &[*b"NPC_"];
        let only_object = Some(FormId::PLAYER_BASE.object());
        let query = Query { tags: NPCS, only_object, decode: decode_inventory };
        self.starting_items.get_or_init(|| query.run(&self.path))
    }
}

fn decode_inventory(npc: Record, owners: &Owners) -> Result<Vec<ItemStack<FormKey>>> {
    let mut stacks = Vec::new();
    for field in npc.all(b"CNTO") {
        let mut cursor = field.cursor();
        let item = owners.key_of(FormId(cursor.u32()?));
        let count = cursor.i32()?;
        stacks.push(ItemStack { item, count });
    }
    Ok(stacks)
}

/// Says which records to read from a plugin, and what to keep of each.
struct Query<T> {
    tags: &'static [Tag],
    only_object: Option<u32>,
    decode: fn(Record, &Owners) -> Result<T>,
}

impl<T> Query<T> {
    fn run(&self, plugin: &Path) -> Forms<T> {
        let forms = self.read(plugin).with_context(|| format!("cannot read {}", shown(plugin)));
        forms.map_err(|error| Failure::of(&error))
    }

    fn read(&self, plugin: &Path) -> Result<HashMap<FormKey, T>> {
        let (header, reader) = Reader::open(files::open(plugin)?)?;
        let owners = Owners { masters: header.masters, own_name: files::lower_case_name(plugin) };
        let mut reader = reader.only(self.tags);
        let mut forms = HashMap::new();
        while let Some(head) = reader.advance()? {
            if self.only_object.is_none_or(|object| object == head.id.object()) {
                let form = (self.decode)(reader.record()?, &owners)?;
                forms.insert(owners.key_of(head.id), form);
            }
        }
        Ok(forms)
    }
}

/// The plugins that the FormIDs within one plugin can refer to.
struct Owners {
    masters: Vec<String>,
    own_name: String,
}

impl Owners {
    /// The top byte of `id` indexes the masters. Any higher number means the plugin itself.
    fn key_of(&self, id: FormId) -> FormKey {
        let owner = self.masters.get(usize::from(id.plugin())).unwrap_or(&self.own_name);
        FormKey { owner: owner.to_lowercase(), object: id.object() }
    }
}
