//! Two units that inhibit each other: the smallest net that makes a decision.

use super::shared::*;

settings! {
    /// Added to unit 1's sum at every step. It moves the border between the basins.
    offset: f64 = Setting::real("Offset of unit 1", 0.0, -1.0..=1.0).primary();
    /// The weight of each unit's link to itself.
    own: f64 = Setting::real("Self-excitation", 1.0, 0.0..=2.0).primary();
    /// The weight of the links between the two.
    mutual: f64 = Setting::real("Mutual weight", -1.0, -2.0..=2.0).primary();
    /// Unit 1's value at the start.
    first: f64 = Setting::real("Start of unit 1", -0.2, -1.0..=1.0);
    /// Unit 2's value at the start.
    second: f64 = Setting::real("Start of unit 2", 0.2, -1.0..=1.0);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "attractor",
    title: "Two attractors",
    prose: prose!("attractor"),
    step: "step",
    settings: Settings::ALL,
    data: &[Datum::new("earlier", Shape::Free, "Earlier starts, as rows of two, whose trajectories stay in view.")],
    readings: &[("state", "The two units."), ("energy", "−½ Σ w y y − offset · y₁ + ½ Σ y².")],
    presets: &[
        Preset { id: "near", title: "Near the border", settings: "" },
        Preset { id: "far", title: "From (0.5, 1)", settings: "first=0.5&second=1" },
        Preset { id: "offset", title: "With an offset", settings: "offset=0.5" },
    ],
    cover: ("offset", 5),
    warm_up: 5,
    start,
};

const MAX_EARLIER_STARTS: usize = 30;

#[derive(Clone)]
struct Attractor {
    earlier: Vec<[f64; 2]>,
    circuit: Circuit,
    fixed_points: Rc<OnceCell<RefCell<FixedPoints>>>,
    basins: Rc<OnceCell<RefCell<Basins>>>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { offset, own, mutual, first, second } = Settings::read(setup);
    let unit = |offset| Unit::new(Function::Saturation, offset);
    let units = vec![("y₁", [3.5, 4.5], unit(offset)), ("y₂", [8.5, 4.5], unit(0.0))];
    let blueprint =
        Blueprint::new(units, &[(0, 0, own), (0, 1, mutual), (1, 0, mutual), (1, 1, own)]).starting(&[first, second]);
    let earlier =
        setup.data.get("earlier").map_or(Ok(vec![]), |rows| rows.table("earlier", Some(2)).map(|table| table.0))?;
    let earlier = earlier.as_chunks().0.iter().rev().take(MAX_EARLIER_STARTS).rev().copied().collect();
    Ok(Box::new(Attractor {
        earlier,
        circuit: Circuit::new(blueprint),
        fixed_points: Rc::default(),
        basins: Rc::default(),
    }))
}

const PLANE: Plane = Plane { units: [0, 1], ranges: [[-1.16, 1.16]; 2] };

impl Attractor {
    fn fixed_points(&self) -> &RefCell<FixedPoints> {
        self.fixed_points.get_or_init(|| RefCell::new(FixedPoints::new(&self.circuit)))
    }

    fn basins(&self) -> &RefCell<Basins> {
        self.basins.get_or_init(|| RefCell::new(Basins::new(&self.circuit, PLANE).expect("it has no inputs")))
    }

    fn with_trajectories(&self, mut space: Space) -> Space {
        for start in &self.earlier {
            let mut simulation =
                Simulation::new(self.circuit.blueprint.network.clone(), start.to_vec()).expect(SHAPES_FIT);
            (0..30).for_each(|_| _ = simulation.step());
            let way = simulation.past().map(|(_, state)| PLANE.project(state)).collect();
            space = space.mark(Line::new(way, Colour::Muted, Stroke::Solid));
        }
        space.marks.push(Points::new(self.earlier.clone(), Colour::Muted, Glyph::Diamond, 4.5).into());
        space.marks.extend(PLANE.fixed_points(&self.fixed_points().borrow().points()));
        space.marks.extend(PLANE.trajectory(&self.circuit));
        space.x.label = Some("y₁");
        space.y.label = Some("y₂");
        space
    }
}

impl Model for Attractor {
    circuit_model!(2.0);

    fn act(&mut self, action: &Action) -> Result<Effect> {
        match action.name.as_str() {
            "place" => {
                let [first, second] = PLANE.nearest(&self.circuit, action.ends()?[1]);
                let earlier = [self.earlier.as_flattened(), &self.circuit.blueprint.start].concat();
                Ok(Effect::Restart(map! { "first" => first, "second" => second, "earlier" => row_list(&earlier, 2) }))
            }
            "forget" => Ok(Effect::Rerun(map! { "earlier" => Value::Null })),
            _ => Err(action.unknown(&["place", "forget"])),
        }
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "energy" => Some(Reading::Number(self.circuit.energy(self.circuit.state()))),
            "state" => Some(self.circuit.reading()),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let verdict = self.circuit.verdict(outcome);
        if outcome == Outcome::Running {
            return verdict;
        }
        verdict.suggest(Needs::Tools, "Tap the plane to drop another start.")
    }

    fn rest(&self) -> Option<Rest> {
        rest_once_still(self)
    }

    fn display(&self, context: &Context) -> Display {
        let circuit = &self.circuit;
        let unit = circuit.blueprint.pointed(context, "net", 0);
        let basins = self.basins().borrow();
        let plane = PLANE.space().mark(basins.raster()).mark(PLANE.flow(circuit));
        let energy_title = format!("Energy, now {}", short(circuit.energy(circuit.state())));
        let values = || {
            let (states, _) = circuit.recent(Circuit::LISTED_STEPS);
            let energies = states.iter().map(|(_, state)| circuit.energy(state));
            circuit.history(0..2, Circuit::LISTED_STEPS).numbers("energy", energies)
        };
        let panels = vec![
            Panel::space("plane", basins.caption(), self.with_trajectories(plane))
                .data(context, || basins.table(&circuit.blueprint.names)),
            Panel::space("energy", energy_title, self.with_trajectories(PLANE.landscape(circuit)).aspect(1.0))
                .data(context, || PLANE.energy_table(circuit)),
            Panel::space("net", "The net", circuit.diagram(unit)).data(context, || circuit.unit_table("state")),
            Panel::table("values", "Values", circuit.values(&[0, 1])).data(context, values),
        ];
        circuit.display(panels, vec![Verb::new("forget", "Clear earlier starts", "")], unit)
    }

    fn refine(&self) -> bool {
        self.fixed_points().borrow_mut().refine() | self.basins().borrow_mut().refine()
    }
}
