//! The statements, expressions and arguments of a script's bytecode, as Rust values.
//!
//! `encode` turns these into bytes, and `decode` reads them back.

/// A position in a script's list of references. The first is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReferenceIndex(pub u16);

/// Where a script keeps a variable. `ref` variables count as floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub index: u16,
    pub is_integer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Local(Slot),
    Global(ReferenceIndex),
    /// A variable in the script of a quest or placed reference, as in `MyQuest.gain`.
    Remote(ReferenceIndex, Slot),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Integer(i32),
    Float(f64),
    Variable(Variable),
    Text(String),
    /// An actor value, animation group, sex, crime type or form type.
    Code(u16),
    /// The letter `X`, `Y` or `Z`.
    Axis(u8),
    Form(ReferenceIndex),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arguments {
    /// The command has no parameters, so not even a count is stored, as it is for an empty list.
    None,
    List(Vec<Argument>),
    Message {
        text: String,
        variables: Vec<Variable>,
        seconds: u32,
    },
    MessageBox {
        text: String,
        variables: Vec<Variable>,
        buttons: Vec<String>,
    },
    /// Bytes that we cannot decode: OBSE's own expressions, or a third party's arguments.
    Opaque(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// The reference before the dot, as `player` in `player.Kill`.
    pub on: Option<ReferenceIndex>,
    pub opcode: u16,
    pub arguments: Arguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Negate,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    LessOrEqual,
    GreaterOrEqual,
    Less,
    Greater,
    Equal,
    NotEqual,
    Or,
    And,
}

/// The precedence of an operator. A later variant binds more tightly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    And,
    /// In this language, `||` binds more tightly than `&&`.
    Or,
    Comparison,
    Sum,
    Product,
    Sign,
}

impl Operator {
    /// `<=` and `>=` come before `<` and `>`, so that a search finds the longer symbol first.
    const ALL: [Self; 14] = [
        Self::Negate,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
        Self::Add,
        Self::Subtract,
        Self::LessOrEqual,
        Self::GreaterOrEqual,
        Self::Less,
        Self::Greater,
        Self::Equal,
        Self::NotEqual,
        Self::Or,
        Self::And,
    ];

    /// Returns the operator as bytecode spells it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "~",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::LessOrEqual => "<=",
            Self::GreaterOrEqual => ">=",
            Self::Less => "<",
            Self::Greater => ">",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Or => "||",
            Self::And => "&&",
        }
    }

    pub(super) fn precedence(self) -> Precedence {
        match self {
            Self::Negate => Precedence::Sign,
            Self::Multiply | Self::Divide | Self::Remainder => Precedence::Product,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::LessOrEqual
            | Self::GreaterOrEqual
            | Self::Less
            | Self::Greater
            | Self::Equal
            | Self::NotEqual => Precedence::Comparison,
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
        }
    }

    /// Whether the result is always 0 or 1.
    pub fn gives_truth_value(self) -> bool {
        matches!(self.precedence(), Precedence::Comparison | Precedence::Or | Precedence::And)
    }

    /// Returns the operator with which `text` begins.
    pub fn at_start_of(text: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|operator| text.starts_with(operator.symbol().as_bytes()))
    }
}

/// An operand or an operator. An expression is a list of these in postfix order.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A number exactly as it was typed, because the game treats `1` and `1.0` differently.
    Literal(String),
    Variable(Variable),
    Form(ReferenceIndex),
    Call(Call),
    Operator(Operator),
}

/// One line of a script. In a branch, `skip` is the number of statements to jump over when the
/// branch does not run.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    ScriptName,
    /// `length` is the size in bytes of the rest of the block, including its `end`.
    Begin {
        block: u16,
        length: u32,
        arguments: Arguments,
    },
    End,
    Set {
        target: Variable,
        value: Vec<Token>,
    },
    If {
        skip: u16,
        condition: Vec<Token>,
    },
    ElseIf {
        skip: u16,
        condition: Vec<Token>,
    },
    Else {
        skip: u16,
    },
    EndIf,
    Return,
    Call(Call),
}

/// The opcodes of statements. The opcodes of commands are in `commands.tsv`.
pub(super) mod opcode {
    pub const BEGIN: u16 = 0x10;
    pub const END: u16 = 0x11;
    pub const SET: u16 = 0x15;
    pub const IF: u16 = 0x16;
    pub const ELSE: u16 = 0x17;
    pub const ELSE_IF: u16 = 0x18;
    pub const END_IF: u16 = 0x19;
    /// This comes before a command that is called on a reference.
    pub const ON_REFERENCE: u16 = 0x1C;
    pub const SCRIPT_NAME: u16 = 0x1D;
    pub const RETURN: u16 = 0x1E;
    pub const FIRST_COMMAND: u16 = 0x1000;
}
