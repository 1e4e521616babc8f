//! What every reader returns.

use crate::game::Error;
use crate::record::Record;

pub type Games<'a> = Box<dyn Iterator<Item = Result<Record, Error>> + 'a>;

/// Calls a reader for one game after another, until it finds no more or loses its way in the file.
pub fn games_from<'a>(
    mut next: impl FnMut() -> Result<Option<Result<Record, Error>>, Error> + 'a,
) -> Games<'a> {
    let mut lost = false;
    Box::new(std::iter::from_fn(move || {
        if lost {
            return None;
        }
        next().inspect_err(|_| lost = true).unwrap_or_else(|error| Some(Err(error)))
    }))
}
