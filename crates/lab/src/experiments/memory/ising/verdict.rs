//! How ordered the magnet is now, and what its temperature leads one to expect.

use super::*;

/// The magnet counts as ordered from this share of Onsager's value.
const ORDERED_SHARE: f64 = 0.85;
/// Stands in for Onsager's value near and above the transition, where that falls to zero.
const MIN_FULL_ORDER: f64 = 0.6;
/// So many degrees from the transition count as at it.
const CRITICAL_RANGE: f64 = 0.06;

pub fn verdict(magnet: &Magnet) -> Verdict {
    let mean = magnet.ising.magnetisation();
    let mut verdict = phase(magnet, mean);
    let measure = if magnet.settings.picture { "Overlap" } else { "Magnetisation" };
    verdict.text += &format!(" {measure} {}.", decimals(mean));
    verdict
}

fn phase(magnet: &Magnet, mean: f64) -> Verdict {
    let temperature = magnet.temperature();
    let Settings { field, picture, .. } = magnet.settings;
    let is_ordered = mean.abs() > ORDERED_SHARE * exact_magnetisation(temperature).max(MIN_FULL_ORDER);
    let is_critical = (temperature - CRITICAL_TEMPERATURE).abs() < CRITICAL_RANGE && field == 0.0;
    if magnet.cooling > 0 {
        Verdict::new("annealing", format!("Annealing, now at {temperature:.2}."))
    } else if is_ordered && picture {
        let shown = if mean > 0.0 { "picture" } else { "picture's negative" };
        with_outlook(Verdict::new("recalled", format!("Recalled: most spins show the {shown}.")), magnet, mean)
    } else if is_critical {
        Verdict::new("critical", "Close to the temperature of the transition.")
            .because("Given time, patches of every size come and go here.")
    } else if is_ordered {
        let sign = if mean > 0.0 { "+1" } else { "−1" };
        with_outlook(Verdict::new("ordered", format!("Ordered: most spins are {sign}.")), magnet, mean)
    } else if temperature < CRITICAL_TEMPERATURE {
        Verdict::new("domains", "Below the transition, but not fully ordered.")
            .because("At this temperature, order grows in domains, which compete.")
    } else {
        Verdict::new("disordered", "Above the transition, and not ordered.")
            .because("At this temperature, the noise outweighs the neighbours.")
    }
}

/// Says so if the neighbours alone cannot keep the order, or the field works against it.
fn with_outlook(verdict: Verdict, magnet: &Magnet, mean: f64) -> Verdict {
    if magnet.settings.field * mean < 0.0 {
        verdict.because("The outer field points the other way.")
    } else if magnet.temperature() > CRITICAL_TEMPERATURE {
        verdict.because("Above the transition, a large magnet keeps its order only in an outer field.")
    } else {
        verdict
    }
}
