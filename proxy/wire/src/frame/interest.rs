use std::ops::BitOr;

/// A set of packet ids: the frames that somebody wants to look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interest([u64; 4]);

impl Interest {
    /// No packet.
    pub const NONE: Self = Self([0; 4]);
    /// Every packet that the game has.
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub(crate) const fn of(mut ids: &[u32]) -> Self {
        let mut words = [0; 4];
        while let [id, rest @ ..] = ids {
            words[*id as usize / 64] |= 1 << (*id % 64);
            ids = rest;
        }
        Self(words)
    }

    /// The packets in either set; `|` for constants.
    pub const fn union(self, other: Self) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    /// Whether a frame with this id is wanted.
    #[inline]
    pub fn contains(&self, id: u32) -> bool {
        self.0.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 != 0)
    }
}

impl BitOr for Interest {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}
