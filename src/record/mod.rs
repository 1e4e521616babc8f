//! Game trees and their files. Every format is read into a [`Record`], and written from one.
//!
//! [`GameFile`] reads SGF, RenLib's and Piskvork's files, databases, PGN, links, move lists, JSON positions, and
//! Tengen's own match results and self-play games. [`Writer`] writes each [`Format`].
//!
//! ```
//! use tengen::record::{Format, GameFile, ReadOptions};
//!
//! let sgf = b"(;SZ[15]PB[Ann];B[hh](;W[ii];B[jh])(;W[hi]C[direct]))";
//! let file = GameFile::new(sgf.to_vec(), ReadOptions::default())?;
//! for record in file.games() {
//!     let mut record = record?;
//!     assert_eq!(record.players[0], "Ann");
//!     assert_eq!(record.to_bytes(Format::Moves)?, b"h8i9j8\n");
//!
//!     let direct = record.tree.walk().find(|&id| record.tree[id].notes().comment == "direct").unwrap();
//!     assert_eq!(record.line_to(direct).position()?.moves().len(), 2);
//!     record.tree.promote(direct);
//!     assert_eq!(record.to_bytes(Format::Moves)?, b"h8h9\n");
//! }
//! # Ok::<(), tengen::Error>(())
//! ```

mod builder;
mod file;
pub(crate) mod formats;
mod game;
mod left_out;
mod move_list;
mod node;
mod options;
#[cfg(feature = "cli")]
mod plain;
mod proof;
mod property;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tree;
mod warning;
mod write;

pub use file::GameFile;
pub use formats::self_play::{ScoredMove, SelfPlayBranch, SelfPlayFile, SelfPlayGame, SelfPlayTurn};
pub use game::{OpeningNotes, Record};
pub use left_out::{LeftOut, Part};
pub use move_list::MoveList;
pub use node::{Mark, Move, Node, Notes};
pub use options::ReadOptions;
pub use property::Property;
pub use text::Charset;
pub use tree::{NodeId, Tree};
pub use warning::Warning;
pub use write::{Format, Writer};
