//! What the scan and the sort see in a position: shapes, ranks, the threat to be met and its defences.

use super::Score;
use crate::evaluate::{classic, score};
use crate::game::{Error, Position};
use crate::grid::{Color, Point};
use crate::platform::simd::Portable;
use crate::scan::Shape;
use crate::sort::{Board, Rank, Threat};

/// The threats of both sides, as `tengen explain` shows them. They need no engine and no search.
///
/// ```
/// use tengen::{Color, Position, Rank, Rule, Size, Threat, Threats};
///
/// let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 a1 i8 o1 j8")?;
/// let threats = Threats::new(&position)?;
/// assert_eq!(threats.threat(), Threat::OpenFour);
/// assert_eq!(threats.defences(), ["g8".parse()?, "k8".parse()?]);
/// assert_eq!(threats.rank("f8".parse()?, Color::Black), Rank::Four);
/// # Ok::<(), tengen::Error>(())
/// ```
#[derive(Clone)]
pub struct Threats {
    board: Box<Board<Portable>>,
    threat: Threat,
    defences: Vec<Point>,
    forced: Option<Score>,
}

impl Threats {
    /// It fails only if the game is over.
    pub fn new(position: &Position) -> Result<Self, Error> {
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let mut board = Board::new(Portable, position);
        let (threat, replies) = board.replies();
        let defences: Vec<Point> =
            replies.iter().filter(|&point| threat != Threat::None && board.is_legal(point)).collect();
        let is_lost = threat != Threat::None && defences.is_empty();
        let win = board.quick_win().map(|win| score::win_at(win.plies));
        let forced = win.or(is_lost.then(|| -score::win_at(threat.plies_to_lose()))).map(Score);
        Ok(Self { board, threat, defences, forced })
    }

    /// What the opponent of the side to move threatens.
    pub fn threat(&self) -> Threat {
        self.threat
    }

    /// The moves that may meet that threat or put it off, row by row. Any other loses, unless it wins first.
    /// With no threat the list is empty.
    pub fn defences(&self) -> &[Point] {
        &self.defences
    }

    /// The win or loss of the side to move, if it is so near that the threats alone decide it.
    pub fn forced_score(&self) -> Option<Score> {
        self.forced
    }

    /// What `color` would make by playing here. A point that is no empty cell has [`Rank::Nothing`].
    pub fn rank(&self, point: Point, color: Color) -> Rank {
        if self.is_empty(point) { self.board.rank(point, color) } else { Rank::Nothing }
    }

    /// What it would make in the row, the column, the falling diagonal and the rising one.
    pub fn shapes(&self, point: Point, color: Color) -> [Shape; 4] {
        if self.is_empty(point) { self.board.scan().shapes(point, color) } else { [Shape::Dead; 4] }
    }

    /// The hand-set worth of those shapes, by which level 1 plays.
    pub fn classic_score(&self, point: Point, color: Color) -> i32 {
        if self.is_empty(point) { classic::cell_score(&self.board, point, color) } else { 0 }
    }

    fn is_empty(&self, point: Point) -> bool {
        self.board.empty().contains(point)
    }
}
