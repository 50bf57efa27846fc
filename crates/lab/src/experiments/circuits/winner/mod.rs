//! Units that inhibit each other until only the strongest is left.

mod display;
mod wiring;

use super::shared::*;

choices!(enum Form { Recurrent: "recurrent" "Recurrent", SumUnit: "sum" "Recurrent, with a sum unit", Feedforward: "feedforward" "Feedforward" });
choices!(enum Drive { Pulse: "pulse" "A pulse at the start", Clamped: "clamped" "Clamped on" });
choices!(enum Example { Close: "close" "Six close rivals", Three: "three" "1, 0.9, 0.8", Four: "four" "1, 2, 3, 1", Equal: "equal" "Two equal" });

settings! {
    /// How the inhibition is wired.
    form: Form = Setting::choice("Form", Form::CHOICES).primary();
    /// How strongly each unit inhibits each other one in the recurrent forms. 1/(n − 1) is the most that is safe.
    inhibition: f64 = Setting::real("Inhibition", 0.15, 0.0..=2.0).primary();
    /// Whether the recurrent forms get the input once or at every step.
    drive: Drive = Setting::choice("Input", Drive::CHOICES).primary();
    /// Whether the outputs are shown and read as shares of their sum. The loop itself is not changed.
    normalise: bool = Setting::flag("Normalise the read-out", false).live().primary();
    /// What a unit of the feedforward form must exceed.
    threshold: f64 = Setting::real("Threshold", 1.0, -1.0..=3.0);
    /// The built-in inputs.
    example: Example = Setting::choice("Inputs", Example::CHOICES);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "winner",
    title: "Winner-take-all",
    prose: prose!("winner"),
    step: "step",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "2 to 16 inputs, from 0 to 1000.").instead_of("your inputs", &["example"])
    ],
    readings: &[
        ("state", "The outputs."),
        ("contrasts", "Each input less the mean of the others: the feedforward form's sums."),
    ],
    presets: &[
        Preset { id: "pulse", title: "Recurrent", settings: "" },
        Preset { id: "clamped", title: "Clamped input", settings: "example=three&inhibition=0.5&drive=clamped" },
        Preset { id: "sum", title: "With a sum unit", settings: "form=sum&normalise=true" },
        Preset { id: "feedforward", title: "Feedforward", settings: "form=feedforward&example=four" },
        Preset { id: "tie", title: "A tie", settings: "example=equal&inhibition=0.5" },
    ],
    cover: ("pulse", 2),
    warm_up: 0,
    start,
};

const MAX_RIVALS: usize = 16;

#[derive(Clone)]
struct Contest {
    settings: Settings,
    inputs: Vec<f64>,
    /// Its last units are the outputs.
    circuit: Circuit,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let inputs = match (setup.data.get("inputs"), settings.example) {
        (Some(given), _) => {
            length(given, "inputs", 2..=MAX_RIVALS, "numbers")?;
            given.items("inputs")?.map(|input| input.real("Each of inputs", 0.0..=1000.0)).collect::<Result<_>>()?
        }
        (None, Example::Close) => vec![1.2, 1.1, 1.0, 0.9, 0.95, 1.15],
        (None, Example::Three) => vec![1.0, 0.9, 0.8],
        (None, Example::Four) => vec![1.0, 2.0, 3.0, 1.0],
        (None, Example::Equal) => vec![1.0, 1.0],
    };
    Ok(Box::new(Contest { circuit: Circuit::new(wiring::blueprint(&settings, &inputs)), settings, inputs }))
}

impl Contest {
    /// The height of the stage, which must not move while an input is dragged.
    fn top(&self) -> f64 {
        let largest = magnitude(&self.inputs);
        [1.5, 4.0].into_iter().find(|&top| largest <= top).unwrap_or_else(|| round_interval(largest))
    }

    fn first_output(&self) -> usize {
        self.circuit.blueprint.count() - self.inputs.len()
    }

    fn outputs(&self) -> Vec<f64> {
        self.outputs_in(self.circuit.state())
    }

    fn outputs_in(&self, state: &[f64]) -> Vec<f64> {
        let outputs = &state[self.first_output()..];
        let total: f64 = outputs.iter().sum();
        let divisor = if self.settings.normalise && total > 0.0 { total } else { 1.0 };
        outputs.iter().map(|output| output / divisor).collect()
    }

    fn oscillating(&self, period: u32) -> Verdict {
        let verdict = Verdict::new("oscillating", format!("Oscillating with period {period}."));
        let mut cycle = self.circuit.simulation.past().take(period as usize);
        if cycle.any(|(_, state)| self.active(state).is_empty()) {
            verdict.because("Too much inhibition silences all, and the input revives them.")
        } else {
            verdict
        }
    }

    fn competing(&self) -> Verdict {
        if self.settings.form == Form::Feedforward {
            return Verdict::new("competing", "One step gives the answer.").suggest(Needs::Tools, "Drag the inputs.");
        }
        let active = self.active(self.circuit.state()).len();
        let verdict = Verdict::new("competing", format!("Undecided, with {} on.", counted(active, "unit")));
        if self.settings.inhibition == 0.0 {
            verdict.because("With no inhibition, no unit can put another out.")
        } else {
            verdict.suggest(Needs::Tools, "Drag the inputs.")
        }
    }

    fn decided(&self) -> Verdict {
        let active = self.active(self.circuit.state());
        let list = listed(&Vec::from_iter(active.iter().map(|unit| (unit + 1).to_string())));
        let is_layered = self.settings.form == Form::Feedforward;
        match active.len() {
            0 => Verdict::new("all silent", "All silent: no unit is on.").because(if is_layered {
                "None stands out by more than the threshold."
            } else if magnitude(&self.inputs) == 0.0 {
                "Every input is 0."
            } else {
                "The inhibition has put out the strongest too."
            }),
            1 => Verdict::new("winner", format!("Winner: unit {list}."))
                .suggest(Needs::Tools, "Drag the inputs to change that."),
            _ if active.iter().all(|&unit| self.inputs[unit] == self.inputs[active[0]]) => {
                Verdict::new("tie", format!("Tie: units {list} have equal inputs."))
                    .because("Nothing in the net favours one.")
            }
            _ if is_layered => Verdict::new("several", format!("Units {list} pass the threshold."))
                .because("No fixed threshold suits every input."),
            _ => Verdict::new("several", format!("Units {list} stay on."))
                .because("The inhibition is too weak to decide."),
        }
    }

    fn active(&self, state: &[f64]) -> Vec<usize> {
        (0..self.inputs.len()).filter(|unit| state[self.first_output() + unit] > 0.0).collect()
    }

    /// The units that are left, once they have equal inputs and nothing can change that.
    fn survivors(&self) -> Option<Vec<usize>> {
        let active = self.active(self.circuit.state());
        let is_alike = active.iter().all(|&unit| self.inputs[unit] == self.inputs[active[0]]);
        let next = self.active(&self.circuit.simulation.next()?);
        let lasts = next == active || next.is_empty() && self.settings.drive == Drive::Pulse;
        (self.circuit.simulation.time() > 0 && is_alike && lasts).then_some(active)
    }
}

impl Model for Contest {
    circuit_model!(2.0, own_steps);

    fn advance(&mut self, ticks: u32) -> u32 {
        let first = self.first_output();
        let step = |_: &u32| {
            let is_finite = self.circuit.simulation.step();
            // Equal inputs give equal outputs, but sums in another order round differently, and the net would amplify that.
            for (unit, input) in self.inputs.iter().enumerate() {
                let twin = self.inputs.iter().position(|other| other == input).unwrap_or(unit);
                self.circuit.simulation.set(first + unit, self.circuit.state()[first + twin]);
            }
            is_finite
        };
        (0..ticks).take_while(step).count() as u32
    }

    fn outcome(&self) -> Outcome {
        if self.survivors().is_some() { Outcome::Settled } else { self.circuit.outcome() }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let top = self.top();
        match action.name.as_str() {
            "drag" => {
                let [first, last] = action.ends()?;
                draw_values(&mut self.inputs, &[[first[0], last[1]]], [0.0, top.min(1000.0)]);
            }
            "more" if self.inputs.len() < MAX_RIVALS => self.inputs.push(0.5),
            "fewer" if self.inputs.len() > 2 => _ = self.inputs.pop(),
            "more" | "fewer" => return Err(Error::Refused(format!("There can be 2 to {MAX_RIVALS} units."))),
            _ => return Err(action.unknown(&["drag", "more", "fewer"])),
        }
        Ok(Effect::Rerun(map! { "inputs" => self.inputs.clone() }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        let (total, others) = (self.inputs.iter().sum::<f64>(), (self.inputs.len() - 1) as f64);
        match name {
            "state" => Some(Reading::Doubles(self.outputs())),
            "contrasts" => {
                Some(Reading::Doubles(self.inputs.iter().map(|input| input - (total - input) / others).collect()))
            }
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        match outcome {
            Outcome::Diverged => self.circuit.verdict(outcome),
            Outcome::Cycle(period) => self.oscillating(period),
            Outcome::Running => self.competing(),
            Outcome::Settled => self.decided().rest(Rest::Pause),
        }
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }
}
