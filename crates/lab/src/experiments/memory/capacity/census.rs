//! A net's attractors, and which of them are its memories.

use neuroid_core::hopfield::capacity::Attractor;

#[derive(Default)]
pub struct Census {
    pub attractors: Vec<Attractor>,
    /// How many are neither a memory nor the inverse of one.
    pub spurious: usize,
    /// As the bits of a state: each memory, and then each one's inverse.
    stored: Vec<u32>,
}

impl Census {
    pub fn new(memories: &[&[i8]], attractors: Vec<Attractor>) -> Self {
        let bits = |memory: &[i8], on: i8| memory.iter().rfold(0, |bits, &value| bits << 1 | u32::from(value == on));
        let (mut stored, mut is_stored) = (vec![], vec![false; 1 << memories[0].len()]);
        for on in [1, -1] {
            stored.extend(memories.iter().map(|memory| bits(memory, on)));
        }
        stored.iter().for_each(|&state| is_stored[state as usize] = true);
        let spurious = attractors.iter().filter(|it| it.period > 1 || !is_stored[it.state as usize]).count();
        Self { attractors, spurious, stored }
    }

    pub fn name(&self, attractor: &Attractor) -> String {
        let memories = self.stored.len() / 2;
        match self.stored.iter().position(|&state| state == attractor.state) {
            _ if attractor.period > 1 => format!("period {}", attractor.period),
            Some(index) => format!("{}№ {}", if index < memories { "" } else { "−" }, index % memories + 1),
            None => "spurious".into(),
        }
    }
}
