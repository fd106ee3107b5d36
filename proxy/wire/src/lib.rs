//! The Minecraft protocol, as Vestibule reads and writes it.
