//! A tournament as the user describes it. The flags and the keys of the TOML file are the same fields.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde::Deserialize;

use super::EngineSpec;
use crate::app::arena::{Contestant, Draw, Entrant, Resign, Setup, Sprt};
use crate::app::cli::opening_set::{SETS, load_openings};
use crate::app::cli::source::{name, read_file};
use crate::app::settings_file::from_toml;
use crate::game::Rule;
use crate::grid::{Point, Size};

#[derive(clap::Args, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// freestyle, standard, renju, caro6 or caro, or a Gomocup code [default: freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board: 15 or 20x15, with sides from 5 to 22 [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
    /// Openings for each encounter, each played with both colours [default: 50, or 50000 with --sprt]
    #[arg(long, value_name = "N")]
    pub pairs: Option<u32>,
    /// A file of openings or of games, or `balanced`, `named` or `none` [default: balanced, or none with --swap2]
    #[arg(long, value_name = "SET")]
    pub openings: Option<PathBuf>,
    /// Cut each opening after this many moves
    #[arg(long, value_name = "N")]
    pub plies: Option<NonZeroU16>,
    /// The engines settle the first stones and their colours by Swap2, and take turns to open
    #[arg(long)]
    pub swap2: bool,
    /// Shuffle the openings, and vary our own engine's chance
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// The first engine meets each of the others, in place of a round robin
    #[arg(long)]
    pub gauntlet: bool,
    /// Stop once the first engine is shown to be ELO0 or ELO1 ahead of the second
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = parse_sprt, allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Call a game drawn once it has this many stones
    #[arg(long, value_name = "STONES")]
    pub draw_after: Option<u16>,
    /// End a game once both engines' scores have been this far from 0, for the same winner, for this many moves each
    #[arg(long, value_name = "SCORE,MOVES")]
    pub resign: Option<Resign>,
    /// Draw a game of this many stones once both engines' scores have been this close to 0 for this many moves each
    #[arg(long, value_name = "SCORE,MOVES,STONES")]
    pub draw: Option<Draw>,
    /// Games to play at once [default: 1]
    #[arg(long, short = 'j', value_name = "N")]
    pub concurrency: Option<NonZeroU16>,
    #[arg(skip)]
    pub event: Option<String>,
    #[arg(skip)]
    pub anchor: Option<String>,
    #[arg(skip)]
    pub each: EngineSpec,
    #[arg(skip)]
    pub engine: Vec<EngineSpec>,
}

pub fn parse_sprt(text: &str) -> Result<Sprt> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[elo0, elo1]) => Ok(Sprt::new(elo0, elo1)),
        Ok(&[elo0, elo1, alpha, beta]) => Ok(Sprt { elo0, elo1, alpha, beta }),
        _ => Err(anyhow!("expected two or four numbers, such as 0,10 or 0,10,0.05,0.05")),
    }
}

impl Plan {
    /// Reads a TOML file, whose paths start from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        let mut plan: Self = from_toml(&read_file(path)?).with_context(|| name(path))?;
        let folder = path.parent().unwrap_or(path);
        plan.openings = plan.opening_file().map(|file| folder.join(file)).or(plan.openings);
        plan.engine.iter_mut().chain([&mut plan.each]).for_each(|engine| engine.start_from(folder));
        Ok(plan)
    }

    /// This plan, with `base` to fill in what it leaves out.
    pub fn over(self, base: Self) -> Self {
        Self {
            rule: self.rule.or(base.rule),
            size: self.size.or(base.size),
            pairs: self.pairs.or(base.pairs),
            openings: self.openings.or(base.openings),
            plies: self.plies.or(base.plies),
            swap2: self.swap2 || base.swap2,
            seed: self.seed.or(base.seed),
            gauntlet: self.gauntlet || base.gauntlet,
            sprt: self.sprt.or(base.sprt),
            draw_after: self.draw_after.or(base.draw_after),
            resign: self.resign.or(base.resign),
            draw: self.draw.or(base.draw),
            event: self.event.or(base.event),
            anchor: self.anchor.or(base.anchor),
            concurrency: self.concurrency.or(base.concurrency),
            each: self.each.over(&base.each),
            engine: [base.engine, self.engine].concat(),
        }
    }

    /// Fills in the defaults, finds the engines and reads the openings.
    pub fn resolve(&self) -> Result<(Setup, Vec<Entrant>)> {
        ensure!(self.each.name.is_none(), "a name belongs under [[engine]], not under [each]");
        let (mut engines, mut entrants) = (Vec::<Contestant>::new(), Vec::new());
        for (number, spec) in (1..).zip(&self.engine) {
            let resolved = spec.clone().over(&self.each).resolve();
            let (mut contestant, entrant) = resolved.with_context(|| format!("engine {number}"))?;
            if spec.name.is_none() && engines.iter().any(|other| other.name == contestant.name) {
                contestant.name += &format!("-{number}");
            }
            engines.push(contestant);
            entrants.push(entrant);
        }
        let (rule, size) = (self.rule.unwrap_or_default(), self.size.unwrap_or_default());
        let setup = Setup {
            rule,
            size,
            gauntlet: self.gauntlet,
            pairs: self.pairs.unwrap_or(if self.sprt.is_some() { 50_000 } else { 50 }),
            seed: self.seed.unwrap_or(0),
            swap2: self.swap2,
            draw_after: self.draw_after,
            resign: self.resign,
            draw: self.draw,
            sprt: self.sprt,
            engines,
            openings: self.openings(rule, size)?,
        };
        setup.check()?;
        Ok((setup, entrants))
    }

    pub fn has_balanced_openings(&self) -> bool {
        self.opening_set() == Path::new(SETS[0])
    }

    pub fn opening_file(&self) -> Option<&Path> {
        self.openings.as_deref().filter(|name| !SETS.iter().any(|set| *name == Path::new(set)))
    }

    fn opening_set(&self) -> &Path {
        self.openings.as_deref().unwrap_or(Path::new(if self.swap2 { "none" } else { SETS[0] }))
    }

    fn openings(&self, rule: Rule, size: Size) -> Result<Vec<Vec<Point>>> {
        let mut openings = load_openings(self.opening_set(), rule, size, self.plies)?;
        if let Some(seed) = self.seed {
            openings.shuffle(&mut Pcg64::seed_from_u64(seed.into()));
        }
        Ok(openings.iter().map(|opening| opening.moves().to_vec()).collect())
    }
}
