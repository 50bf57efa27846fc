//! An insect's leg with three joints: α swings it forward, β lifts the femur and γ bends the knee.
//!
//! ```text
//! r = c + F cos β + T cos(β − γ)        foot = base + (r sin α, r cos α, F sin β + T sin(β − γ))
//! ```
//!
//! Lengths are in millimetres and angles in degrees. x points forward, y outward and z up.

use libm::{acos, atan2, cos, hypot, sin};

#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// Where along the body it is attached.
    pub base: f64,
    pub coxa: f64,
    pub femur: f64,
    pub tibia: f64,
}

/// Both are of a stick insect's size, but not measured from one.
pub const MIDDLE: Leg = Leg { base: 0.0, coxa: 1.5, femur: 11.5, tibia: 11.5 };
pub const HIND: Leg = Leg { base: -10.0, coxa: 1.5, femur: 14.5, tibia: 14.5 };

impl Leg {
    /// The base, the hip, the knee and the foot.
    pub fn joints(self, angles: [f64; 3]) -> [[f64; 3]; 4] {
        let [alpha, beta, gamma] = angles.map(f64::to_radians);
        let knee = [self.coxa + self.femur * cos(beta), self.femur * sin(beta)];
        let foot = [knee[0] + self.tibia * cos(beta - gamma), knee[1] + self.tibia * sin(beta - gamma)];
        let forward = sin(alpha);
        let outward = cos(alpha);
        [[0.0, 0.0], [self.coxa, 0.0], knee, foot].map(|[r, z]| [self.base + r * forward, r * outward, z])
    }

    /// The angles that put the foot at a point, with the knee up. Out of reach, the leg points at it.
    pub fn angles(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        let Self { base, coxa, femur, tibia } = self;
        let p = hypot(x - base, y) - coxa;
        let gamma = acos(((p * p + z * z - femur * femur - tibia * tibia) / (2.0 * femur * tibia)).clamp(-1.0, 1.0));
        let beta = atan2(z, p) + atan2(tibia * sin(gamma), femur + tibia * cos(gamma));
        [atan2(x - base, y), beta, gamma].map(f64::to_degrees)
    }

    /// How far these angles leave the foot from a point.
    pub fn miss(self, angles: [f64; 3], [x, y, z]: [f64; 3]) -> f64 {
        let foot = self.joints(angles)[3];
        hypot(hypot(foot[0] - x, foot[1] - y), foot[2] - z)
    }
}
