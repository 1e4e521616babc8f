//! The tables of shapes and ranks as plain bytes, so that the scripts in `teacher/` need no rules of
//! their own.

use crate::game::Rule;
use crate::scan::{Arm, Shape, ShapeTable, Window};
use crate::sort::Rank;

/// Both shapes of every window of five cells a side, for each rule in turn. Then the rank of each best
/// and second best shape, without fouls and with them.
pub fn tables() -> Vec<u8> {
    let arms: Vec<Arm> = Window::arms(5).collect();
    let mut bytes = Vec::new();
    for table in Rule::ALL.map(ShapeTable::of) {
        let seen = |arm: &Arm| arm.iter().copied().take(table.reach()).collect::<Arm>();
        for back in &arms {
            bytes.extend(
                arms.iter().map(|forth| table.pair(Window::of(&[seen(back), seen(forth)], table.reach()))),
            );
        }
    }
    let shapes = || (0..Shape::COUNT as u8).map(Shape::from_index);
    for has_fouls in [false, true] {
        bytes.extend(
            shapes().flat_map(|best| shapes().map(move |second| Rank::of(best, second, has_fouls) as u8)),
        );
    }
    bytes
}
