//! One random net, from storing its memories to its results.

use super::*;

#[derive(Clone)]
pub struct Findings {
    /// With this net added.
    pub tally: Tally,
    pub words: Vec<String>,
    pub census: Rc<Census>,
}

/// The net with this number, of the kind that the tally counts.
pub async fn try_net(settings: Settings, seed: u32, number: u32, mut tally: Tally) -> Findings {
    let Settings { study, units, activity, diagonal, coding, .. } = settings;
    let dynamics = Dynamics { zero_one: coding == Coding::Bits, temperature: 0.0 };
    let mut random = Random::nth(seed, Stream::Data, number);
    let count = if study == Study::Asymmetric { 1 } else { tally.memories };
    let patterns = capacity::random_patterns(count, units, activity, &mut random);
    let weights = Weights::train_async(patterns.view(), RULES[tally.rule], diagonal).await.expect(SHAPES_FIT);
    let patterns = Vec::from_iter(as_flat(patterns.view()).chunks(units));
    let mut words = vec![format!("{} in {units} units.", counted_memories(count))];
    let mut census = Rc::default();
    match study {
        Study::Census => {
            census = Rc::new(Census::new(&patterns, capacity::attractors(&weights, dynamics).await.expect(SHAPES_FIT)))
        }
        Study::Asymmetric => {
            let weights = weights.skew(1.0, 1, random.bits());
            let mut net = Hopfield::new(weights, patterns[0].to_vec(), Order::Random, Ties::Keep, 0)
                .expect(SHAPES_FIT)
                .with(dynamics);
            let ending = capacity::ending(&mut net, &mut random);
            tally.counts[ending as usize] += 1.0;
            tally.trials += 1.0;
            words = vec![format!("Random weights among {units} units: {}.", display::ENDINGS[ending as usize])];
        }
        Study::Flips => {
            for memory in patterns.iter().take(RECALLS) {
                let net = Hopfield::new(weights.clone(), memory.to_vec(), Order::Synchronous, Ties::Plus, 0)
                    .expect(SHAPES_FIT)
                    .with(dynamics);
                tally.counts[0] += (0..units).filter(|&unit| net.response(unit) != memory[unit]).count() as f64;
                tally.trials += units as f64;
            }
        }
        Study::Errors | Study::Load | Study::Rules => {
            let (picks, mut errors) = (RECALLS.min(count), vec![]);
            for pick in 0..picks {
                // Storkey's rule favours recent memories, so they are picked from the whole list.
                let memory = patterns[(pick * count / picks + number as usize + 1) % count];
                let wrong = capacity::recall_errors(&weights, memory, dynamics, random.bits()).await.expect(SHAPES_FIT);
                let bar = BARS.iter().position(|&most| 100 * wrong < (most + 1) * units && (most > 0 || wrong == 0));
                tally.counts[bar.unwrap_or(BARS.len() - 1)] += 1.0;
                tally.recalled += f64::from(20 * wrong <= units);
                tally.trials += 1.0;
                errors.push(wrong.to_string());
            }
            words.push(format!("Wrong units after each recall: {}.", errors.join(", ")));
        }
    }
    Findings { tally, words, census }
}
