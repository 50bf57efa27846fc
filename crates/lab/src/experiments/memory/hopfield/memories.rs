//! The stored patterns and their weights, which last from one cue to the next.

use super::*;
use neuroid_core::hopfield::Weights;
use neuroid_core::jobs::Job;
use std::cell::OnceCell;

/// Memories past this many get no card, and the status leaves their stability out.
pub const MAX_SHOWN: usize = 100;
/// Their stability is known at once if it takes up to about so many milliseconds. Otherwise a widget goes on with it.
const FIRST_CHECK: usize = 12;
const MAX_EDITED: usize = 2000;
const ART_SIZE: [usize; 2] = [20, 20];

pub struct Memories {
    /// The named ones, then the random ones.
    pub patterns: Rc<[Vec<i8>]>,
    pub names: Vec<String>,
    pub weights: Job<Weights>,
    /// The weights that were set by hand.
    pub links: Vec<(usize, usize, f64)>,
    /// Everything that they were made from.
    made_from: Vec<Value>,
    ties: Ties,
    dynamics: Dynamics,
    /// Whether each is a fixed point: the shown ones, and the others, which are only checked for a reading.
    checks: OnceCell<[Job<Vec<bool>>; 2]>,
}

impl Memories {
    pub fn new(setup: &Setup, settings: &Settings, last: Option<&Rc<Self>>) -> Result<Rc<Self>> {
        let keys = [
            "width",
            "height",
            "pictures",
            "random",
            "rule",
            "diagonal",
            "cut",
            "ties",
            "coding",
            "asymmetry",
            "links",
            "patterns",
            "names",
        ];
        let made_from = keys.into_iter().chain(["seed"]).map(|key| setup.get(key)).collect::<Result<Vec<_>>>()?;
        if let Some(last) = last.filter(|last| last.made_from.iter().zip(&made_from).all(|(a, b)| a.is_same(b))) {
            return Ok(last.clone());
        }
        let (size, units) = ([settings.width, settings.height], settings.width * settings.height);
        let (names, mut patterns) = match (setup.data.get("patterns"), settings.pictures) {
            (Some(patterns), _) => import::given(patterns, setup.data.get("names"), size)?,
            (None, Pictures::Drawings) => art(include_str!("pictures.txt"), 6, size),
            (None, Pictures::Face) => art(include_str!("pictures.txt"), 1, size),
            (None, Pictures::Letters) => art(include_str!("letters.txt"), 10, size),
            (None, Pictures::None) => (vec![], vec![]),
        };
        let links = setup.data.get("links").map_or(Ok(vec![]), |links| read_links(links, units))?;
        check_load(settings, patterns.len() + settings.random, !links.is_empty())?;
        let mut random = Random::new(setup.seed, Stream::Data);
        patterns.extend((0..settings.random).map(|_| (0..units).map(|_| random.sign()).collect()));
        let patterns = Rc::<[_]>::from(patterns);
        let (stored, edited, seed) = (patterns.clone(), links.clone(), setup.seed);
        let Settings { rule, diagonal, cut, asymmetry, .. } = *settings;
        let weights = Job::new(async move {
            let learned = Weights::train_async(stacked(&stored, units).view(), rule, diagonal).await.expect(SHAPES_FIT);
            learned.cut(cut, seed).skew(asymmetry, stored.len(), seed).edit(&edited).expect(SHAPES_FIT)
        });
        Ok(Rc::new(Self {
            patterns,
            names,
            weights,
            links,
            made_from,
            ties: settings.ties,
            dynamics: settings.dynamics(),
            checks: OnceCell::new(),
        }))
    }

    pub fn name(&self, index: usize) -> String {
        self.names.get(index).cloned().unwrap_or_else(|| format!("random {}", index + 1 - self.names.len()))
    }

    /// For every memory, 1 if it is a fixed point. Empty until the weights are known.
    pub fn finish_checks(&self) -> Vec<u8> {
        let results = self.checks().into_iter().flatten().filter_map(|check| check.work(usize::MAX));
        results.flatten().map(|&is_stable| is_stable.into()).collect()
    }

    /// Whether each of the shown memories is a fixed point. Empty until that is known.
    pub fn stable(&self) -> &[bool] {
        self.checks().and_then(|[shown, _]| shown.work(0)).map_or(&[], |stable| stable)
    }

    /// As [`Model::refine`].
    pub fn refine(&self) -> bool {
        self.checks().is_some_and(|[shown, _]| shown.refine())
    }

    fn checks(&self) -> Option<&[Job<Vec<bool>>; 2]> {
        let (weights, shown) = (self.weights.work(0)?, self.patterns.len().min(MAX_SHOWN));
        Some(self.checks.get_or_init(|| {
            let checks = [0..shown, shown..self.patterns.len()].map(|range| {
                let (weights, patterns, ties, dynamics) =
                    (weights.clone(), self.patterns.clone(), self.ties, self.dynamics);
                Job::new(async move {
                    let states = stacked(&patterns[range], weights.units());
                    weights.fixes_async(states.view(), ties, dynamics).await.expect(SHAPES_FIT)
                })
            });
            checks[0].work(FIRST_CHECK);
            checks
        }))
    }
}

/// Of two rows for one link, the last counts.
fn read_links(rows: &Value, units: usize) -> Result<Vec<(usize, usize, f64)>> {
    length(rows, "links", 0..=MAX_EDITED, "")?;
    let mut links: Vec<(usize, usize, f64)> = vec![];
    for (index, row) in rows.items("links")?.enumerate() {
        let field = format!("links[{index}]");
        row.reals(&field, Some(3))?;
        let [to, from] = [0, 1].map(|end| row.item(end).whole(&format!("{field}[{end}]"), 0..=units as u32 - 1));
        let link = (to? as usize, from? as usize, row.item(2).real(&format!("{field}[2]"), -100.0..=100.0)?);
        links.retain(|old| (old.0, old.1) != (link.0, link.1));
        links.push(link);
    }
    Ok(links)
}

/// Keeps storing within a second or two, and the weights within 32 MB.
fn check_load(settings: &Settings, count: usize, is_edited: bool) -> Result<()> {
    let units = settings.width * settings.height;
    let (stored, cut) =
        if settings.rule == Learning::Hebb { (1 << 23, 1u64 << 32) } else { ((1 << 21).min(1000 * units), 1 << 31) };
    let (most, reason) = match (cut / (units * units) as u64).min(stored as u64) as usize {
        most if (settings.cut > 0.0 || settings.asymmetry > 0.0 || is_edited) && most < stored / units => {
            (most, " with cut, asymmetric or edited links")
        }
        _ => (stored / units, ""),
    };
    let allowed = format!("at most {most} for {units} units under this rule{reason}");
    if count > most {
        Err(Error::invalid("The number of memories (patterns and random)", &count, &allowed))
    } else {
        Ok(())
    }
}

/// The first `count` of some pictures drawn side by side under their names, stretched to `size`.
fn art(text: &str, count: usize, size: [usize; 2]) -> (Vec<String>, Vec<Vec<i8>>) {
    let lines = Vec::from_iter(text.lines());
    let picture = |index: usize| {
        let is_inked = |cell: usize| {
            lines[1 + cell / ART_SIZE[0]].as_bytes()[index * (ART_SIZE[0] + 1) + cell % ART_SIZE[0]] == b'#'
        };
        (0..size[0] * size[1]).map(|cell| if is_inked(matching_cell(cell, size, ART_SIZE)) { 1 } else { -1 }).collect()
    };
    (lines[0].split(' ').take(count).map(String::from).collect(), (0..count).map(picture).collect())
}
