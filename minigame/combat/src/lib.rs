//! What the games share: mobs, hits and pickups.
