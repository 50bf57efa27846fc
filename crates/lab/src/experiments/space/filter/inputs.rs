//! The built-in weights and signals.

use crate::experiments::prelude::*;
use std::f64::consts::TAU;

choices!(pub enum Weights {
    None: "none" "Nothing",
    Lateral: "lateral" "Lateral inhibition",
    Low: "low" "Low-pass",
    WideLow: "widelow" "Wide low-pass",
    High: "high" "High-pass",
    WideHigh: "widehigh" "Wide high-pass",
    Band: "band" "Band-pass",
});

choices!(pub enum Input {
    Shapes: "shapes" "A point and a bar",
    Point: "point" "A point",
    Edge: "edge" "An edge",
    Ramp: "ramp" "A ramp",
    Stairs: "stairs" "Stairs",
    Sweep: "sweep" "Ever finer stripes",
});

impl Weights {
    pub fn values(self) -> Option<Vec<f64>> {
        let from_centre: &[f64] = match self {
            Self::None => return None,
            Self::Lateral => &[2.2, -0.3, -0.2, -0.1],
            Self::Low => &[0.5, 0.25],
            Self::WideLow => &[0.3, 0.2, 0.1, 0.05],
            Self::High => &[1.0, -0.5],
            Self::WideHigh => &[1.0, -0.35, -0.1, -0.05],
            Self::Band => &[0.2, 0.05, -0.1, -0.05],
        };
        Some(from_centre[1..].iter().rev().chain(from_centre).copied().collect())
    }
}

impl Input {
    pub fn signal(self, cells: usize) -> Vec<f64> {
        let value = |cell: usize| {
            let share = cell as f64 / cells as f64;
            match self {
                Self::Shapes => 0.8 * f64::from(cell == cells / 5 || (0.45..0.8).contains(&share)),
                Self::Point => f64::from(cell == cells / 2),
                Self::Edge => f64::from(cell >= cells / 2),
                Self::Ramp => (0.5 + 4.0 * (share - 0.5)).clamp(0.2, 0.8),
                Self::Stairs => 0.2 * (1 + 4 * cell / cells) as f64,
                // The frequency climbs evenly from 0 to a half.
                Self::Sweep => libm::cos(TAU * cell as f64 * share / 4.0),
            }
        };
        (0..cells).map(value).collect()
    }
}
