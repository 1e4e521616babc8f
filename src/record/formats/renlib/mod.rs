//! RenLib's `.lib`: a header, then a tree in pre-order with a cell byte and a flag byte for each node.

mod layout;
mod read;
mod write;

pub use layout::MAGIC;
pub use read::{lacks_only_header, read};
pub use write::Library;
