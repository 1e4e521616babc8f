//! The file of training games. `docs/training.md` gives the format.
//!
//! It only grows, by whole records, so the one harm that a kill can do is a torn last record.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::arena::claim;
use crate::game::Rule;
use crate::grid::{Bitboard, Point, Size};

const MAGIC: &[u8; 8] = b"TENGEN-G";
const VERSION: u8 = 1;
/// The magic, the version, the rule and the fingerprint of the set-up.
const HEADER: usize = MAGIC.len() + 2 + 4;
const CELL_BITS: u32 = 9;
/// Scores are stored in 14 bits. This one stands for a forced win.
pub const CERTAIN: i32 = 8191;

/// One move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    /// The search's choice, which differs where the game explored another move.
    pub best: Point,
    /// For the side to move.
    pub score: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub number: u32,
    pub size: Size,
    /// How many of the turns were drawn at random, and have no score.
    pub opening: u8,
    pub turns: Vec<Turn>,
}

impl Game {
    fn to_bytes(&self) -> Vec<u8> {
        let cell = |point: Point| (point.y() * self.size.width() + point.x()) as u32;
        let sides = [self.size.width() as u8, self.size.height() as u8];
        let turns = self.turns.iter().map(|turn| {
            let score = turn.score.clamp(-CERTAIN, CERTAIN) as u32;
            cell(turn.played) | cell(turn.best) << CELL_BITS | score << (2 * CELL_BITS)
        });
        // The count is written twice, so that damage to it cannot pass for a torn end.
        let count = self.turns.len() as u32;
        let start =
            [count | !count << 16, self.number, u32::from_le_bytes([sides[0], sides[1], self.opening, 0])];
        let mut record: Vec<u8> = start.into_iter().chain(turns).flat_map(u32::to_le_bytes).collect();
        record.extend(crc32fast::hash(&record).to_le_bytes());
        record
    }

    /// The game at the start of the bytes and its length, or nothing if they end first.
    fn from_bytes(bytes: &[u8]) -> Result<Option<(Self, usize)>> {
        let words = bytes.as_chunks::<4>().0;
        let Some(first) = words.first().map(|&word| u32::from_le_bytes(word)) else { return Ok(None) };
        ensure!(first as u16 == !(first >> 16) as u16, "its length is damaged");
        let Some([_, number, [width, height, opening, _], turns @ .., checksum]) =
            words.get(..usize::from(first as u16) + 4)
        else {
            return Ok(None);
        };
        let length = 4 * (turns.len() + 4);
        ensure!(
            crc32fast::hash(&bytes[..length - 4]).to_le_bytes() == *checksum,
            "its checksum does not match"
        );
        let size = Size::new(usize::from(*width), usize::from(*height)).context("its size is impossible")?;
        let point = |bits: u32| {
            let cell = bits as usize % (1 << CELL_BITS);
            Point::at(cell % size.width(), (cell / size.width()).min(size.height()))
        };
        let turn = |word: u32| Turn {
            played: point(word),
            best: point(word >> CELL_BITS),
            score: word as i32 >> (2 * CELL_BITS),
        };
        let turns: Vec<Turn> = turns.iter().map(|&word| turn(u32::from_le_bytes(word))).collect();
        let mut taken = Bitboard::EMPTY;
        for turn in &turns {
            let is_free = |point: Point| size.contains(point) && !taken.contains(point);
            ensure!(is_free(turn.played) && is_free(turn.best), "it has a move on no empty cell");
            taken.insert(turn.played);
        }
        Ok(Some((Self { number: u32::from_le_bytes(*number), size, opening: *opening, turns }, length)))
    }
}

/// The rule, the whole games, and the length of the file up to the end of the last.
fn parse(bytes: &[u8]) -> Result<(Rule, Vec<Game>, usize)> {
    let Some([version, code, _, _, _, _, ..]) = bytes.strip_prefix(MAGIC) else {
        bail!("it is not a file of training games: it does not start with TENGEN-G");
    };
    ensure!(*version == VERSION, "its version is {version}, and this program reads {VERSION}");
    let rule =
        Rule::from_code((*code).into()).with_context(|| format!("it names the unknown rule {code}"))?;
    let (mut games, mut end) = (Vec::new(), HEADER);
    while let Some((game, length)) =
        Game::from_bytes(&bytes[end..]).with_context(|| format!("the game at byte {end}"))?
    {
        games.push(game);
        end += length;
    }
    Ok((rule, games, end))
}

/// Reads a file, which may still be growing.
pub fn read_games(path: &Path) -> Result<(Rule, Vec<Game>)> {
    let read = || parse(&fs::read(path)?).map(|(rule, games, _)| (rule, games));
    read().with_context(|| format!("cannot use {}", path.display()))
}

/// A file that is open for more games, and locked against other runs.
pub struct GameFile(File);

impl GameFile {
    /// Creates the file or takes it up again, and gives the numbers of the games that it holds.
    pub fn open(path: &Path, rule: Rule, fingerprint: u32) -> Result<(Self, HashSet<u32>)> {
        let file = claim(File::options().read(true).write(true).create(true).truncate(false), path)?;
        let mut file = file.context("another run is writing to it")?;
        let header = [MAGIC.as_slice(), &[VERSION, rule.code()], &fingerprint.to_le_bytes()].concat();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        if let Some(missing) = header.strip_prefix(bytes.as_slice()) {
            file.write_all(missing)?;
            return Ok((Self(file), HashSet::new()));
        }
        let (_, games, end) = parse(&bytes)?;
        ensure!(
            bytes.starts_with(&header),
            "it holds games of another rule, size, seed, node count or network"
        );
        if end < bytes.len() {
            file.set_len(end as u64)?;
            file.seek(SeekFrom::End(0))?;
        }
        Ok((Self(file), games.iter().map(|game| game.number).collect()))
    }

    pub fn append(&mut self, game: &Game) -> Result<()> {
        Ok(self.0.write_all(&game.to_bytes())?)
    }
}
