//! The Limbo hub.
