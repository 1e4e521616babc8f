//! Yixin-Board's database commands, served on a real `.db` file.

mod command;
mod edit;
mod files;
mod import;
mod prune;
mod serve;
mod store;
mod view;

pub use command::{DatabaseCommand, FileAction, PositionAction, QuotedText};
pub use serve::Desk;
