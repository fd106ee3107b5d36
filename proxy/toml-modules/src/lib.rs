//! Modules that owners write in TOML alone.
