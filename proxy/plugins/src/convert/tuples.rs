//! Lists of values: a call's arguments, and its results.

use mlua::{Lua, MultiValue};

use super::{FromLuau, IntoLuau, Reader, Types};
use crate::error::Result;
use crate::state::Deferred;

/// What a script calls a binding with.
pub(crate) trait Arguments: Sized {
    fn types(types: &mut Types) -> Vec<String>;

    /// `names` are for messages.
    fn read(values: MultiValue, names: &[&str], reader: &mut Reader<'_>) -> Result<Self>;
}

/// What a binding returns, or a handler is called with.
pub(crate) trait Returns: Sized + Send + 'static {
    fn types(types: &mut Types) -> Vec<String>;

    fn write(self, lua: &Lua) -> Result<MultiValue>;

    fn deferred(self) -> Deferred {
        Box::new(|lua| self.write(lua))
    }
}

macro_rules! list {
    ([$($type:ident $value:ident)*] $list:ty, $pattern:tt) => {
        #[allow(unused, reason = "the empty list uses nothing")]
        impl<$($type: FromLuau),*> Arguments for $list {
            fn types(types: &mut Types) -> Vec<String> {
                vec![$($type::name(types)),*]
            }

            fn read(mut values: MultiValue, names: &[&str], reader: &mut Reader<'_>) -> Result<Self> {
                let mut names = names.iter().copied();
                $(
                    let value = values.pop_front().unwrap_or_default();
                    let $value = reader.read_as(names.next().unwrap_or_default(), value)?;
                )*
                Ok($pattern)
            }
        }

        #[allow(unused, reason = "the empty list uses nothing")]
        impl<$($type: IntoLuau),*> Returns for $list {
            fn types(types: &mut Types) -> Vec<String> {
                vec![$($type::name(types)),*]
            }

            fn write(self, lua: &Lua) -> Result<MultiValue> {
                let $pattern = self;
                Ok(MultiValue::from_vec(vec![$($value.into_luau(lua)?),*]))
            }
        }
    };
}

list!([](), ());
list!([A a] A, a);
list!([A a B b] (A, B), (a, b));
list!([A a B b C c] (A, B, C), (a, b, c));
list!([A a B b C c D d] (A, B, C, D), (a, b, c, d));

/// Any number of any values.
pub(crate) struct Rest(pub(crate) MultiValue);

impl Arguments for Rest {
    fn types(_: &mut Types) -> Vec<String> {
        vec!["any".to_owned()]
    }

    fn read(values: MultiValue, _: &[&str], _: &mut Reader<'_>) -> Result<Self> {
        Ok(Self(values))
    }
}
