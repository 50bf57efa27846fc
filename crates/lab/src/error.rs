use crate::view::shortened;
use std::fmt::Display;

/// Letters of a bad value.
const MAX_QUOTED: usize = 61;

pub type Result<T> = std::result::Result<T, Error>;

/// Every message is shown to the user as it stands.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{field} cannot be {value}: it must be {allowed}.")]
    Invalid { field: String, value: String, allowed: String },
    #[error("There is no {kind} called \"{name}\". Choose from: {known}.")]
    Unknown { kind: &'static str, name: String, known: String },
    #[error("This link is cut short or damaged. Copy the whole of it again, or ask for the scene file.")]
    CutShort,
    #[error("{0}")]
    Refused(String),
}

impl From<neuroid_core::Error> for Error {
    fn from(error: neuroid_core::Error) -> Self {
        Self::Refused(format!("This net cannot be built: {error}."))
    }
}

impl Error {
    pub(crate) fn invalid(field: &str, value: &dyn Display, allowed: &str) -> Self {
        Self::Invalid { field: field.into(), value: shortened(&value.to_string(), MAX_QUOTED), allowed: allowed.into() }
    }

    pub(crate) fn unknown<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Unknown { kind, name: shortened(name, MAX_QUOTED), known: Vec::from_iter(known).join(", ") }
    }
}
