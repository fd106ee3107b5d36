use strum::{IntoStaticStr, VariantArray};

/// A language that Vestibule speaks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray,
)]
#[non_exhaustive]
pub enum Language {
    /// For every client whose own language has no locale.
    #[default]
    #[strum(serialize = "en")]
    English,
    /// For every `es_*` client.
    #[strum(serialize = "es")]
    Spanish,
}

impl Language {
    /// The language for a client's setting, such as `es_mx`.
    pub fn of_client(locale: &str) -> Self {
        let code = locale.split('_').next().unwrap_or_default();
        Self::from_code(&code.to_ascii_lowercase()).unwrap_or_default()
    }

    /// Every language.
    pub const ALL: [Self; Self::VARIANTS.len()] =
        *Self::VARIANTS.first_chunk().expect("same length");

    /// Its folder in `locales/`, such as `es`.
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// The language with this [code](Self::code).
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.code() == code)
    }
}
