//! A pulse that circles a ring of units.

use super::shared::*;
use neuroid_core::network::Weights;

settings! {
    /// The number of units.
    length: usize = Setting::whole("Units", 8, 2..=64).primary();
    /// The weight from each unit to the next.
    weight: f64 = Setting::real("Weight", 1.0, -2.0..=2.0).primary();
    /// The weight from each unit to itself.
    own: f64 = Setting::real("Self-excitation", 0.0, -1.0..=1.0).primary();
    /// The function of the units.
    activation: Function = Setting::choice("Activation", Function::CHOICES).starting_at("linear").primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "ring",
    title: "Ring",
    prose: prose!("ring"),
    step: "step",
    settings: Settings::ALL,
    data: &[Datum::new("weights", Shape::Free, "The weight out of each unit.")
        .instead_of("your data", &["weight", "length"])],
    readings: &[("state", "The value of each unit.")],
    presets: &[
        Preset { id: "circling", title: "Circling", settings: "" },
        Preset { id: "three", title: "Three units", settings: "length=3" },
        Preset { id: "fading", title: "Fading", settings: "weight=0.9" },
        Preset { id: "growing", title: "Growing", settings: "weight=1.1" },
        Preset { id: "jammed", title: "Jamming", settings: "own=0.3&activation=saturation" },
    ],
    cover: ("jammed", 4),
    warm_up: 10,
    start,
};

#[derive(Clone)]
struct Ring {
    weights: Vec<f64>,
    circuit: Circuit,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { length, weight, own, activation } = Settings::read(setup);
    let weights = setup.reals("weights", Some(length))?.unwrap_or(vec![weight; length]);
    let links =
        weights.iter().enumerate().flat_map(|(unit, &weight)| [((unit + 1) % length, unit, weight), (unit, unit, own)]);
    let mut blueprint = Blueprint::plain(length, activation, Weights::new(length, links));
    blueprint.start[0] = 1.0;
    Ok(Box::new(Ring { weights, circuit: Circuit::new(blueprint) }))
}

impl Model for Ring {
    circuit_model!(5.0);

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let length = self.weights.len();
        match action.name.as_str() {
            "weight" => {
                let (link, weight) = (action.item(length * length)?, action.value.real("A weight", -100.0..=100.0)?);
                if link / length == link % length {
                    return Ok(Effect::Rerun(map! { "own" => weight.clamp(-1.0, 1.0) }));
                }
                self.weights[link % length] = weight;
                Ok(Effect::Rerun(map! { "weights" => self.weights.clone() }))
            }
            "pulse" => {
                let (unit, _) = self.circuit.blueprint.nearest(action.ends()?[0]).unwrap_or_default();
                self.circuit.disturb(|_, simulation| simulation.set(unit, f64::from(simulation.state()[unit] < 0.5)));
                Ok(Effect::Poke)
            }
            _ => Err(action.unknown(&["weight", "pulse"])),
        }
    }

    fn read(&self, name: &str) -> Option<Reading> {
        (name == "state").then(|| self.circuit.reading())
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let (general, fate) = (self.circuit.verdict(outcome), self.circuit.fate());
        let lap = format!(
            "One lap multiplies a pulse by {}.",
            number(self.weights.iter().product::<f64>().clamp(-1e300, 1e300))
        );
        let lap = if self.circuit.blueprint.network.weights.get(0, 0) == 0.0 { lap } else { String::new() };
        let (name, text) = match (fate.motion, outcome) {
            (_, Outcome::Diverged) => return general,
            _ if fate.is_growing => ("growing", format!("Growing without limit. {lap}")),
            (Motion::Period(period), _) => {
                ("circling", format!("Circling for ever, with period {period}. Tap a unit to add a pulse."))
            }
            (Motion::Settled, _) if fate.end.iter().all(|value| value.abs() < 1e-6) => {
                ("fading", format!("Fading away. {lap}"))
            }
            (Motion::Settled, Outcome::Settled) => {
                ("jammed", "Jammed: the pulse has spread over the whole ring, and nothing moves.".into())
            }
            (Motion::Settled, _) => ("jamming", "The pulse spreads as it goes, and will jam the ring.".into()),
            _ => return general,
        };
        Verdict { name, text, ..general }
    }

    fn display(&self, context: &Context) -> Display {
        let (circuit, length) = (&self.circuit, self.weights.len());
        let unit = circuit.blueprint.pointed(context, "ring", 0);
        // A link dragged to zero stays in view, to be dragged back.
        let mut links =
            Vec::from_iter(self.weights.iter().enumerate().map(|(from, &weight)| ((from + 1) % length, from, weight)));
        links.extend(circuit.blueprint.network.weights.links().filter(|link| link.0 == link.1));
        let stage = circuit.sheet(Links { scrub: Some("weight"), ..circuit.blueprint.arrows(links) }, unit, None);
        let steps = (4 * length as u32).clamp(20, 120);
        let panels = vec![
            Panel::space(
                "ring",
                "The ring. Drag a link up or down",
                stage.tool("pulse", "Pulse", "Turn a unit on or off"),
            ),
            Panel::space("raster", "Every unit over time", circuit.raster(length, &[], steps)),
            Panel::space("trace", format!("Unit {}", unit + 1), circuit.traces(&[unit], steps)),
        ];
        circuit.display(panels, vec![], unit)
    }
}
