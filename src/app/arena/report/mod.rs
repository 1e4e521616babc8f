//! What the results come to: figures for scripts, tables for people, a page for the browser, and game files.

mod games;
mod html;
mod rating_list;
mod summary;
mod table;

pub use games::write_games;
pub use html::write_html;
pub use rating_list::Anchor;
pub use summary::Summary;
