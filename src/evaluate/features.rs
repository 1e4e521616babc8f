//! What the network sees of a board. The trainer reads the same features.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use crate::game::Rule;
use crate::grid::{Bitboard, Color, Direction, Point, Size};
use crate::platform::simd::Simd;
use crate::scan::{Arm, Scan, Shape, ShapeTable, Window, slot};
use crate::sort::{Board, Rank};

/// A pattern is the four cells on each side of a point, with the viewer's stones as Black.
pub const PATTERN_REACH: usize = 4;
const ARMS: usize = Window::arm_count(PATTERN_REACH);
/// A pattern and its mirror image count as one.
pub const PATTERNS: usize = ARMS * (ARMS + 1) / 2;
/// The pattern with no stone or edge. The empty arm is the first of full length.
pub const BLANK_PATTERN: usize = {
    let empty_arm = Window::arm_count(PATTERN_REACH - 1);
    pair_index(empty_arm, empty_arm)
};
/// The board is cut in three both ways.
pub const REGIONS: usize = 9;
/// The four overlapping squares of two by two regions.
pub const BLOCKS: [[usize; 4]; 4] = [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]];
const FAR: usize = 6;
/// The classes of a cell's offset from an earlier move.
const OFFSETS: usize = (FAR + 1) * (FAR + 1);
/// The mover's rank with the opponent's.
pub const RANK_PAIRS: usize = Rank::COUNT * Rank::COUNT;
/// Each phase of a game but the last lasts `PHASE_STONES`.
pub const PHASES: usize = 12;
const PHASE_STONES: usize = 8;
/// A foul or a legal double three, with White's rank on that cell.
pub const FOULS: usize = 2 * Rank::COUNT;
/// The mover's shape and the opponent's, on a straight line or a diagonal.
pub const GATE_KINDS: usize = 2 * Shape::COUNT * Shape::COUNT;

/// The number of an unordered pair.
pub const fn pair_index(a: usize, b: usize) -> usize {
    if a <= b { b * (b + 1) / 2 + a } else { pair_index(b, a) }
}

/// Renju's colours play different games and have weights of their own; other rules share one side.
pub const fn side_count(rule: Rule) -> usize {
    1 + rule.has_fouls(Color::Black) as usize
}

/// Which side's weights a colour uses.
#[inline(always)]
pub const fn side(rule: Rule, color: Color) -> usize {
    color as usize & (side_count(rule) - 1)
}

/// A line as one colour sees it. The shapes carry what the rule makes of the cells past the pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub pattern: u16,
    /// The viewer's shape times [`Shape::COUNT`], plus the opponent's.
    pub shapes: u8,
    pub side: u8,
}

/// The numbers of one line in Black's view and in White's.
pub type Lines = [u16; 2];

/// Numbers each line that can occur under a rule.
pub struct Codebook {
    by_window: Box<[Lines; Window::LIMIT]>,
    lines: Vec<Line>,
}

impl Codebook {
    /// The line with no stone or edge in its pattern. Its vector is zero, so that open space counts for
    /// nothing and one network fits every size.
    pub const BLANK: u16 = 0;

    /// The rule's codebook, which is built at its first use.
    pub fn of(rule: Rule) -> &'static Self {
        static BOOKS: [OnceLock<Codebook>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        BOOKS[rule as usize].get_or_init(|| Self::build(rule))
    }

    fn build(rule: Rule) -> Self {
        let table = ShapeTable::of(rule);
        let mut by_window: Box<[Lines; Window::LIMIT]> = bytemuck::zeroed_box();
        let mut lines = vec![Line { pattern: BLANK_PATTERN as u16, shapes: 0, side: 0 }];
        // Each fifth cell is empty, either colour or the edge: 16 variants of a pattern for each side.
        let mut variants = vec![ArrayVec::<u16, 32>::new(); PATTERNS];
        for view in Color::BOTH {
            let seen = |arm: Arm| -> Arm {
                let own_as_black = |color: Color| if color == view { Color::Black } else { Color::White };
                arm.into_iter().take(PATTERN_REACH).map(|cell| cell.map(own_as_black)).collect()
            };
            let arms: Vec<usize> =
                Window::arms(table.reach()).map(|arm| Window::arm_index(seen(arm))).collect();
            let patterns =
                arms.iter().flat_map(|&back| arms.iter().map(move |&forth| pair_index(back, forth)));
            for (window, pattern) in patterns.enumerate().filter(|&(_, pattern)| pattern != BLANK_PATTERN) {
                let [own, other] =
                    [view, !view].map(|color| Shape::unpack(table.pairs()[window], color) as u8);
                let shapes = own * Shape::COUNT as u8 + other;
                let line = Line { pattern: pattern as u16, shapes, side: side(rule, view) as u8 };
                let known =
                    variants[pattern].iter().copied().find(|&number| lines[usize::from(number)] == line);
                by_window[window][view] = known.unwrap_or_else(|| {
                    variants[pattern].push(lines.len() as u16);
                    lines.push(line);
                    lines.len() as u16 - 1
                });
            }
        }
        Self { by_window, lines }
    }

    /// Every line, in the order of their numbers.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// One of a cell's lines.
    #[inline(always)]
    pub fn lines_at(&self, scan: &Scan, point: Point, direction: Direction) -> Lines {
        self.by_window[scan.window(point, direction).index()]
    }

    /// Each line has two rows of weights: one for when it runs straight, then one for when it runs diagonally.
    #[inline(always)]
    pub fn rows([black, white]: Lines, direction: Direction) -> [usize; 2] {
        let diagonal = direction as usize / 2;
        [2 * usize::from(black) + diagonal, 2 * usize::from(white) + diagonal]
    }
}

/// The region of a cell. The outer thirds are equal, so mirroring maps regions onto regions.
pub fn region(point: Point, size: Size) -> usize {
    let third = |at: usize, side: usize| {
        let outer = (side + 1) / 3;
        usize::from(at >= outer) + usize::from(at >= side - outer)
    };
    3 * third(point.y(), size.height()) + third(point.x(), size.width())
}

#[inline(always)]
pub fn phase<S: Simd>(board: &Board<S>) -> usize {
    (board.stones() / PHASE_STONES).min(PHASES - 1)
}

/// The best rank that the mover has anywhere, with the best that the opponent has.
#[inline(always)]
pub fn best_ranks<S: Simd>(board: &Board<S>) -> usize {
    board.best(board.to_move()) as usize * Rank::COUNT + board.best(!board.to_move()) as usize
}

/// The mover's rank on a cell, with the opponent's.
#[inline(always)]
pub fn rank_pair<S: Simd>(board: &Board<S>, point: Point) -> usize {
    board.rank(point, board.to_move()) as usize * Rank::COUNT + board.rank(point, !board.to_move()) as usize
}

/// The cells on which either side would make a three or more. There are about fifteen.
#[inline(always)]
pub fn threat_cells<S: Simd>(board: &Board<S>) -> Bitboard {
    board.at_least(Rank::Three, Color::Black) | board.at_least(Rank::Three, Color::White)
}

/// What a move makes and breaks on one of its lines.
#[inline(always)]
pub fn gate_kind<S: Simd>(board: &Board<S>, point: Point, direction: Direction) -> usize {
    // A table spares the policy two unpackings and a product on each line of each move.
    static KINDS: [[u16; 256]; 2] = {
        let (mut kinds, mut pair) = ([[0; 256]; 2], 0);
        while pair < 256 {
            let black = Shape::unpack(pair as u8, Color::Black) as usize;
            let white = Shape::unpack(pair as u8, Color::White) as usize;
            kinds[0][pair] = 2 * (black * Shape::COUNT + white) as u16;
            kinds[1][pair] = 2 * (white * Shape::COUNT + black) as u16;
            pair += 1;
        }
        kinds
    };
    let pair = board.scan().planes().0[direction as usize][slot(point, 0)];
    usize::from(KINDS[board.to_move()][usize::from(pair)]) + direction as usize / 2
}

/// Calls `each` with every foul of Black's and every double three that is none, and its number among [`FOULS`].
/// A cell's own lines cannot tell the two apart.
#[inline(always)]
pub fn fouls<S: Simd>(board: &mut Board<S>, mut each: impl FnMut(Point, usize)) {
    if !board.rule().has_fouls(Color::Black) || board.best(Color::Black) < Rank::DoubleThree {
        return;
    }
    for point in board.at_least(Rank::DoubleThree, Color::Black).iter() {
        let foul = board.is_foul(point);
        if foul || board.rank(point, Color::Black) == Rank::DoubleThree {
            each(point, usize::from(foul) * Rank::COUNT + board.rank(point, Color::White) as usize);
        }
    }
}

/// Wide enough for offsets both ways, so that one subtraction gives a place in [`OFFSET_CLASSES`].
const SPAN: usize = 2 * Point::STRIDE;
/// The place of offset zero.
const ORIGIN: usize = Point::STRIDE * SPAN + Point::STRIDE;

/// The class of each offset: its longer and its shorter side, each capped. The second half is all zero
/// and stands for a move that was never made.
static OFFSET_CLASSES: [u8; 2 * SPAN * SPAN] = {
    let mut classes = [0; _];
    let mut place = 0;
    while place < SPAN * SPAN {
        let (dx, dy) = ((place % SPAN).abs_diff(Point::STRIDE), (place / SPAN).abs_diff(Point::STRIDE));
        let (long, short) = if dx > dy { (dx, dy) } else { (dy, dx) };
        classes[place] =
            (if long < FAR { long } else { FAR } * (FAR + 1) + if short < FAR { short } else { FAR }) as u8;
        place += 1;
    }
    classes
};

/// Finds the rows that the policy adds for a move: its pair of ranks, and its offsets from the last two moves.
#[derive(Clone, Copy)]
pub struct Context {
    origins: [usize; 2],
}

impl Context {
    pub const ROWS: usize = RANK_PAIRS + 2 * OFFSETS;

    #[inline(always)]
    pub fn new<S: Simd>(board: &Board<S>) -> Self {
        let origin = |from: Option<Point>| from.map_or(SPAN * SPAN, |from| ORIGIN - Self::place(from));
        Self { origins: [origin(board.recent()[0]), origin(board.recent()[1])] }
    }

    #[inline(always)]
    fn place(point: Point) -> usize {
        point.y() * SPAN + point.x()
    }

    #[inline(always)]
    pub fn rows<S: Simd>(self, board: &Board<S>, point: Point) -> [usize; 3] {
        let class =
            |origin: usize| usize::from(OFFSET_CLASSES[(origin + Self::place(point)) % OFFSET_CLASSES.len()]);
        [
            rank_pair(board, point),
            RANK_PAIRS + class(self.origins[0]),
            RANK_PAIRS + OFFSETS + class(self.origins[1]),
        ]
    }
}
