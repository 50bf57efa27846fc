mod emergence;
mod hopfield;
pub mod tries;
