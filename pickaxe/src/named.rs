//! Enums whose variants have one name in the config, the locales, commands and the store.

/// Declares an enum with `ALL` and `id`. Its derives must include `Deserialize`.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($variant:ident = $id:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        $vis enum $name {
            $(#[serde(rename = $id)] $variant,)*
        }

        impl $name {
            $vis const ALL: [Self; [$($id),*].len()] = [$(Self::$variant),*];

            $vis const fn id(self) -> &'static str {
                [$($id),*][self as usize]
            }
        }
    };
}
