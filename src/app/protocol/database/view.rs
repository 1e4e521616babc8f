//! The replies from which Yixin-Board draws a position's moves and comment.

use std::io::Write;

use super::store::Store;
use crate::app::protocol::output::Output;
use crate::book::yixin::{YixinRecord, label};
use crate::game::Position;
use crate::record::Charset;
use crate::record::text::Decoder;

/// What the GUI is told of one position.
pub struct View<'a> {
    pub store: &'a Store,
    pub position: &'a Position,
    pub charset: Option<Charset>,
}

impl View<'_> {
    pub fn show_moves(&self, output: &mut Output<impl Write>) {
        output.message("DATABASE REFRESH");
        let (own, children) =
            (self.store.get(self.position).unwrap_or_default(), self.store.children(self.position));
        for point in self.position.legal_moves() {
            let (child, text) =
                (children.iter().find(|child| child.0 == point), own.board_text(self.position, point));
            if child.is_some() || text.is_some() {
                let record = child.map(|child| child.2.clone()).unwrap_or_default();
                // Up to four characters, packed into a number.
                let tag = record
                    .shown()
                    .bytes()
                    .take(4)
                    .map(i64::from)
                    .reduce(|tag, byte| tag << 8 | byte)
                    .unwrap_or(-1);
                let (x, y, has_comment, text) = (
                    point.x(),
                    point.y(),
                    u8::from(!record.comment.is_empty()),
                    self.decode(text.unwrap_or_default()),
                );
                output.message(format_args!(
                    "DATABASE {x} {y} {tag} {} {} {} {has_comment} {text}",
                    record.value,
                    record.depth(),
                    record.bound()
                ));
            }
        }
        output.message("DATABASE DONE");
    }

    pub fn show_record(&self, output: &mut Output<impl Write>) {
        let record = self
            .store
            .get(self.position)
            .unwrap_or(YixinRecord { label: label::NULL, ..YixinRecord::default() });
        let line = format!(
            "DATABASE ONE {} {} {} {} {}",
            record.label,
            record.value,
            record.depth(),
            record.bound(),
            record.shown()
        );
        output.message(line.trim_end());
    }

    pub fn show_text(&self, output: &mut Output<impl Write>) {
        let text = self.decode(&self.store.get(self.position).unwrap_or_default().comment);
        let quoted = format!("MESSAGE DATABASE TEXT \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        // The GUI reads on to the closing quote, so no line of the text can pass for a reply.
        quoted.split('\n').for_each(|line| output.line(line));
    }

    fn decode(&self, text: &[u8]) -> String {
        Decoder::new(self.charset.filter(|_| str::from_utf8(text).is_err())).decode(text).into_owned()
    }
}
