mod emergence;
mod hopfield;
