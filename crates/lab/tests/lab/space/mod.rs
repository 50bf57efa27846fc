mod coarse_coding;
mod diffusion;
mod filter;
mod polarity;
mod rabies;
mod receptive_field;
mod spirals;

#[track_caller]
fn assert_close(ours: &[f64], expected: &[f64], tolerance: f64) {
    let is_close = ours.iter().zip(expected).all(|(ours, expected)| (ours - expected).abs() <= tolerance);
    assert!(is_close && ours.len() == expected.len(), "{ours:?} is not {expected:?}");
}
