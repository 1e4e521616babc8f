//! What the results come to: figures for scripts, tables for people, a page for the browser, and SGF.

mod html;
mod sgf;
mod summary;
mod table;

pub use html::write_html;
pub use sgf::write_sgf;
pub use summary::Summary;
