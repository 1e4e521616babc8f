//! The commands that change a position's record.

use std::io::Write;

use anyhow::Result;

use super::store::Store;
use super::{PositionAction, prune};
use crate::app::protocol::output::Output;
use crate::book::yixin::label;
use crate::game::Position;

pub fn edit(
    store: &mut Store,
    action: &PositionAction,
    position: &Position,
    output: &mut Output<impl Write>,
) -> Result<()> {
    match *action {
        // So the GUI shows which moves have been looked at.
        PositionAction::ShowMoves | PositionAction::ShowMovesAndText
            if !position.moves().is_empty() && store.get(position).is_none() =>
        {
            store.edit(position, |_, _| {});
        }
        PositionAction::SetFields { mask, label, value, depth } => store.edit(position, |record, _| {
            let mark = u8::try_from(label).ok().filter(|mark| (1..128).contains(mark));
            let mark =
                mark.map(|mark| if b"WLDX".contains(&mark) { mark.to_ascii_lowercase() } else { mark });
            record.label =
                if mask & 1 != 0 { mark.map_or(label::NONE, u8::cast_signed) } else { record.label };
            record.value = if mask & 2 != 0 { value.clamp(-30_000, 30_000) as i16 } else { record.value };
            (mask & 4 != 0).then(|| record.set_depth(depth));
        }),
        PositionAction::SetText(ref text) => {
            store.edit(position, |record, _| record.comment = text.as_str().into())
        }
        PositionAction::SetBoardText(point, ref text) => {
            let mut next = position.clone();
            next.play_on(Some(point))?;
            store.set_board_text(position, point, text);
            (!text.is_empty()).then(|| store.edit(&next, |_, _| {}));
        }
        PositionAction::Delete => {
            let mut before = position.clone();
            store.remove(position);
            if let Some(point) = before.undo().filter(|_| store.get(&before).is_some()) {
                store.set_board_text(&before, point, "");
            }
        }
        PositionAction::DeleteBelow(ref filter) => {
            output.message(format_args!("Deleted {} positions", prune::prune(store, position, filter)?))
        }
        _ => {}
    }
    Ok(())
}
