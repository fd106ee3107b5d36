//! MegaBlock Survivors, a roguelike.
