/// Why a peer's bytes were refused. After any of these the connection cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A frame is longer than the reader's limit or the protocol's.
    #[error("a frame of {size} bytes is over the limit of {limit}")]
    FrameTooLarge {
        /// The length that it declares.
        size: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// A compressed packet declares more bytes than the reader's limit.
    #[error("a packet that inflates to {size} bytes is over the limit of {limit}")]
    InflatesTooLarge {
        /// The size that it declares.
        size: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// The framing itself is broken.
    #[error("bad frame: {0}")]
    Frame(#[from] Malformed),
    /// A packet does not have its layout.
    #[error("bad {packet} packet: {cause}")]
    Packet {
        /// The packet's name.
        packet: &'static str,
        /// What was wrong with it.
        cause: Malformed,
    },
}

/// What was wrong with some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    /// A field is cut short.
    #[error("it ends too early")]
    Truncated,
    /// There is more after the last field.
    #[error("it has {0} bytes left over")]
    Leftover(usize),
    /// A field is over its size limit.
    #[error("its {0} is too long")]
    TooLong(&'static str),
    /// A field holds a value that it may not.
    #[error("its {0} is invalid")]
    Invalid(&'static str),
    /// The packet does not exist in this phase.
    #[error("id {0} is not expected here")]
    UnexpectedId(u32),
    /// A command tree uses an argument type that the game does not have.
    #[error("it uses the unknown argument type {0}")]
    UnknownArgumentType(u32),
    /// The compressed bytes do not give exactly the declared size.
    #[error("it does not inflate to the size that it declares")]
    WrongInflatedSize,
}
