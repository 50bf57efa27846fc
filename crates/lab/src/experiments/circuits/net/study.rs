//! The analysis of whatever was drawn.

use super::*;

choices!(pub enum Analysis {
    Phase: "phase" "Phase plane",
    Basins: "basins" "Basins",
    Energy: "energy" "Energy",
    Bifurcation: "bifurcation" "Bifurcation diagram",
});

/// Past this many units, each picture would take seconds.
const MOST_STUDIED: usize = 128;

/// The pictures that take long. Each is begun when it is first needed.
#[derive(Default)]
pub struct Study {
    landscape: OnceCell<RefCell<Landscape>>,
    bifurcation: OnceCell<RefCell<Bifurcation>>,
    /// The weights as a picture, of at most 256 cells a side.
    pub picture: OnceCell<Raster>,
}

impl Editor {
    fn unit(&self, number: usize) -> usize {
        number.min(self.circuit.blueprint.count()).saturating_sub(1)
    }

    pub fn plane(&self) -> Option<Plane> {
        let units = [self.unit(self.settings.across), self.unit(self.settings.up)];
        (units[0] != units[1]).then(|| Plane::new(&self.circuit, units))
    }

    fn is_studied(&self) -> bool {
        (1..=MOST_STUDIED).contains(&self.circuit.blueprint.count())
    }

    /// The unit whose weight or offset is varied, and the unit that the weight comes from.
    fn varied(&self) -> (usize, Option<usize>) {
        (self.unit(self.settings.target), (self.settings.source > 0).then(|| self.unit(self.settings.source)))
    }
}

impl Study {
    fn landscape(&self, editor: &Editor) -> &RefCell<Landscape> {
        self.landscape.get_or_init(|| {
            let (plane, wants_basins) = (editor.plane(), editor.settings.analysis == Analysis::Basins);
            let any_plane = plane.unwrap_or_else(|| Plane::new(&editor.circuit, [0, 0]));
            RefCell::new(Landscape::new(&editor.circuit, any_plane, wants_basins && plane.is_some()))
        })
    }

    fn bifurcation(&self, editor: &Editor) -> Option<&RefCell<Bifurcation>> {
        let Settings { analysis, low, high, across, .. } = editor.settings;
        let make = || {
            let (blueprint, (to, from), unit) =
                (editor.circuit.blueprint.clone(), editor.varied(), editor.unit(across));
            let simulate = move |value| {
                let mut network = blueprint.network.clone();
                match from {
                    Some(from) => network.weights = network.weights.with((to, from, value)),
                    None => network.units[to].offset = value,
                }
                Simulation::new(network, blueprint.start.clone())
            };
            RefCell::new(Bifurcation::new([[low, high], editor.circuit.range(unit)], 1.0, unit, Box::new(simulate)))
        };
        (analysis == Analysis::Bifurcation && low < high).then(|| self.bifurcation.get_or_init(make))
    }

    pub fn refine(&self, editor: &Editor) -> bool {
        editor.is_studied()
            && self.landscape(editor).borrow_mut().refine()
                | self.bifurcation(editor).is_some_and(|it| it.borrow_mut().refine())
    }

    pub fn panels(&self, editor: &Editor) -> Vec<Panel> {
        if !editor.is_studied() {
            return vec![Panel::note(
                "analysis",
                "Analysis",
                &format!("Planes and diagrams are drawn for nets of 1 to {MOST_STUDIED} units."),
            )];
        }
        let (circuit, landscape) = (&editor.circuit, self.landscape(editor).borrow());
        let picture = match editor.settings.analysis {
            Analysis::Bifurcation => self.bifurcation_panel(editor),
            _ => plane_panel(editor, &landscape),
        };
        vec![
            picture.unwrap_or_else(|why| Panel::note("analysis", "Analysis", why)),
            landscape.table(&circuit.blueprint.names),
            Panel::note("lyapunov", "Lyapunov exponent, positive for chaos", &circuit.exponent()),
        ]
    }

    fn bifurcation_panel(&self, editor: &Editor) -> std::result::Result<Panel, &'static str> {
        let bifurcation = self.bifurcation(editor).ok_or("The varied range is empty: set its start below its end.")?;
        let (Blueprint { network, names, .. }, (to, from)) = (&*editor.circuit.blueprint, editor.varied());
        let (label, varied, present) = match from {
            Some(from) => {
                ("weight", format!("the weight from {} to {}", names[from], names[to]), network.weights.get(to, from))
            }
            None => ("offset", format!("the offset of {}", names[to]), network.units[to].offset),
        };
        let title = format!("Where {} ends up, against {varied}", names[editor.unit(editor.settings.across)]);
        Ok(Panel::space("analysis", title, bifurcation.borrow().space(label, present)))
    }
}

fn plane_panel(editor: &Editor, landscape: &Landscape) -> std::result::Result<Panel, &'static str> {
    let (circuit, network) = (&editor.circuit, editor.circuit.simulation.network());
    let plane =
        editor.plane().ok_or("A plane needs two different units. Add one, or choose others under More settings.")?;
    let energy = |state: &[f64]| network.energy(state, circuit.simulation.time());
    let (what, mut space) = match editor.settings.analysis {
        Analysis::Basins => ("Basins", landscape.obstacle().map_or(Ok(plane.space().mark(landscape.basins())), Err)?),
        Analysis::Energy if !network.is_symmetric() => {
            return Err("There is no energy: some link differs from the one that comes back.");
        }
        Analysis::Energy if energy(circuit.state()).is_none() => {
            return Err("There is no energy: a squaring unit has no inverse.");
        }
        Analysis::Energy => ("Energy", plane.landscape(circuit, &|state| energy(state).unwrap_or(f64::NAN))),
        _ => {
            let [first, second] = plane.nullclines(circuit);
            ("Phase plane", plane.space().mark(plane.flow(circuit)).mark(first).mark(second))
        }
    };
    space.marks.extend(plane.trajectory(circuit).into_iter().chain(plane.fixed_points(&landscape.fixed_points)));
    let [across, up] = plane.units.map(|unit| &circuit.blueprint.names[unit]);
    let now = energy(circuit.state()).filter(|_| what == "Energy").map(|energy| format!(", now {}", number(energy)));
    Ok(Panel::space("analysis", format!("{what}: {across} across, {up} up{}", now.unwrap_or_default()), space))
}
