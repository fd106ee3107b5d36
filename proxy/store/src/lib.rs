//! Versioned records over sled.
