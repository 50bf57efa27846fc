//! Extra inputs that are computed from the given ones.

/// What is derived from the scaled inputs, and given to the net.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Features {
    /// Leaves out the inputs themselves.
    pub only: bool,
    pub squares: bool,
    pub products: bool,
    pub sines: bool,
    /// A threshold unit that fires when all inputs are near 1.
    pub gate: bool,
}

impl Features {
    pub fn count(self, inputs: usize) -> usize {
        let each = usize::from(!self.only) + usize::from(self.squares) + usize::from(self.sines);
        each * inputs + usize::from(self.products) * inputs * (inputs - 1) / 2 + usize::from(self.gate)
    }

    fn pairs(self, inputs: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..if self.products { inputs } else { 0 }).flat_map(move |a| (a + 1..inputs).map(move |b| (a, b)))
    }

    pub fn derive(self, x: &[f64], out: &mut Vec<f32>) {
        let all = |wanted: bool| if wanted { x } else { &[] }.iter();
        out.extend(all(!self.only).map(|&x| x as f32));
        out.extend(all(self.squares).map(|x| (x * x) as f32));
        out.extend(self.pairs(x.len()).map(|(a, b)| (x[a] * x[b]) as f32));
        out.extend(all(self.sines).map(|x| libm::sin(5.0 * x) as f32));
        out.extend(self.gate.then(|| f32::from(x.iter().sum::<f64>() > x.len() as f64 - 0.5)));
    }

    pub fn names(self, x: &[String]) -> Vec<String> {
        let all = |wanted: bool| if wanted { x } else { &[] }.iter();
        let mut names = Vec::from_iter(all(!self.only).cloned());
        names.extend(all(self.squares).map(|x| format!("{x}²")));
        names.extend(self.pairs(x.len()).map(|(a, b)| format!("{}·{}", x[a], x[b])));
        names.extend(all(self.sines).map(|x| format!("sin 5{x}")));
        names.extend(self.gate.then(|| "hidden".into()));
        names
    }
}
