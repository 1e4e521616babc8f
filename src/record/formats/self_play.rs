//! The file of self-play games. `docs/training.md` gives the format.
//!
//! It only grows, by whole records, so the one harm that a kill can do is a torn last record.

use super::Games;
use crate::game::{Error, Outcome, Place, Rule};
use crate::grid::{Bitboard, Color, Point, Size};
use crate::record::{ReadOptions, Record};

pub const NAME: &str = "self-play games";
pub const MAGIC: &[u8; 8] = b"TENGEN-G";
/// Version 2 is the same without branches, and version 1 also without rivals or outcomes.
pub const VERSION: u8 = 3;
/// The magic, the version, the rule and the fingerprint of the set-up.
pub const HEADER: usize = MAGIC.len() + 2 + 4;
const CELL_BITS: u32 = 9;
const CELL_MASK: u32 = (1 << CELL_BITS) - 1;
/// In place of the cell played, it marks a rival of the move before. No board has so many cells.
const RIVAL: u32 = CELL_MASK;
/// In the same place, it starts a branch.
const BRANCH: u32 = CELL_MASK - 1;
/// Scores are stored in 14 bits. This one stands for a forced win.
pub const CERTAIN: i32 = 8191;
const OUTCOMES: [Option<Outcome>; 4] =
    [None, Some(Outcome::Win(Color::Black)), Some(Outcome::Win(Color::White)), Some(Outcome::Draw)];

/// A move that a search has scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move.
    pub point: Point,
    /// For the side that makes it, on the scale of [`Score::value`](crate::Score::value). A forced win is 8191.
    pub score: i32,
}

/// One move of a self-play game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelfPlayTurn {
    /// The move that the game went on with.
    pub played: Point,
    /// The search's choice, which differs where the game explored another move.
    pub best: ScoredMove,
    /// The moves that came close to it.
    pub rivals: Box<[ScoredMove]>,
}

/// A position that a search of a self-play game looked at, and a few scored moves from there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelfPlayBranch {
    /// How many of the game's moves come before it.
    pub ply: usize,
    /// The moves from there to the position. They have no score.
    pub path: Box<[Point]>,
    /// The moves that were searched.
    pub turns: Box<[SelfPlayTurn]>,
}

/// A game that the trainer played against itself, with the scores that it learns from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelfPlayGame {
    /// Its number among the games of its batch, from 1.
    pub number: u32,
    /// The board.
    pub size: Size,
    /// How many of the first turns have no score.
    pub opening: u8,
    /// The moves, Black first. They end as soon as the result is plain.
    pub turns: Vec<SelfPlayTurn>,
    /// None if it was not played out, or not recorded.
    pub outcome: Option<Outcome>,
    /// Lines that leave the game, for the trainer to learn from.
    pub branches: Vec<SelfPlayBranch>,
}

/// The content of a file that `tengen train` writes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelfPlayFile {
    /// The rule of all its games.
    pub rule: Rule,
    /// In the order in which they ended.
    pub games: Vec<SelfPlayGame>,
    /// Of the settings that they were played with, so that a run resumes only its own file.
    pub(crate) fingerprint: u32,
}

impl SelfPlayFile {
    /// Reads a file of any version. It may still be growing, so a last game that is cut off is left out.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::with_length(bytes).map(|(file, _)| file)
    }

    /// Writes a file of the latest version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header =
            [MAGIC.as_slice(), &[VERSION, self.rule.code()], &self.fingerprint.to_le_bytes()].concat();
        header.into_iter().chain(self.games.iter().flat_map(SelfPlayGame::to_bytes)).collect()
    }

    /// The file, and its length up to the end of the last whole game.
    pub(crate) fn with_length(bytes: &[u8]) -> Result<(Self, usize), Error> {
        let Some(&[version, code, a, b, c, d, ..]) = bytes.strip_prefix(MAGIC) else {
            return Err(Error::malformed(
                "it is not a file of training games: it does not start with TENGEN-G",
            ));
        };
        if !(1..=VERSION).contains(&version) {
            return Err(Error::Version { found: version.to_string(), newest: VERSION.into() });
        }
        let unknown = || Error::Malformed(format!("it names the unknown rule {code}"));
        let (rule, mut games, mut end) =
            (Rule::from_code(code.into()).ok_or_else(unknown)?, Vec::new(), HEADER);
        while let Some((game, length)) =
            SelfPlayGame::from_bytes(&bytes[end..]).map_err(|error| error.at(Place::Byte(end)))?
        {
            games.push(game);
            end += length;
        }
        Ok((Self { rule, games, fingerprint: u32::from_le_bytes([a, b, c, d]) }, end))
    }
}

/// Each game as a record, with the search's score and choice in the comments.
pub fn read(file: &SelfPlayFile, options: ReadOptions) -> Games<'_> {
    Box::new(file.games.iter().map(move |game| {
        let moves = game.turns.iter().map(|turn| turn.played);
        let mut record = Record::new(options.rule.unwrap_or(file.rule), game.size, moves);
        (record.result, record.round) = (game.outcome, game.number.to_string());
        let opening = game.opening.into();
        record.note_moves(opening, game.turns.iter().skip(opening), |node, SelfPlayTurn { best, .. }| {
            node.add_comment(&format!("best {}, score {}", best.point, best.score));
        });
        record.checked()
    }))
}

impl SelfPlayGame {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let cell = |point: Point| (point.y() * self.size.width() + point.x()) as u32;
        let word = |played: u32, ScoredMove { point, score }: ScoredMove| {
            played | cell(point) << CELL_BITS | (score.clamp(-CERTAIN, CERTAIN) as u32) << (2 * CELL_BITS)
        };
        let add_turns = |moves: &mut Vec<u32>, turns: &[SelfPlayTurn]| {
            for turn in turns {
                moves.push(word(cell(turn.played), turn.best));
                moves.extend(turn.rivals.iter().map(|&rival| word(RIVAL, rival)));
            }
        };
        let mut moves = Vec::new();
        add_turns(&mut moves, &self.turns);
        for SelfPlayBranch { ply, path, turns } in &self.branches {
            moves.push(BRANCH | (*ply as u32) << CELL_BITS | (path.len() as u32) << (2 * CELL_BITS));
            moves.extend(path.iter().map(|&point| word(cell(point), ScoredMove { point, score: 0 })));
            add_turns(&mut moves, turns);
        }
        let outcome = OUTCOMES.iter().position(|&known| known == self.outcome).unwrap_or(0);
        let facts = [self.size.width() as u8, self.size.height() as u8, self.opening, outcome as u8];
        // The count is written twice, so that damage to it cannot pass for a torn end.
        let count = moves.len() as u32;
        let start = [count | !count << 16, self.number, u32::from_le_bytes(facts)];
        let mut record: Vec<u8> = start.into_iter().chain(moves).flat_map(u32::to_le_bytes).collect();
        record.extend(crc32fast::hash(&record).to_le_bytes());
        record
    }

    /// The game at the start of the bytes and its length, or nothing if they end first.
    fn from_bytes(bytes: &[u8]) -> Result<Option<(Self, usize)>, Error> {
        let words = bytes.as_chunks::<4>().0;
        let Some(first) = words.first().map(|&word| u32::from_le_bytes(word)) else { return Ok(None) };
        ensure(first as u16 == !(first >> 16) as u16, "its length is damaged")?;
        let Some([_, number, [width, height, opening, outcome], moves @ .., checksum]) =
            words.get(..usize::from(first as u16) + 4)
        else {
            return Ok(None);
        };
        let length = 4 * (moves.len() + 4);
        ensure(
            crc32fast::hash(&bytes[..length - 4]).to_le_bytes() == *checksum,
            "its checksum does not match",
        )?;
        let size = Size::new(usize::from(*width), usize::from(*height))
            .ok_or_else(|| Error::malformed("its size is impossible"))?;
        let (own, branches) = moves.split_at(moves.iter().position(starts_branch).unwrap_or(moves.len()));
        let turns = read_turns(own, size, Bitboard::EMPTY)?;
        let branches = branches.chunk_by(|_, next| !starts_branch(next));
        let game = Self {
            number: u32::from_le_bytes(*number),
            size,
            opening: *opening,
            branches: branches.map(|words| read_branch(words, size, &turns)).collect::<Result<_, _>>()?,
            turns,
            outcome: *OUTCOMES
                .get(usize::from(*outcome))
                .ok_or_else(|| Error::malformed("its outcome is impossible"))?,
        };
        Ok(Some((game, length)))
    }
}

fn starts_branch(word: &[u8; 4]) -> bool {
    u32::from_le_bytes(*word) & CELL_MASK == BRANCH
}

fn read_branch(words: &[[u8; 4]], size: Size, game: &[SelfPlayTurn]) -> Result<SelfPlayBranch, Error> {
    let start = u32::from_le_bytes(words[0]);
    let (ply, length) = ((start >> CELL_BITS & CELL_MASK) as usize, (start >> (2 * CELL_BITS)) as usize);
    ensure(ply <= game.len(), "it has a branch after its end")?;
    let mut path = read_turns(&words[1..], size, game[..ply].iter().map(|turn| turn.played).collect())?;
    ensure(length <= path.len(), "it has a branch that is cut short")?;
    let turns = path.split_off(length).into();
    Ok(SelfPlayBranch { ply, path: path.iter().map(|turn| turn.played).collect(), turns })
}

fn read_turns(words: &[[u8; 4]], size: Size, mut taken: Bitboard) -> Result<Vec<SelfPlayTurn>, Error> {
    let mut turns = Vec::new();
    for words in words.chunk_by(|_, &next| u32::from_le_bytes(next) & CELL_MASK == RIVAL) {
        let point = |bits: u32| {
            let cell = (bits & CELL_MASK) as usize;
            let point = Point::at(cell % size.width(), (cell / size.width()).min(size.height()));
            ensure(size.contains(point) && !taken.contains(point), "it has a move on no empty cell")?;
            Ok::<_, Error>(point)
        };
        let rated = |&word: &[u8; 4]| {
            let word = u32::from_le_bytes(word);
            Ok::<_, Error>(ScoredMove {
                point: point(word >> CELL_BITS)?,
                score: word as i32 >> (2 * CELL_BITS),
            })
        };
        let (played, rivals) = (point(u32::from_le_bytes(words[0]))?, words[1..].iter().map(rated));
        turns.push(SelfPlayTurn {
            played,
            best: rated(&words[0])?,
            rivals: rivals.collect::<Result<_, _>>()?,
        });
        taken.insert(played);
    }
    Ok(turns)
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::malformed(otherwise)) }
}
