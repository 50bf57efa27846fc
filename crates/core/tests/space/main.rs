//! The nets in space, in one program because each program takes seconds to link.

#[path = "../arrays/mod.rs"]
mod arrays;
mod coarse_coding;
mod convolution;
mod epidemic;
mod polarity;
