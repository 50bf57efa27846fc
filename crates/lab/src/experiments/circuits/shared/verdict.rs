//! What any circuit is doing, in words. Whatever was seen only by running ahead names the step that it holds to.

use super::*;

/// More values than this would not fit in the status line.
const MAX_LISTED_VALUES: usize = 7;

impl Circuit {
    pub fn verdict(&self, outcome: Outcome) -> Verdict {
        match outcome {
            Outcome::Diverged => Verdict::new(
                "diverged",
                "Diverged: feedback made the values grow until they overflowed. This is the last finite state.",
            )
            .rest(Rest::End)
            .pause_at("Back to the start", Edit::Restart(Map::new())),
            Outcome::Settled if self.moves_on() => self.outlook(),
            Outcome::Settled => self.settled(),
            Outcome::Cycle(period) => {
                Verdict::new("cycle", format!("Period {period}: the net repeats itself every {period} steps."))
            }
            Outcome::Running if Forecast::is_premature(&self.simulation) => {
                Verdict::new("running", "It is too early to say where this leads.")
            }
            Outcome::Running => self.outlook(),
        }
    }

    /// Whether a state that seems at rest is in fact leaving an unstable point, as yet too slowly to see.
    fn moves_on(&self) -> bool {
        let is_exact = self.simulation.next().is_some_and(|next| next == self.state());
        if is_exact || Forecast::is_premature(&self.simulation) {
            return false;
        }
        let forecast = self.forecast();
        self.simulation.time() < forecast.last_step && network::distance(self.state(), &forecast.end) > 1e-3
    }

    fn settled(&self) -> Verdict {
        let text = if self.state().len() <= MAX_LISTED_VALUES {
            let spell = |&value: &f64| number(if value.abs() < 1e-6 { 0.0 } else { value });
            format!("Settled at ({}).", Vec::from_iter(self.state().iter().map(spell)).join(", "))
        } else {
            "Settled.".into()
        };
        let verdict = Verdict::new("settled", text).rest(Rest::End);
        if self.final_stability() == Some(Stability::Unstable) {
            verdict.because("This balance is unstable: a tiny push can tip it.")
        } else {
            verdict
        }
    }

    fn outlook(&self) -> Verdict {
        let last = self.forecast().last_step;
        let (name, text) = match self.forecast().trend {
            Trend::Settles => ("settling", "On its way to a fixed point.".into()),
            Trend::Cycle(period) => ("nearing a cycle", format!("On its way to a cycle of period {period}.")),
            Trend::Overflows => ("growing", format!("Growing without limit: the values overflow near step {last}.")),
            Trend::Grows(size) => {
                ("growing", format!("Growing: values reach a size of {} by step {last}.", short(size)))
            }
            Trend::AwaitsInput => ("running", "An input changes too late in the run to say where this leads.".into()),
            Trend::Chaotic => (
                "chaotic",
                format!(
                    "Chaotic: small differences grow, and no cycle is found. Lyapunov exponent {}.",
                    self.exponent()
                ),
            ),
            Trend::Noisy => ("noisy", format!("With noise or a random order, it is still moving at step {last}.")),
            Trend::Shrinks { from, to } => {
                let ranges = told_apart(&[from, to]);
                (
                    "shrinking",
                    format!("Its movement shrinks, from a range of {} to {} by step {last}.", ranges[0], ranges[1]),
                )
            }
            Trend::Oscillates { period, swings } => {
                // The first and last swing are each timed to within a step.
                let decimals = (swings.ilog10() as usize).min(2);
                (
                    "oscillating",
                    format!("Oscillating, about once in {period:.decimals$} steps. No exact repeat is found."),
                )
            }
            Trend::Irregular => {
                ("oscillating", format!("Swinging unevenly, with no exact repeat found by step {last}."))
            }
            Trend::Drifts => ("drifting", format!("Drifting, and not at rest by step {last}.")),
        };
        Verdict::new(name, text)
    }

    /// The Lyapunov estimate in words.
    pub fn exponent(&self) -> String {
        match self.forecast().exponent {
            None if self.forecast().trend == Trend::Overflows => "none, since the net blows up".into(),
            None => "none, since a step unit meets its threshold, where it has no derivative".into(),
            Some(exponent) if exponent.is_infinite() => "−∞: small differences vanish altogether".into(),
            Some(exponent) if rounded(exponent, 3) == 0.0 => "0.000 per step".into(),
            Some(exponent) => format!("{exponent:+.3} per step").replace('-', "−"),
        }
    }

    pub fn exponent_panel(&self, context: &Context) -> Panel {
        Panel::note("lyapunov", "Lyapunov exponent: above zero, small differences grow", &self.exponent())
            .data(context, || DataTable::default().numbers("lyapunov", self.lyapunov().into_numbers()))
    }
}
