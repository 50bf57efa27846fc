//! A run as the page saves it, which it does every few seconds.

use super::Run;
use crate::{Map, Scene};

/// Copying more than this takes long enough to be worth doing only when the data has changed.
const MAX_SMALL_BYTES: usize = 64 << 10;

pub struct SavedScene {
    /// It lacks `large_data`.
    pub scene: Scene,
    pub large_data: Map,
}

impl SavedScene {
    pub fn has_same_large_data(&self, other: &Self) -> bool {
        let (own, other) = (&self.large_data, &other.large_data);
        own.keys().eq(other.keys()) && own.values().zip(other.values()).all(|(a, b)| a.is_same(b))
    }
}

impl Run {
    /// Unlike [`Run::scene`], this loses nothing in the middle of a replay, and keeps the edits that a rewind has left
    /// in the future.
    pub fn saved_scene(&self) -> SavedScene {
        let mut scene = self.scene();
        let is_replaying = self.now.tick < self.recipe.goal;
        if is_replaying || self.now.applied < self.recipe.edits.len() {
            let origin = &self.recipe.origin;
            scene.setup = origin.setup.clone();
            scene.checkpoint = origin.checkpoint.clone();
            scene.edits = self.recipe.edits.iter().map(|it| (self.time(it.tick), it.edit.clone())).collect();
            scene.time = Some(self.time(self.recipe.goal));
        }
        let data = std::mem::take(&mut scene.setup.data);
        let (large_data, small_data) = data.into_iter().partition(|(_, value)| value.bytes() > MAX_SMALL_BYTES);
        scene.setup.data = small_data;
        SavedScene { scene, large_data }
    }
}
