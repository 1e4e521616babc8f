//! The `.db` files of Yixin-Board and Rapfi: positions by their stones, each with a result, a value and some text.

mod exchange;
mod file;
mod key;
mod record;

#[cfg(feature = "cli")]
pub use {
    file::{LZ4_MAGIC, read_entries, write_entries},
    key::Key,
    record::{YixinRecord, label},
};
