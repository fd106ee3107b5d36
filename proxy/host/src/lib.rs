//! The listener, sessions, presentation and world runner.
