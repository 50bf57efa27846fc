//! A bank of Gabor fields, made a row at a time so that only its winners are ever stored.

use super::fields::{Gabor, bell, blur, reach};
use super::separable::Columns;
use super::sums::{TwinTap, staggered_sums, twin_sums};
use super::{Edge, wave};
use crate::arrays::{row_major, to_array};
use crate::error::{Error, Result, check_at_least, check_sides};
use ndarray::{Array2, ArrayView2};
use std::f64::consts::PI;

/// For each pixel, which of `count` evenly spaced orientations answers most, and how strongly. `count` is even.
///
/// The answer is √(even² + odd²) of two Gabor fields a quarter cycle apart, which does not depend on phase. They see
/// the picture less its local mean, so that even light excites none of them.
/// `picture` and both results are `(rows, columns)`.
pub fn strongest_orientations(
    picture: ArrayView2<f32>,
    edge: Edge,
    field: Gabor,
    count: u8,
) -> Result<(Array2<u8>, Array2<f32>)> {
    check_sides(picture.dim(), 1)?;
    let what = "the number of orientations";
    check_at_least(what, count.into(), 2)?;
    if count % 2 == 1 {
        return Err(Error::Parity { what, found: count.into() });
    }
    let (winners, strengths) = run_bank(&row_major(picture), picture.ncols(), edge, field, count);
    Ok((to_array(picture.dim(), winners), to_array(picture.dim(), strengths)))
}

#[inline(never)]
fn run_bank(
    picture: &[f32],
    width: usize,
    edge: Edge,
    Gabor { spread, frequency, .. }: Gabor,
    count: u8,
) -> (Vec<u8>, Vec<f32>) {
    let mut detail = blur(spread).picture_sums(picture, width, edge);
    detail.iter_mut().zip(picture).for_each(|(mean, pixel)| *mean = 2.0 * (pixel - *mean));
    let (reach, bell) = (reach(spread), bell(spread, reach(spread)));
    let cosines_and_sines = |frequency: f64| {
        let wave = wave(if frequency.abs() < 1e-12 { 0.0 } else { frequency }, bell.len());
        let part = |part: usize| Vec::from_iter(bell.iter().zip(&wave).map(|(height, at)| height * at[part]));
        TwinTap::all(&part(0), &part(1))
    };
    // An orientation and its mirror image are made of the same four products of cosines and sines.
    let angle = |index: u8| PI * f64::from(index) / f64::from(count);
    let taps =
        Vec::from_iter((0..=count / 2).map(|index| Gabor::wave_vector(frequency, angle(index)).map(cosines_and_sines)));
    let level = Vec::from_iter(TwinTap::staggered(&bell, 0));

    let mut columns = Columns::new(&detail, width, edge, reach);
    let [mut cosines, mut sines] = [0; 2].map(|_| vec![0.0; columns.padded()]);
    let mut products = [0; 4].map(|_| vec![0.0; columns.blocks()]);
    let (mut winners, mut strengths) = (Vec::with_capacity(picture.len()), Vec::with_capacity(picture.len()));
    let (mut leaders, mut energies) = (vec![0; width], vec![0.0; width]);
    for row in 0..picture.len() / width {
        for (index, [across, down]) in (0..).zip(&taps) {
            let [cc, sc, cs, ss] = &mut products;
            columns.filter(row as isize - reach as isize, down, [&mut cosines, &mut sines]);
            if index == count / 2 {
                // Level stripes have no sines along the rows, and upright ones none down the columns.
                for (source, with_cosines, with_sines) in [(&cosines, cc, sc), (&sines, cs, ss)] {
                    staggered_sums(source, &level, with_cosines);
                    with_sines.fill(0.0);
                }
            } else {
                twin_sums(&cosines, across, [cc, sc]);
                twin_sums(&sines, if index == 0 { &[] } else { across }, [cs, ss]);
            }
            compete(&products, [index, (count - index) % count].map(u32::from), &mut leaders, &mut energies);
        }
        winners.extend(leaders.iter_mut().map(|leader| std::mem::take(leader) as u8));
        strengths.extend(energies.iter_mut().map(|energy| std::mem::take(energy).sqrt()));
    }
    (winners, strengths)
}

/// Lets an orientation and its mirror image take the lead where they answer more. Leaders are as wide as the energies
/// so that the loop runs in SIMD.
#[inline(never)]
fn compete([cc, sc, cs, ss]: &[Vec<f32>; 4], [own, mirror]: [u32; 2], leaders: &mut [u32], energies: &mut [f32]) {
    let answers = cc.iter().zip(ss).zip(sc.iter().zip(cs));
    for ((leader, best), ((cc, ss), (sc, cs))) in leaders.iter_mut().zip(energies).zip(answers) {
        let direct = (cc - ss) * (cc - ss) + (sc + cs) * (sc + cs);
        let mirrored = (cc + ss) * (cc + ss) + (sc - cs) * (sc - cs);
        let (index, energy) = if mirrored > direct { (mirror, mirrored) } else { (own, direct) };
        let leads = 0u32.wrapping_sub(u32::from(energy > *best));
        *leader = index & leads | *leader & !leads;
        *best = if energy > *best { energy } else { *best };
    }
}
