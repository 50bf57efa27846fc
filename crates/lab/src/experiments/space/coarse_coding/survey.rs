//! The mean error of the living units at each field width, over stimuli everywhere, gathered trial by trial.

use super::*;
use std::cell::RefCell;

pub const WIDTHS: [f64; 12] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 4.0, 8.0];
const SURVEY_TRIALS: u32 = 300;
/// Steps of these shares across and down, taken round and round, cover a row or a grid evenly at any count.
const STRIDES: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

impl Conditions {
    /// Every width meets the same stimulus and noise in a trial, so that they compare fairly.
    fn error_in(&self, trial: u32, population: &Population) -> f64 {
        let place = |axis: usize| (0.5 + f64::from(trial) * STRIDES[axis]).fract() * (self.size[axis] - 1) as f64;
        let stimulus = [place(0), place(1)];
        let mut random = Random::nth(self.seed, Stream::Data, trial);
        let activities = population
            .respond(stimulus, as_rows(&self.alive, self.size[0]), self.noise, &mut random)
            .expect(SHAPES_FIT);
        distance(stimulus, population.decode(activities.view(), self.decoder).expect(SHAPES_FIT))
    }

    /// What a finished survey finds for fields of this population's width.
    pub fn mean_error(&self, population: &Population) -> f64 {
        (0..SURVEY_TRIALS).map(|trial| self.error_in(trial, population)).sum::<f64>() / f64::from(SURVEY_TRIALS)
    }
}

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

    /// Adds a trial, unless all are done.
    pub fn extend(&self) -> bool {
        let (trials, totals) = &mut *self.progress.borrow_mut();
        if *trials == SURVEY_TRIALS {
            return false;
        }
        let size = self.conditions.size;
        let populations = self.populations.get_or_init(|| {
            WIDTHS.iter().map(|&it| Population::new((size[1], size[0]), it).expect(SHAPES_FIT)).collect()
        });
        for (total, population) in totals.iter_mut().zip(populations) {
            *total += self.conditions.error_in(*trials, population);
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
