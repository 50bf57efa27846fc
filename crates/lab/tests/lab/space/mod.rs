mod coarse_coding;
mod diffusion;
mod filter;
mod polarity;
mod rabies;
mod receptive_field;
mod spirals;
pub mod tries;
