//! Replays a known win by fours, to learn whether it still holds and which stones could break it.

use arrayvec::ArrayVec;

use super::attack::Attack;
use crate::grid::Color::Black;
use crate::grid::{Bitboard, Color, Direction, Point};
use crate::platform::simd::Simd;
use crate::scan::Shape;
use crate::sort::{Board, Rank};

/// Whether these very fours win for the side to move.
pub fn holds<S: Simd>(board: &mut Board<S>, win: &Attack) -> bool {
    board.simd().enter(
        #[inline(always)]
        || {
            let attacker = board.to_move();
            let rank = board.rank(win.cell, attacker);
            if rank < Rank::Four || rank == Rank::Five || !board.is_legal(win.cell) {
                return rank == Rank::Five;
            }
            board.make(win.cell);
            let holds = board.best(!attacker) < Rank::Five && every_block_loses(board, win);
            board.undo();
            holds
        },
    )
}

#[inline(always)]
fn every_block_loses<S: Simd>(board: &mut Board<S>, win: &Attack) -> bool {
    for block in board.blocks().iter() {
        if board.is_legal(block) {
            let Some(next) = win.reply(block) else { return false };
            board.make(block);
            let loses = holds(board, next);
            board.undo();
            if !loses {
                return false;
            }
        }
    }
    true
}

/// The win without the fours that play no part in it.
pub fn trim<S: Simd>(board: &mut Board<S>, win: &Attack) -> Attack {
    let mut replies = Vec::new();
    board.make(win.cell);
    for (block, next) in win.replies() {
        board.make(*block);
        replies.push((*block, trim(board, next)));
        board.undo();
    }
    board.undo();
    match replies.iter().find(|reply| holds(board, &reply.1)) {
        Some((_, shorter)) => shorter.clone(),
        None => Attack::new(win.cell, replies, None),
    }
}

/// Adds every cell on which one more stone of the defender could break a win that starts with a four.
/// A cell too many costs a little time. A cell too few would make a false win.
pub fn add_zone<S: Simd>(board: &mut Board<S>, win: &Attack, zone: &mut Bitboard) {
    board.simd().enter(
        #[inline(always)]
        || {
            let (attacker, rule) = (board.to_move(), board.rule());
            zone.insert(win.cell);
            // A white stone can make a false three true, and nothing else can make a legal move a foul.
            if rule.has_fouls(attacker) && has_two_threes(board, win.cell) {
                add_foul_zone(board, win.cell, !attacker, zone);
            }
            board.make(win.cell);
            // Where the defender could make a four now, an earlier stone would have left a five to play.
            let fives = board.at_least(Rank::Five, attacker);
            *zone |= fives | board.at_least(Rank::Foul, !attacker);
            if rule.has_flanks() {
                fives.iter().for_each(|five| add_lines(board, five, attacker, !attacker, Shape::Five, zone));
            }
            for block in board.blocks().iter() {
                // The answer to a block that is a foul here is left from a longer win, and need not hold.
                if let Some(next) = win.reply(block).filter(|_| board.is_legal(block)) {
                    board.make(block);
                    add_zone(board, next, zone);
                    board.undo();
                } else {
                    add_foul_zone(board, block, !attacker, zone);
                }
            }
            board.undo();
        },
    );
}

/// Adds every cell on which a stone of `added` could change whether `point` is a foul. Black is to move.
fn add_foul_zone<S: Simd>(board: &mut Board<S>, point: Point, added: Color, zone: &mut Bitboard) {
    zone.insert(point);
    add_lines(board, point, Black, added, Shape::Three, zone);
    if !has_two_threes(board, point) {
        return;
    }
    // A three is true or false by the moves that would make it a straight four.
    let shapes = board.scan().shapes(point, Black);
    let threes = Direction::ALL.into_iter().filter(|&direction| shapes[direction as usize].is_three());
    let next = threes.flat_map(|direction| board.scan().shapes_after(point, direction, Black, Black));
    let straight: ArrayVec<Point, 40> =
        next.filter_map(|(cell, shape)| (shape == Shape::OpenFour).then_some(cell)).collect();
    board.make(point);
    board.pass();
    straight.into_iter().for_each(|cell| add_foul_zone(board, cell, added, zone));
    board.pass();
    board.undo();
}

/// Adds the cells of each line on which `color` has the shape `least` or more at `point`, either now or
/// once `added` has a stone on that cell.
fn add_lines<S: Simd>(
    board: &Board<S>,
    point: Point,
    color: Color,
    added: Color,
    least: Shape,
    zone: &mut Bitboard,
) {
    for (direction, now) in Direction::ALL.into_iter().zip(board.scan().shapes(point, color)) {
        let cells = board.scan().shapes_after(point, direction, color, added);
        cells.filter(|&(_, after)| now.max(after) >= least).for_each(|(cell, _)| zone.insert(cell));
    }
}

#[inline(always)]
fn has_two_threes<S: Simd>(board: &Board<S>, point: Point) -> bool {
    board.scan().shapes(point, Black).iter().filter(|shape| shape.is_three()).count() > 1
}
