//! What a Vestibule module is written against.
