/// A release with its hotfixes, which are taken to keep its layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the game's names")]
pub enum Release {
    V26_1,
    V26_2,
    V26_3,
    V26_4,
}
