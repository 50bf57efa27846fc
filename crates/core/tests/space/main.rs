//! The nets in space, in one program because each program takes seconds to link.

mod coarse_coding;
mod convolution;
mod epidemic;
mod polarity;
