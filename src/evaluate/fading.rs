//! Renju's value fades to a draw as the board fills.
//!
//! Hardly a game is decided that late, except by a foul that Black must play on one of the last cells. The few games
//! that last so long would teach the network wild values, so it neither learns from them nor is believed there.

use crate::game::Rule;
use crate::grid::{Color, Size};

/// The percentages of the board that are filled when the fading starts, and when it ends.
const START: usize = 55;
const END: usize = 70;

/// Whether the value of a position with so many stones is faded at all.
#[inline(always)]
pub fn has_begun(rule: Rule, size: Size, stones: usize) -> bool {
    rule.has_fouls(Color::Black) && 100 * stones > START * size.cells()
}

/// What is left of the network's value.
#[inline(always)]
pub fn apply(value: i32, rule: Rule, size: Size, stones: usize) -> i32 {
    if !has_begun(rule, size, stones) {
        return value;
    }
    let left = (END * size.cells()).saturating_sub(100 * stones);
    value * left as i32 / ((END - START) * size.cells()) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_renju_fades_and_it_ends_at_nothing() {
        let size = Size::new(20, 20).unwrap();
        let faded = |rule| [0, 220, 250, 280, 400].map(|stones| apply(-900, rule, size, stones));
        assert_eq!(faded(Rule::Renju), [-900, -900, -450, 0, 0]);
        assert_eq!(faded(Rule::Standard), [-900; 5]);
    }
}
