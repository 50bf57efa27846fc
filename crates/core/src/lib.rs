#![doc = include_str!("../README.md")]
#![deny(clippy::disallowed_methods)]

pub mod assignment;
pub mod autoregression;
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
pub mod patches;
pub mod perceptron;
pub mod pieces;
pub mod polarity;
pub mod random;
pub mod teacher_student;
pub mod vector;
