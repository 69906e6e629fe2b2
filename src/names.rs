//! Enums whose values have names, which are the same in code, configurations and flags.

/// Text that names none of a type's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {expected}")]
pub struct ParseNameError {
    expected: String,
}

pub(crate) fn parse<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, ParseNameError> {
    all.iter().copied().find(|&it| name(it) == text).ok_or_else(|| ParseNameError {
        expected: all.iter().copied().map(name).collect::<Vec<_>>().join(", "),
    })
}

/// `Display` and `FromStr` for a type with `ALL` and `name`.
macro_rules! named {
    ($type:ty) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::names::ParseNameError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::names::parse(text, Self::ALL, Self::name)
            }
        }
    };
}
pub(crate) use named;
