//! One unit, term by term.

use super::shared::*;

settings! {
    /// The function that turns the sum into the output.
    activation: Function = Setting::choice("Activation", Function::CHOICES).starting_at("logistic").primary();
    /// Added to the sum. A threshold is a negative offset.
    offset: f64 = Setting::real("Offset", 0.0, -4.0..=4.0).primary();
    /// Multiplies the sum before the function is applied.
    gain: f64 = Setting::real("Steepness", 2.0, 0.0..=10.0).primary();
    /// How many inputs there are.
    count: usize = Setting::whole("Inputs", 3, 1..=6).primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "neuroid",
    title: "One neuroid",
    prose: prose!("neuroid"),
    step: "",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "The inputs, from −1 to 1. Those left out keep their usual values."),
        Datum::new("weights", Shape::Free, "The weight of each input, likewise."),
    ],
    readings: &[("state", "The inputs, then the output."), ("sum", "The weighted sum, with the offset.")],
    presets: &[
        Preset { id: "logistic", title: "Logistic", settings: "" },
        Preset { id: "threshold", title: "Threshold", settings: "activation=step&offset=-0.5&gain=1" },
        Preset { id: "rectifier", title: "Rectifier", settings: "activation=rectifier&gain=1" },
        Preset { id: "linear", title: "Linear", settings: "activation=linear&gain=1" },
    ],
    cover: ("logistic", 0),
    warm_up: 0,
    start,
};

/// The ends of the inputs' sliders on the sheet, and the place of the unit.
const TRACK: [f64; 2] = [0.6, 3.6];
const BODY: [f64; 2] = [9.3, 4.5];
const REACH: f64 = 4.0;

#[derive(Clone)]
struct Neuroid {
    settings: Settings,
    /// These two may be longer than `count`, so that an input that is taken away comes back as it was.
    inputs: Vec<f64>,
    weights: Vec<f64>,
    circuit: Circuit,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let list = |key: &str, usual: [f64; 6], limit: f64| -> Result<Vec<f64>> {
        let given = setup.data.get(key).cloned().unwrap_or(vec![].into());
        let checked = given.items(key)?.take(6).map(|item| item.real(&format!("Each of {key}"), -limit..=limit));
        let mut values = checked.collect::<Result<Vec<_>>>()?;
        values.extend(usual.iter().take(settings.count).skip(values.len()));
        Ok(values)
    };
    let inputs = list("inputs", [0.8, 0.5, -0.4, 0.3, 1.0, -0.7], 1.0)?;
    let weights = list("weights", [1.5, -1.0, 0.5, 1.0, -0.5, 0.25], 100.0)?;

    let (count, names) = (settings.count, ["x₁", "x₂", "x₃", "x₄", "x₅", "x₆"]);
    let clamped = Unit { hold: Hold::Clamped, ..Unit::new(Function::Linear, 0.0) };
    let input = |index: usize| {
        (names[index], [4.6, hundredths(between([0.4, 8.4], (index as f64 + 0.5) / count as f64))], clamped.clone())
    };
    let units =
        (0..count).map(input).chain([("y", BODY, Unit::new(settings.activation, settings.gain * settings.offset))]);
    let links =
        Vec::from_iter(weights[..count].iter().enumerate().map(|(from, weight)| (count, from, settings.gain * weight)));
    let mut circuit =
        Circuit::new(Blueprint::new(units.collect(), &links).starting(&[&inputs[..count], &[0.0]].concat()));
    circuit.advance(1);
    Ok(Box::new(Neuroid { settings, inputs, weights, circuit }))
}

impl Neuroid {
    fn terms(&self) -> Vec<f64> {
        self.inputs.iter().zip(&self.weights).take(self.settings.count).map(|(input, weight)| input * weight).collect()
    }

    fn sum(&self) -> f64 {
        self.terms().iter().sum::<f64>() + self.settings.offset
    }

    fn output(&self) -> f64 {
        self.circuit.state()[self.settings.count]
    }

    fn stage(&self) -> Space {
        let (count, blueprint) = (self.settings.count, &self.circuit.blueprint);
        let weights = &self.weights[..count];
        let links = weights.iter().enumerate().map(|(from, &weight)| (count, from, weight)).collect();
        let labels = weights.iter().map(|&weight| format!("× {}", short(weight))).collect();
        let arrows = Links { scrub: Some("weight"), items: (0..count).collect(), labels, ..blueprint.arrows(links) };
        let mut space = self.circuit.sheet(arrows, count, None);
        if let Some(Mark::Units(units)) = space.marks.last_mut() {
            units.labels = blueprint
                .names
                .iter()
                .zip(self.circuit.state())
                .map(|(name, &value)| format!("{name} = {}", short(value)))
                .collect();
        }
        let heights = || blueprint.places[..count].iter().map(|place| place[1]);
        let tracks = heights().flat_map(|y| {
            [[TRACK[0], y], [TRACK[1], y], [between(TRACK, 0.5), y - 0.12], [between(TRACK, 0.5), y + 0.12]]
        });
        let knobs = heights().zip(&self.inputs).map(|(y, input)| [between(TRACK, (input + 1.0) / 2.0), y]);
        space
            .mark(Line::new(tracks.collect(), Colour::Muted, Stroke::Pieces))
            .mark(Points::new(knobs.collect(), Colour::Ink, Glyph::Circle, 9.0).grab("slide"))
            .mark(Label::ink([BODY[0] + 0.4, BODY[1] - 1.0], &format!("sum {}", short(self.sum()))))
    }

    /// A row for each input, then one for the output.
    fn stage_table(&self) -> DataTable {
        let above_output = |values: &[f64]| [&values[..self.settings.count], &[f64::NAN]].concat();
        let mut sums = vec![f64::NAN; self.settings.count];
        sums.push(self.sum());
        DataTable::default()
            .texts("unit", &self.circuit.blueprint.names)
            .numbers("state", self.circuit.state().iter().copied())
            .numbers("weight", above_output(&self.weights))
            .numbers("term", above_output(&self.terms()))
            .numbers("sum", sums)
    }

    /// Pairs of the weighted inputs' sum, without the offset, and the output.
    fn curve_points(&self) -> Vec<[f64; 2]> {
        let Settings { activation, offset, gain, .. } = self.settings;
        let drives = (0..=400).map(|at| between([-REACH, REACH], f64::from(at) / 400.0));
        drives.map(|drive| [drive, activation.apply(gain * (drive + offset))]).collect()
    }

    /// The output against the weighted inputs, so that dragging it sideways sets the offset.
    fn curve(&self) -> Space {
        let Settings { activation, offset, .. } = self.settings;
        let [low, high] = activation.range().map(|end| end.clamp(-REACH, REACH));
        Space::new(
            Axis::new("Σ w x", -REACH, REACH),
            Axis::new("", between([low, high], -0.08), between([low, high], 1.08)),
        )
        .aspect(2.0)
        .cursor([0.0, between([low, high], 0.5)], [0.1, 0.0])
        .mark(Line::new(self.curve_points(), Colour::Ink, Stroke::Solid))
        .mark(Points::new(vec![[self.sum() - offset, self.output()]], Colour::Accent, Glyph::Circle, 6.0))
        .tool("shift", "Shift", "")
    }
}

impl Model for Neuroid {
    circuit_model!(1.0, own_steps);

    fn advance(&mut self, ticks: u32) -> u32 {
        ticks
    }

    fn outcome(&self) -> Outcome {
        Outcome::Settled
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let count = self.settings.count;
        match action.name.as_str() {
            "weight" => self.weights[action.item(count)?] = action.value.real("A weight", -100.0..=100.0)?,
            "input" => self.inputs[action.item(count)?] = action.value.real("An input", -1.0..=1.0)?,
            "slide" => {
                let [first, last] = action.ends()?;
                let (input, _) = self.circuit.blueprint.nearest([0.0, first[1]]).unwrap_or_default();
                self.inputs[input.min(count - 1)] =
                    hundredths((2.0 * (last[0] - TRACK[0]) / (TRACK[1] - TRACK[0]) - 1.0).clamp(-1.0, 1.0));
            }
            "shift" => {
                let [first, last] = action.ends()?;
                return Ok(Effect::Restart(
                    map! { "offset" => hundredths((self.settings.offset + first[0] - last[0]).clamp(-REACH, REACH)) },
                ));
            }
            _ => return Err(action.unknown(&["weight", "input", "slide", "shift"])),
        }
        Ok(Effect::Restart(map! { "inputs" => self.inputs.clone(), "weights" => self.weights.clone() }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(self.circuit.reading()),
            "sum" => Some(Reading::Number(self.sum())),
            _ => None,
        }
    }

    fn verdict(&self, _: Outcome) -> Verdict {
        let output = short(self.output());
        let is_on_threshold = self.settings.activation == Function::Step && self.sum().abs() < 1e-9;
        let text = if is_on_threshold && self.output() > 0.0 {
            "The sum is 0 but for a rounding error, which tips the output to 1.".into()
        } else {
            format!("The sum is {}, so the output is {output}.", short(self.sum()))
        };
        Verdict::new("output", text).suggest(Needs::Tools, "Drag an input or a link.").rest(Rest::End)
    }

    fn display(&self, context: &Context) -> Display {
        let terms = self.terms();
        let row = |(index, &term): (usize, &f64)| {
            let name = &self.circuit.blueprint.names[index];
            let input = Control::Number(self.inputs[index]).cell(format!("Input {name}"), "input", index);
            let weight = Control::Number(self.weights[index]).cell(format!("Weight of {name}"), "weight", index);
            vec![Cell::Text(name.clone()), input, weight, Cell::Text(short(term))]
        };
        let reach = round_interval(magnitude(&terms).max(2.0));
        let bars = Space::bars("input", terms.clone(), [-reach, reach]);
        let panels = vec![
            Panel::space("unit", "Inputs, weights and the unit", self.stage()).data(context, || self.stage_table()),
            Panel::space("curve", "The activation", self.curve())
                .invite("Drag it sideways.")
                .data(context, || DataTable::curves("Σ w x", &[("output", self.curve_points())])),
            Panel::space("terms", "Each input times its weight", bars)
                .data(context, || DataTable::counting("input", 1, terms.len()).numbers("term", terms.clone())),
        ];
        let Settings { activation, offset, gain, .. } = self.settings;
        let lines = vec![
            format!("Sum: {} + offset {} = {}.", short(self.sum() - offset), short(offset), short(self.sum())),
            format!(
                "Output: {}({} × {}) = {}.",
                id_of(activation),
                short(gain),
                short(self.sum()),
                short(self.output())
            ),
        ];
        let inspection = Inspection::new("Unit y".into(), lines)
            .table(&["", "Input", "Weight", "Term"], terms.iter().enumerate().map(row).collect());
        Display { verbs: vec![Verb::editor()], ..Display::new(panels, inspection) }
    }
}
