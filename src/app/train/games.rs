//! The file of training games. `docs/training.md` gives the format.
//!
//! It only grows, by whole records, so the one harm that a kill can do is a torn last record.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::app::lock::open_exclusive;
use crate::game::{Outcome, Rule};
use crate::grid::{Bitboard, Color, Point, Size};

const MAGIC: &[u8; 8] = b"TENGEN-G";
/// Version 1 is the same without rivals or outcomes.
const VERSION: u8 = 2;
/// The magic, the version, the rule and the fingerprint of the set-up.
const HEADER: usize = MAGIC.len() + 2 + 4;
const CELL_BITS: u32 = 9;
/// In place of the cell played, it marks a rival of the move before. No board has so many cells.
const RIVAL: u32 = (1 << CELL_BITS) - 1;
/// Scores are stored in 14 bits. This one stands for a forced win.
pub const CERTAIN: i32 = 8191;
const OUTCOMES: [Option<Outcome>; 4] =
    [None, Some(Outcome::Win(Color::Black)), Some(Outcome::Win(Color::White)), Some(Outcome::Draw)];

/// A move, and its score for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rated {
    pub point: Point,
    pub score: i32,
}

/// One move of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    /// The search's choice, which differs where the game explored another move.
    pub best: Rated,
    /// The moves that came close to it.
    pub rivals: Box<[Rated]>,
}

impl Turn {
    /// A move that no search was asked about.
    pub fn unscored(point: Point) -> Self {
        Self { played: point, best: Rated { point, score: 0 }, rivals: Box::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub number: u32,
    pub size: Size,
    /// How many of the turns have no score.
    pub opening: u8,
    pub turns: Vec<Turn>,
    /// None if it was not played out, or not recorded.
    pub outcome: Option<Outcome>,
}

impl SelfPlayGame {
    fn to_bytes(&self) -> Vec<u8> {
        let cell = |point: Point| (point.y() * self.size.width() + point.x()) as u32;
        let word = |played: u32, Rated { point, score }: Rated| {
            played | cell(point) << CELL_BITS | (score.clamp(-CERTAIN, CERTAIN) as u32) << (2 * CELL_BITS)
        };
        let mut moves = Vec::new();
        for turn in &self.turns {
            moves.push(word(cell(turn.played), turn.best));
            moves.extend(turn.rivals.iter().map(|&rival| word(RIVAL, rival)));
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
    fn from_bytes(bytes: &[u8]) -> Result<Option<(Self, usize)>> {
        let words = bytes.as_chunks::<4>().0;
        let Some(first) = words.first().map(|&word| u32::from_le_bytes(word)) else { return Ok(None) };
        ensure!(first as u16 == !(first >> 16) as u16, "its length is damaged");
        let Some([_, number, [width, height, opening, outcome], moves @ .., checksum]) =
            words.get(..usize::from(first as u16) + 4)
        else {
            return Ok(None);
        };
        let length = 4 * (moves.len() + 4);
        ensure!(
            crc32fast::hash(&bytes[..length - 4]).to_le_bytes() == *checksum,
            "its checksum does not match"
        );
        let size = Size::new(usize::from(*width), usize::from(*height)).context("its size is impossible")?;
        let game = Self {
            number: u32::from_le_bytes(*number),
            size,
            opening: *opening,
            turns: read_turns(moves, size)?,
            outcome: *OUTCOMES.get(usize::from(*outcome)).context("its outcome is impossible")?,
        };
        Ok(Some((game, length)))
    }
}

fn read_turns(words: &[[u8; 4]], size: Size) -> Result<Vec<Turn>> {
    let (mut turns, mut taken) = (Vec::new(), Bitboard::EMPTY);
    for words in words.chunk_by(|_, &next| u32::from_le_bytes(next) & RIVAL == RIVAL) {
        let point = |bits: u32| {
            let cell = (bits & RIVAL) as usize;
            let point = Point::at(cell % size.width(), (cell / size.width()).min(size.height()));
            ensure!(size.contains(point) && !taken.contains(point), "it has a move on no empty cell");
            Ok(point)
        };
        let rated = |&word: &[u8; 4]| {
            let word = u32::from_le_bytes(word);
            Ok(Rated { point: point(word >> CELL_BITS)?, score: word as i32 >> (2 * CELL_BITS) })
        };
        let (played, rivals) = (point(u32::from_le_bytes(words[0]))?, words[1..].iter().map(rated));
        turns.push(Turn { played, best: rated(&words[0])?, rivals: rivals.collect::<Result<_>>()? });
        taken.insert(played);
    }
    Ok(turns)
}

/// The rule, the whole games, and the length of the file up to the end of the last.
fn parse(bytes: &[u8]) -> Result<(Rule, Vec<SelfPlayGame>, usize)> {
    let Some([version, code, _, _, _, _, ..]) = bytes.strip_prefix(MAGIC) else {
        bail!("it is not a file of training games: it does not start with TENGEN-G");
    };
    ensure!(
        (1..=VERSION).contains(version),
        "its version is {version}, and this program reads up to {VERSION}"
    );
    let rule =
        Rule::from_code((*code).into()).with_context(|| format!("it names the unknown rule {code}"))?;
    let (mut games, mut end) = (Vec::new(), HEADER);
    while let Some((game, length)) =
        SelfPlayGame::from_bytes(&bytes[end..]).with_context(|| format!("the game at byte {end}"))?
    {
        games.push(game);
        end += length;
    }
    Ok((rule, games, end))
}

/// Reads a file, which may still be growing.
pub fn read_games(path: &Path) -> Result<(Rule, Vec<SelfPlayGame>)> {
    let read = || parse_games(&fs::read(path)?);
    read().with_context(|| format!("cannot use {}", path.display()))
}

pub fn parse_games(bytes: &[u8]) -> Result<(Rule, Vec<SelfPlayGame>)> {
    parse(bytes).map(|(rule, games, _)| (rule, games))
}

/// What to do with a file whose games were played with other settings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foreign {
    Refuse,
    Keep,
}

/// A file that is open for more games, and locked against other runs.
pub struct SelfPlayWriter {
    file: File,
    path: PathBuf,
    numbers: HashSet<u32>,
    /// Whether its header gives an earlier version, which must be raised before a game is added.
    outdated: bool,
}

impl SelfPlayWriter {
    /// Creates the file or takes it up again.
    pub fn open(path: &Path, rule: Rule, fingerprint: u32, foreign: Foreign) -> Result<Self> {
        let open = || {
            let file =
                open_exclusive(File::options().read(true).write(true).create(true).truncate(false), path)?;
            let mut file = file.context("another run is writing to it")?;
            let header = [MAGIC.as_slice(), &[VERSION, rule.code()], &fingerprint.to_le_bytes()].concat();
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            if bytes.len() < HEADER && bytes.iter().zip(MAGIC).all(|(a, b)| a == b) {
                file.rewind()?;
                file.write_all(&header)?;
                bytes.clone_from(&header);
            }
            let (its_rule, games, end) = parse(&bytes)?;
            ensure!(
                its_rule == rule
                    && (foreign == Foreign::Keep || bytes[..HEADER].ends_with(&fingerprint.to_le_bytes())),
                "it holds games of another rule, size, seed, node count or network; play into a new file, and fit to both"
            );
            if end < bytes.len() {
                file.set_len(end as u64)?;
                file.seek(SeekFrom::End(0))?;
            }
            let numbers = games.iter().map(|game| game.number).collect();
            Ok(Self { file, path: path.into(), numbers, outdated: bytes[MAGIC.len()] < VERSION })
        };
        open().with_context(|| cannot_keep(path))
    }

    /// The games that it held when it was opened.
    pub fn numbers(&self) -> &HashSet<u32> {
        &self.numbers
    }

    pub fn append(&mut self, game: &SelfPlayGame) -> Result<()> {
        let mut append = || {
            if std::mem::take(&mut self.outdated) {
                self.file.seek(SeekFrom::Start(MAGIC.len() as u64))?;
                self.file.write_all(&[VERSION])?;
                self.file.seek(SeekFrom::End(0))?;
            }
            self.file.write_all(&game.to_bytes())
        };
        append().with_context(|| cannot_keep(&self.path))
    }
}

fn cannot_keep(path: &Path) -> String {
    format!("cannot keep games in {}", path.display())
}
