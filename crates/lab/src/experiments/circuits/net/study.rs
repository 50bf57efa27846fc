//! The analysis of whatever was drawn.

use super::*;

choices!(pub enum Analysis {
    Phase: "phase" "Phase plane",
    Basins: "basins" "Basins",
    Energy: "energy" "Energy",
    Bifurcation: "bifurcation" "Bifurcation diagram",
});

/// Past this many units, each picture would take seconds.
const MAX_STUDIED_UNITS: usize = 128;

/// The pictures that take long. Each is begun when it is first needed.
#[derive(Default)]
pub struct Study {
    fixed_points: OnceCell<RefCell<FixedPoints>>,
    basins: OnceCell<Option<RefCell<Basins>>>,
    bifurcation: OnceCell<RefCell<Bifurcation>>,
    /// The weights as a picture, of at most 256 cells a side.
    pub picture: OnceCell<Raster>,
}

impl Editor {
    /// The unit that a setting names, counting from 1, or else the last.
    pub fn unit(&self, number: usize) -> usize {
        number.min(self.circuit.blueprint.count()).saturating_sub(1)
    }

    pub fn plane(&self) -> Option<Plane> {
        let units = [self.unit(self.settings.across), self.unit(self.settings.up)];
        (units[0] != units[1]).then(|| Plane::new(&self.circuit, units))
    }

    fn is_studied(&self) -> bool {
        (1..=MAX_STUDIED_UNITS).contains(&self.circuit.blueprint.count())
    }

    /// The unit whose weight or offset is varied, and the unit that the weight comes from.
    fn varied(&self) -> (usize, Option<usize>) {
        (self.unit(self.settings.target), (self.settings.source > 0).then(|| self.unit(self.settings.source)))
    }
}

impl Study {
    fn fixed_points(&self, editor: &Editor) -> &RefCell<FixedPoints> {
        self.fixed_points.get_or_init(|| RefCell::new(FixedPoints::new(&editor.circuit)))
    }

    fn basins(&self, editor: &Editor) -> Option<&RefCell<Basins>> {
        let make = || {
            let plane = editor.plane().filter(|_| editor.settings.analysis == Analysis::Basins)?;
            Basins::new(&editor.circuit, plane).map(RefCell::new)
        };
        self.basins.get_or_init(make).as_ref()
    }

    fn bifurcation(&self, editor: &Editor) -> Option<&RefCell<Bifurcation>> {
        let Settings { analysis, low, high, across, .. } = editor.settings;
        let make = || {
            let (blueprint, (to, from), unit) =
                (editor.circuit.blueprint.clone(), editor.varied(), editor.unit(across));
            let simulate = move |value| {
                let mut network = blueprint.network.clone();
                match from {
                    Some(from) => network.weights = network.weights.with((to, from, value)).expect(SHAPES_FIT),
                    None => network.units[to].offset = value,
                }
                Simulation::new(network, blueprint.start.clone()).expect(SHAPES_FIT)
            };
            RefCell::new(Bifurcation::new([[low, high], editor.circuit.range(unit)], 1.0, unit, Box::new(simulate)))
        };
        (analysis == Analysis::Bifurcation && low < high).then(|| self.bifurcation.get_or_init(make))
    }

    pub fn refine(&self, editor: &Editor) -> bool {
        editor.is_studied()
            && self.fixed_points(editor).borrow_mut().refine()
                | self.basins(editor).is_some_and(|basins| basins.borrow_mut().refine())
                | self.bifurcation(editor).is_some_and(|diagram| diagram.borrow_mut().refine())
    }

    pub fn panels(&self, context: &Context, editor: &Editor) -> Vec<Panel> {
        if !editor.is_studied() {
            return vec![no_picture(&format!(
                "Planes and diagrams are drawn for nets of 1 to {MAX_STUDIED_UNITS} units."
            ))];
        }
        let picture = match editor.settings.analysis {
            Analysis::Bifurcation => self.bifurcation_panel(context, editor),
            _ => self.plane_panel(context, editor),
        };
        let fixed_points = self.fixed_points(editor).borrow().panel(context, &editor.circuit.blueprint.names);
        vec![picture, fixed_points, editor.circuit.exponent_panel(context)]
    }

    fn bifurcation_panel(&self, context: &Context, editor: &Editor) -> Panel {
        let Some(bifurcation) = self.bifurcation(editor).map(RefCell::borrow) else {
            return no_picture("The varied range is empty: its start must lie below its end.");
        };
        let Blueprint { network, names, .. } = &*editor.circuit.blueprint;
        let (to, from) = editor.varied();
        let (label, varied, present) = match from {
            Some(from) => {
                ("weight", format!("weight from {} to {}", names[from], names[to]), network.weights.get(to, from))
            }
            None => ("offset", format!("offset of {}", names[to]), network.units[to].offset),
        };
        let name = &names[editor.unit(editor.settings.across)];
        Panel::space(
            "analysis",
            format!("Where {name} ends up, against the {varied}"),
            bifurcation.space(label, present),
        )
        .data(context, || bifurcation.table(&varied, name))
    }

    fn plane_panel(&self, context: &Context, editor: &Editor) -> Panel {
        let circuit = &editor.circuit;
        let names = &circuit.blueprint.names;
        let Some(plane) = editor.plane() else {
            return no_picture("A plane needs two different units, as Unit across and Unit up.");
        };
        let axes = format!("{} across, {} up", names[plane.units[0]], names[plane.units[1]]);
        let panel = |title: String, mut space: Space| {
            space.marks.extend(plane.trajectory(circuit));
            space.marks.extend(plane.fixed_points(&self.fixed_points(editor).borrow().points()));
            Panel::space("analysis", title, space)
        };
        match editor.settings.analysis {
            Analysis::Basins => match self.basins(editor).map(RefCell::borrow) {
                Some(basins) => {
                    panel(format!("Basins: {axes}. {}", basins.caption()), plane.space().mark(basins.raster()))
                        .data(context, || basins.table(names))
                }
                None => no_picture("An input keeps changing, so there are no basins to draw."),
            },
            Analysis::Energy => {
                let energy = circuit.energy(circuit.state());
                if !circuit.simulation.network().is_symmetric() {
                    no_picture("There is no energy: some link differs from the one that comes back.")
                } else if circuit.blueprint.network.units.iter().any(|unit| unit.function == Function::Square) {
                    no_picture("There is no energy: a squaring unit has no inverse.")
                } else {
                    let now = if energy.is_finite() { number(energy) } else { "too large to compute".into() };
                    panel(format!("Energy: {axes}, now {now}"), plane.landscape(circuit))
                        .data(context, || plane.energy_table(circuit))
                }
            }
            _ => {
                let [first, second] = plane.nullclines(circuit);
                panel(format!("Phase plane: {axes}"), plane.space().mark(plane.flow(circuit)).mark(first).mark(second))
                    .data(context, || plane.flow_table(circuit))
            }
        }
    }
}

fn no_picture(reason: &str) -> Panel {
    Panel::note("analysis", "Analysis", reason)
}
