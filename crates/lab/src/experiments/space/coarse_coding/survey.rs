//! The mean error at each field width, gathered trial by trial.

use super::*;
use std::cell::{OnceCell, RefCell};

pub const WIDTHS: [f64; 12] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 4.0, 8.0];
const SURVEY_TRIALS: u32 = 300;

pub struct Survey {
    pub conditions: Conditions,
    populations: OnceCell<Vec<Population>>,
    /// The trials so far, and their total error at each width.
    progress: RefCell<(u32, [f64; WIDTHS.len()])>,
}

impl Survey {
    pub fn new(conditions: Conditions) -> Self {
        Self { conditions, populations: OnceCell::new(), progress: RefCell::default() }
    }

    /// Adds a trial, unless all are done. Every width meets the same stimulus, deaths and noise, so they compare fairly.
    pub fn extend(&self) -> bool {
        let (trials, totals) = &mut *self.progress.borrow_mut();
        if *trials == SURVEY_TRIALS {
            return false;
        }
        let Conditions { seed, size, noise, decoder, .. } = self.conditions;
        let populations = self.populations.get_or_init(|| WIDTHS.iter().map(|&it| Population::new(size, it)).collect());
        let mut random = Random::nth(seed, Stream::Data, *trials);
        let (stimulus, alive) = (populations[0].random_stimulus(&mut random), self.conditions.survivors(&mut random));
        for (total, population) in totals.iter_mut().zip(populations) {
            let activities = population.respond(stimulus, &alive, noise, &mut random.clone());
            *total += distance(stimulus, population.decode(&activities, decoder));
        }
        *trials += 1;
        true
    }

    /// Empty before the first trial.
    pub fn errors(&self) -> Vec<f64> {
        let (trials, totals) = *self.progress.borrow();
        totals.iter().filter(|_| trials > 0).map(|total| total / f64::from(trials)).collect()
    }
}
