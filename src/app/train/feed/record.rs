//! One position as rows of bytes: a [`Header`], and then a [`Cell`] for each point in reading order.

use bytemuck::{Pod, Zeroable};

use crate::evaluate::features::{self, Codebook, Context, PATTERN_REACH, PATTERNS, pair_index};
use crate::grid::{Bitboard, Direction, Point, Size};
use crate::platform::simd::Simd;
use crate::scan::{Arm, Window};
use crate::sort::Board;

/// The size of the header, and of each cell.
pub const ROW_BYTES: usize = size_of::<Cell>();
/// The pattern with no stone or edge, which adds nothing to a cell. It also stands for each line of a stone.
pub const BLANK: usize = features::BLANK_PATTERN;
/// The low bits of [`Cell::flags`].
const OWN: u8 = 1;
const OPPONENTS: u8 = 2;
const CHOICE: u8 = 3;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub rule: u8,
    pub side: u8,
    pub best_ranks: u8,
    pub phase: u8,
    pub half_stones: u8,
    /// 0 if fours win, so that a search would not ask for the value.
    pub valued: u8,
    /// Left at 0. The teacher's fit sets it where the labels come from a weaker search.
    shallow: u8,
    unused: [u8; 9],
}

/// All is in the mover's view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    pub patterns: [[u8; 2]; 4],
    /// The mover's shape and the opponent's in each direction, as one number.
    pub shapes: [u8; 4],
    pub context: [u8; 3],
    /// 0 if empty, [`OWN`], [`OPPONENTS`] or [`CHOICE`]; plus four times a foul's number, counted from 1.
    pub flags: u8,
}

/// The bytes in the record of one position.
pub fn record_bytes(size: Size) -> usize {
    (1 + size.cells()) * ROW_BYTES
}

/// The place of a point among the cells.
pub fn place(point: Point, size: Size) -> usize {
    point.y() * size.width() + point.x()
}

/// Takes the board back as far as it must, and plays the moves.
#[inline(always)]
pub fn set_up<S: Simd>(board: &mut Board<S>, moves: &[Point]) {
    let is_shared = |&ply: &usize| board.history(ply + 1).1 == Some(moves[ply]);
    let shared = (0..board.ply().min(moves.len())).take_while(is_shared).count();
    (shared..board.ply()).for_each(|_| board.undo());
    moves[shared..].iter().for_each(|&point| board.make(point));
}

/// The board must have been played from the empty one.
#[inline(always)]
pub fn write<S: Simd>(board: &mut Board<S>, choices: Bitboard, valued: bool, record: &mut [u8]) {
    let (rule, size, us) = (board.rule(), board.size(), board.to_move());
    let (header, cells) = record.split_at_mut(ROW_BYTES);
    *bytemuck::from_bytes_mut(header) = Header {
        rule: rule as u8,
        side: features::side(rule, us) as u8,
        best_ranks: features::best_ranks(board) as u8,
        phase: features::phase(board) as u8,
        half_stones: (board.stones() / 2).min(255) as u8,
        valued: valued.into(),
        ..Header::default()
    };

    let cells: &mut [Cell] = bytemuck::cast_slice_mut(cells);
    let (codebook, context) = (Codebook::of(rule), Context::new(board));
    for point in size.points() {
        let (cell, is_empty) = (&mut cells[place(point, size)], board.scan().is_empty(point));
        for direction in Direction::ALL {
            let line = if is_empty {
                codebook.lines_at(board.scan(), point, direction)[us]
            } else {
                Codebook::BLANK
            };
            let shapes = if is_empty { features::gate_kind(board, point, direction) / 2 } else { 0 };
            cell.patterns[direction as usize] = codebook.lines()[usize::from(line)].pattern.to_le_bytes();
            cell.shapes[direction as usize] = shapes as u8;
        }
        cell.context = context.rows(board, point).map(|row| row as u8);
        cell.flags = if choices.contains(point) { CHOICE } else { 0 };
    }
    let moves = (1..=board.ply()).rev().filter_map(|ply| board.history(ply).1);
    for (point, flags) in moves.zip([OPPONENTS, OWN].into_iter().cycle()) {
        cells[place(point, size)].flags = flags;
    }
    features::fouls(board, |point, foul| cells[place(point, size)].flags += 4 * (foul as u8 + 1));
}

/// For each pattern, the one that the opponent sees.
pub fn swapped_patterns() -> Vec<usize> {
    let swap = |arm: Arm| Window::arm_index(arm.into_iter().map(|cell| cell.map(|color| !color)));
    let arms: Vec<usize> = Window::arms(PATTERN_REACH).map(swap).collect();
    let mut swapped = vec![0; PATTERNS];
    for (back, forth) in (0..arms.len()).flat_map(|forth| (0..=forth).map(move |back| (back, forth))) {
        swapped[pair_index(back, forth)] = pair_index(arms[back], arms[forth]);
    }
    swapped
}
