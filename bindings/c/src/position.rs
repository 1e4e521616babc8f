//! Positions and their rules.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tengen::{Color, Error, Foul, Outcome, Point, Position};

use crate::status::{Failure, TengenStatus, give, guard, needed};
use crate::text::from_c;

/// The most cells that a board has.
pub const TENGEN_MAX_CELLS: usize = 484;

/// A board under a rule, with a side to move.
pub struct TengenPosition(pub Position);

/// A cell, counted from 0: h8 is {7, 7}, and i10 is {8, 9}.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TengenPoint {
    x: i32,
    y: i32,
}

/// Cells in a list.
#[repr(C)]
pub struct TengenPoints {
    count: usize,
    points: [TengenPoint; TENGEN_MAX_CELLS],
}

#[repr(C)]
pub enum TengenColor {
    None = 0,
    Black = 1,
    White = 2,
}

#[repr(C)]
pub enum TengenOutcome {
    /// The game goes on.
    None = 0,
    Black = 1,
    White = 2,
    Draw = 3,
}

#[repr(C)]
pub enum TengenFoul {
    None = 0,
    Overline = 1,
    DoubleFour = 2,
    DoubleThree = 3,
}

impl From<Point> for TengenPoint {
    fn from(point: Point) -> Self {
        Self { x: point.x() as i32, y: point.y() as i32 }
    }
}

impl TengenPoint {
    fn on(self, position: &Position) -> Result<Point, Failure> {
        let (Self { x, y }, size) = (self, position.size());
        let point = usize::try_from(x).ok().zip(usize::try_from(y).ok()).and_then(|(x, y)| Point::new(x, y));
        let off = || Failure(TengenStatus::OffBoard, format!("{{{x}, {y}}} is off the {size} board"));
        point.filter(|&point| size.contains(point)).ok_or_else(off)
    }
}

impl FromIterator<Point> for TengenPoints {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut list = Self { count: 0, points: [TengenPoint { x: 0, y: 0 }; TENGEN_MAX_CELLS] };
        for (place, point) in list.points.iter_mut().zip(points) {
            (*place, list.count) = (point.into(), list.count + 1);
        }
        list
    }
}

impl From<Option<Color>> for TengenColor {
    fn from(color: Option<Color>) -> Self {
        match color {
            None => Self::None,
            Some(Color::Black) => Self::Black,
            Some(Color::White) => Self::White,
        }
    }
}

pub fn read(position: Option<&TengenPosition>) -> Result<&Position, Failure> {
    Ok(&needed(position, "position")?.0)
}

/// Plays `moves`, such as "h8i9" or "", under a rule such as "renju" on a board such as "15" or "20x15".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tengen_position_new(
    rule: *const c_char,
    size: *const c_char,
    moves: *const c_char,
    out: Option<&mut MaybeUninit<Box<TengenPosition>>>,
) -> TengenStatus {
    give(out, || {
        // SAFETY: the header asks for strings that end in a zero.
        let (rule, size, moves) =
            unsafe { (from_c(rule, "rule")?, from_c(size, "size")?, from_c(moves, "moves")?) };
        Ok(Box::new(TengenPosition(Position::from_moves(rule.parse()?, size.parse()?, moves)?)))
    })
}

/// From the JSON object that the command line takes, which can also set up stones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tengen_position_from_json(
    json: *const c_char,
    out: Option<&mut MaybeUninit<Box<TengenPosition>>>,
) -> TengenStatus {
    give(out, || {
        // SAFETY: the header asks for a string that ends in a zero.
        let position = serde_json::from_str(unsafe { from_c(json, "json") }?);
        Ok(Box::new(TengenPosition(position.map_err(|error| Error::Invalid(error.to_string()))?)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_copy(
    position: Option<&TengenPosition>,
    out: Option<&mut MaybeUninit<Box<TengenPosition>>>,
) -> TengenStatus {
    give(out, || Ok(Box::new(TengenPosition(read(position)?.clone()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_free(position: Option<Box<TengenPosition>>) {
    drop(position);
}

/// Plays for the side to move. A renju foul is played too, and loses.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_play(
    position: Option<&mut TengenPosition>,
    point: TengenPoint,
) -> TengenStatus {
    guard(|| {
        let position = &mut needed(position, "position")?.0;
        Ok(position.play(point.on(position)?)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_pass(position: Option<&mut TengenPosition>) -> TengenStatus {
    guard(|| Ok(needed(position, "position")?.0.pass()?))
}

/// Lifts the last stone, and gives the turn to its owner.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_undo(position: Option<&mut TengenPosition>) -> TengenStatus {
    guard(|| Ok(needed(position, "position")?.0.undo().map(drop).ok_or(Error::NothingToUndo)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_to_move(
    position: Option<&TengenPosition>,
    out: Option<&mut MaybeUninit<TengenColor>>,
) -> TengenStatus {
    give(out, || Ok(Some(read(position)?.to_move()).into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_stone(
    position: Option<&TengenPosition>,
    point: TengenPoint,
    out: Option<&mut MaybeUninit<TengenColor>>,
) -> TengenStatus {
    give(out, || read(position).and_then(|position| Ok(position.stone(point.on(position)?).into())))
}

/// The foul that Black would commit on this cell, whoever is to move.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_foul(
    position: Option<&TengenPosition>,
    point: TengenPoint,
    out: Option<&mut MaybeUninit<TengenFoul>>,
) -> TengenStatus {
    give(out, || {
        let position = read(position)?;
        Ok(match position.foul(point.on(position)?) {
            None => TengenFoul::None,
            Some(Foul::Overline) => TengenFoul::Overline,
            Some(Foul::DoubleFour) => TengenFoul::DoubleFour,
            Some(Foul::DoubleThree) => TengenFoul::DoubleThree,
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_outcome(
    position: Option<&TengenPosition>,
    out: Option<&mut MaybeUninit<TengenOutcome>>,
) -> TengenStatus {
    give(out, || {
        Ok(match read(position)?.outcome() {
            None => TengenOutcome::None,
            Some(Outcome::Win(Color::Black)) => TengenOutcome::Black,
            Some(Outcome::Win(Color::White)) => TengenOutcome::White,
            Some(Outcome::Draw) => TengenOutcome::Draw,
        })
    })
}

/// The stones in the order in which they were played or set up.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_moves(
    position: Option<&TengenPosition>,
    out: Option<&mut MaybeUninit<TengenPoints>>,
) -> TengenStatus {
    give(out, || Ok(read(position)?.moves().iter().copied().collect()))
}

/// Every move that is no foul. A finished game has none.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_legal_moves(
    position: Option<&TengenPosition>,
    out: Option<&mut MaybeUninit<TengenPoints>>,
) -> TengenStatus {
    give(out, || Ok(read(position)?.legal_moves().collect()))
}

/// The stones that won the game. A draw and a foul have none.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_position_winning_line(
    position: Option<&TengenPosition>,
    out: Option<&mut MaybeUninit<TengenPoints>>,
) -> TengenStatus {
    give(out, || Ok(read(position)?.winning_line().into_iter().collect()))
}
