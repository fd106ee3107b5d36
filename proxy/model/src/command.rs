//! Commands, as clients see them.

/// A command as the client is told of it.
#[derive(Clone, Debug, PartialEq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub struct CommandNode {
    pub name: String,
    pub kind: CommandKind,
    pub executable: bool,
    /// Whether the client should ask us for completions.
    pub suggests: bool,
    pub children: Vec<CommandNode>,
}

/// Arguments are plain strings to the client, so it never signs our commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum CommandKind {
    Literal,
    Word,
    /// A word that may have signs in it that the client allows in no other, as `$2,500` has.
    Number,
    Rest,
}

/// What a client is offered to complete a command with.
#[derive(Debug, Default, PartialEq)]
pub struct Completion {
    /// The byte of the line at which the words would go.
    pub start: usize,
    /// In the order to show them.
    pub words: Vec<String>,
}
