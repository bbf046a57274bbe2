//! The commands of the game and of xOBSE 22.13, from `commands.tsv`.

use std::collections::HashMap;
use std::sync::LazyLock;

/// The oldest OBSE that the mod runs on.
pub const OBSE_VERSION: u8 = 20;

/// How a command's arguments are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parser {
    None,
    Default,
    Message,
    MessageBox,
    /// OBSE's own expression language.
    Obse,
}

#[derive(Debug)]
pub struct Command {
    pub opcode: u16,
    pub name: &'static str,
    alias: &'static str,
    /// Whether it acts on a reference, named or implied.
    pub needs_reference: bool,
    pub parser: Parser,
    /// Type names with spaces between. A `?` marks a parameter that may be left out.
    pub signature: &'static str,
    /// The first OBSE release that has it; 0 for the game's own.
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
    /// A position in this list of names; a plain number if the list is empty.
    Code(&'static [&'static str]),
    /// Only dialogue conditions can pass it.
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

/// In order of opcode.
static COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| rows(include_str!("commands.tsv")));

static BY_NAME: LazyLock<HashMap<String, &Command>> = LazyLock::new(|| {
    // Backwards, so that where a name occurs twice the lowest opcode wins, as in the editor.
    let named = COMMANDS.iter().rev().flat_map(|it| it.names().map(move |name| (name, it)));
    named.map(|(name, it)| (name.to_lowercase(), it)).collect()
});

pub(super) fn rows(table: &'static str) -> Vec<Command> {
    table.lines().skip(1).filter_map(row).collect()
}

fn row(line: &'static str) -> Option<Command> {
    let mut cells = line.split('\t');
    Some(Command {
        opcode: u16::from_str_radix(cells.next()?, 16).ok()?,
        name: cells.next()?,
        alias: cells.next()?,
        needs_reference: cells.next()? == "1",
        parser: match cells.next()? {
            "none" => Parser::None,
            "default" => Parser::Default,
            "message" => Parser::Message,
            "messagebox" => Parser::MessageBox,
            "obse" => Parser::Obse,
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
    COMMANDS.get(COMMANDS.binary_search_by_key(&opcode, |command| command.opcode).ok()?)
}
