/// Why a peer's bytes were refused. After any of these the connection cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("a frame of {size} bytes is over the limit of {limit}")]
    FrameTooLarge { size: usize, limit: usize },
    #[error("a packet that inflates to {size} bytes is over the limit of {limit}")]
    InflatesTooLarge { size: usize, limit: usize },
    #[error("bad frame: {0}")]
    Frame(#[from] Malformed),
    #[error("bad {packet} packet: {cause}")]
    Packet { packet: &'static str, cause: Malformed },
}

/// What was wrong with some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Malformed {
    #[error("it ends too early")]
    Truncated,
    #[error("it has {0} bytes left over")]
    Leftover(usize),
    #[error("its {0} is too long")]
    TooLong(&'static str),
    #[error("its {0} is invalid")]
    Invalid(&'static str),
    #[error("id {0} is not expected here")]
    UnexpectedId(u32),
    #[error("it uses the unknown argument type {0}")]
    UnknownArgumentType(u32),
    #[error("it does not inflate to the size that it declares")]
    WrongInflatedSize,
}
