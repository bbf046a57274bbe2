//! The table of script commands, with their opcodes and parameters, from `commands.tsv`.
//!
//! It holds the game's own commands, and those that the script extender xOBSE 22.13 adds.

use std::collections::HashMap;
use std::sync::LazyLock;

/// The oldest OBSE that the mod runs on.
pub const OBSE_VERSION: u8 = 20;

/// How a command's arguments are laid out in bytecode. The table calls this column `parser`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentLayout {
    /// The command has no parameters.
    None,
    /// There is one argument for each parameter, in the same order.
    List,
    Message,
    MessageBox,
    /// The arguments are in OBSE's own expression language.
    Obse,
}

#[derive(Debug)]
pub struct Command {
    pub opcode: u16,
    pub name: &'static str,
    /// The command's short name, which is empty if it has none.
    alias: &'static str,
    /// Whether the command acts on a reference: the one before the dot, as in `player.Kill`, or
    /// else the one that the script runs on.
    pub needs_reference: bool,
    pub layout: ArgumentLayout,
    /// The types of the parameters, with spaces between. A `?` marks one that may be left out.
    pub signature: &'static str,
    /// The first OBSE release that has the command. It is 0 for the game's own commands.
    pub obse_version: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub type_name: &'static str,
    pub is_optional: bool,
}

/// How an argument is encoded.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Integer,
    Float,
    Text,
    Axis,
    /// The argument is stored as its position in this list. If the list is empty, the script
    /// gives the number itself.
    Code(&'static [&'static str]),
    /// Only the conditions of dialogue can pass such an argument.
    VariableName,
    Form,
}

impl Command {
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name, self.alias].into_iter().filter(|name| !name.is_empty())
    }

    pub fn parameters(&self) -> impl Iterator<Item = Parameter> {
        self.signature.split_ascii_whitespace().map(|word| Parameter {
            type_name: word.trim_end_matches('?'),
            is_optional: word.ends_with('?'),
        })
    }
}

impl Parameter {
    pub fn encoding(self) -> Encoding {
        match self.type_name {
            "Integer" | "QuestStage" => Encoding::Integer,
            "Float" => Encoding::Float,
            "String" => Encoding::Text,
            "Axis" => Encoding::Axis,
            "ActorValue" => Encoding::Code(&crate::base::ActorValue::NAMES),
            "AnimationGroup" => Encoding::Code(&ANIMATION_GROUPS),
            "Sex" => Encoding::Code(&["Male", "Female"]),
            "CrimeType" | "FormType" => Encoding::Code(&[]),
            "VariableName" => Encoding::VariableName,
            _ => Encoding::Form,
        }
    }
}

#[rustfmt::skip]
const ANIMATION_GROUPS: [&str; 43] = [
    "Idle", "DynamicIdle", "SpecialIdle", "Forward", "Backward", "Left", "Right", "FastForward",
    "FastBackward", "FastLeft", "FastRight", "DodgeForward", "DodgeBack", "DodgeLeft",
    "DodgeRight", "TurnLeft", "TurnRight", "Equip", "Unequip", "AttackBow", "AttackLeft",
    "AttackRight", "AttackPower", "AttackForwardPower", "AttackBackPower", "AttackLeftPower",
    "AttackRightPower", "BlockIdle", "BlockHit", "BlockAttack", "Recoil", "Stagger", "Death",
    "TorchIdle", "CastSelf", "CastTouch", "CastTarget", "CastSelfAlt", "CastTouchAlt",
    "CastTargetAlt", "JumpStart", "JumpLoop", "JumpLand",
];

pub fn animation_group(code: u16) -> Option<&'static str> {
    ANIMATION_GROUPS.get(usize::from(code)).copied()
}

/// The commands are sorted by opcode.
static COMMANDS: LazyLock<Vec<Command>> =
    LazyLock::new(|| parse_table(include_str!("commands.tsv")));

static BY_NAME: LazyLock<HashMap<String, &Command>> = LazyLock::new(|| {
    let mut by_name = HashMap::with_capacity(COMMANDS.len());
    for command in COMMANDS.iter() {
        for name in command.names() {
            // Where two commands have the same name, the game's editor uses the lower opcode.
            by_name.entry(name.to_lowercase()).or_insert(command);
        }
    }
    by_name
});

/// Parses a table with tabs between its cells, and headings in its first line.
pub(super) fn parse_table(table: &'static str) -> Vec<Command> {
    table.lines().skip(1).filter_map(parse_row).collect()
}

fn parse_row(line: &'static str) -> Option<Command> {
    let mut cells = line.split('\t');
    Some(Command {
        opcode: u16::from_str_radix(cells.next()?, 16).ok()?,
        name: cells.next()?,
        alias: cells.next()?,
        needs_reference: cells.next()? == "1",
        layout: match cells.next()? {
            "none" => ArgumentLayout::None,
            "default" => ArgumentLayout::List,
            "message" => ArgumentLayout::Message,
            "messagebox" => ArgumentLayout::MessageBox,
            "obse" => ArgumentLayout::Obse,
            _ => return None,
        },
        signature: cells.next()?,
        obse_version: cells.next()?.parse().ok()?,
    })
}

pub fn all() -> &'static [Command] {
    &COMMANDS
}

pub fn by_name(name: &str) -> Option<&'static Command> {
    BY_NAME.get(&name.to_ascii_lowercase()).copied()
}

pub fn by_opcode(opcode: u16) -> Option<&'static Command> {
    let position = COMMANDS.binary_search_by_key(&opcode, |command| command.opcode).ok()?;
    COMMANDS.get(position)
}
