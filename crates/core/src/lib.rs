//! The mathematics of Neuroid: nets that step, relax and train.
//!
//! Nothing here reads a clock, a file or the system's entropy, so a seed fixes every result. Grids are row-major.
//! Sizes that do not fit together are a programming error and panic; each constructor says what it expects.

pub mod assignment;
pub mod coarse_coding;
pub mod competitive;
pub mod convolution;
pub mod cyclic;
pub mod diffusion;
pub mod epidemic;
pub mod feedforward;
pub mod hex;
pub mod hopfield;
pub mod ising;
pub mod leg;
pub mod network;
pub mod perceptron;
pub mod pieces;
pub mod polarity;
pub mod random;
pub mod teacher_student;
pub mod vector;
