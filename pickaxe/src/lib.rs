//! The pickaxe and its mines.
