mod diffusion;
mod spirals;
