//! A book: one file of positions, with the games that reached them, the engine's analysis, proofs and notes.
//!
//! A position is known by its rule, its board and its stones up to symmetry, so transpositions meet. The file is
//! SQLite, and is read only as far as a question needs.
//!
//! ```
//! use tengen::book::{AddOptions, Book, Filter};
//! use tengen::record::{GameFile, ReadOptions};
//! use tengen::{Position, Rule, Size};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("my.book");
//! let mut book = Book::create(&path)?;
//! let games = GameFile::new(b"h8 i9 j8\nj8 i9 h8".to_vec(), ReadOptions::default())?;
//! book.add(games.games().flatten(), AddOptions::default())?;
//!
//! let mirrored = Position::from_moves(Rule::Freestyle, Size::default(), "h8 g7 f8")?;
//! assert_eq!(book.entry(&mirrored, &Filter::default())?.counts.games, 2);
//! # Ok::<(), tengen::book::BookError>(())
//! ```

mod add;
mod analysis;
mod choose;
mod counts;
mod entry;
mod error;
mod export;
mod games;
mod grow;
mod keys;
mod merge;
mod notes;
mod proof;
mod store;
pub(crate) mod yixin;

pub use add::{AddOptions, Added};
pub use analysis::Value;
pub use counts::Counts;
pub use entry::{BookMove, Entry};
pub use error::BookError;
pub use games::{Filter, GameInfo};
pub use grow::{GrowOptions, Growth};
pub use store::Book;
