use std::marker::PhantomData;
use std::ops::BitOr;

use super::PacketKind;

/// A set of kinds of packet: the frames that somebody wants to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interest<Kind>(u128, PhantomData<Kind>);

impl<Kind: PacketKind> Interest<Kind> {
    /// No packet.
    pub const NONE: Self = Self::from_bits(0);

    /// A bit for each kind, by its index.
    pub(crate) const fn from_bits(bits: u128) -> Self {
        const { assert!(Kind::ALL.len() <= u128::BITS as usize) };
        Self(bits, PhantomData)
    }

    /// The packets in either set; `|` for constants.
    pub const fn union(self, other: Self) -> Self {
        Self::from_bits(self.0 | other.0)
    }

    /// Whether a frame of this kind is wanted.
    #[inline]
    pub fn contains(self, kind: Kind) -> bool {
        self.contains_index(kind.index() as u8)
    }

    #[inline]
    pub(crate) fn contains_index(self, index: u8) -> bool {
        self.0.wrapping_shr(index.into()) & 1 != 0
    }
}

impl<Kind: PacketKind> BitOr for Interest<Kind> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}
