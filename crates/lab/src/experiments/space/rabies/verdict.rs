//! What has been measured of the epidemic, in words.

use super::super::report::share_in_words;
use super::*;

fn year_of(step: u32) -> u32 {
    step / STEPS_A_YEAR as u32
}

pub fn verdict(country: &Country, outcome: Outcome) -> Verdict {
    let year = year_of(country.steps);
    let highest = country.epidemic.highest_infection();
    if highest == 0.0 {
        return Verdict::new("died out", format!("Year {year}: the epidemic has died out."))
            .suggest(Needs::Tools, "Infect a place to start another.");
    }
    let extent = if highest > OutbreakWatch::INFECTED {
        format!("Year {year}: {} of the land has rabies", share_in_words(country.infected()))
    } else {
        format!("Year {year}: the highest infection anywhere is {}", number(highest.into()))
    };
    let Rule { growth, deaths, .. } = country.epidemic.rule();
    let verdict = if outcome == Outcome::Settled {
        let name = if growth > 0.0 && highest > OutbreakWatch::INFECTED { "filled" } else { "steady" };
        Verdict::new(name, format!("{extent}, and stays so."))
    } else if growth == 0.0 {
        Verdict::new("thinning", format!("{extent}.")).because("Nothing renews it, so it can only thin out.")
    } else if deaths == 0.0 {
        front(country, &extent)
    } else {
        outbreaks(country, &extent)
    };
    explain_vaccination(country, verdict)
}

/// Where no foxes die. The speed of a front is not measured, only the land that it has taken.
fn front(country: &Country, extent: &str) -> Verdict {
    let earlier_year = year_of(country.steps).saturating_sub(1);
    let gain = country.infected() - country.yearly_shares[0];
    if country.steps == 0 {
        Verdict::new("front", format!("{extent}."))
    } else if gain > 0.0 {
        let gain = share_in_words(gain);
        Verdict::new("front", format!("{extent}. It has gained {gain} of the land since year {earlier_year} began."))
    } else {
        Verdict::new("stalled", format!("{extent}. It has gained no land since year {earlier_year} began."))
    }
}

fn outbreaks(country: &Country, extent: &str) -> Verdict {
    let record = &country.record;
    let last_year = year_of(record.last_outbreak_step());
    if let Some(period) = record.current_period(country.steps) {
        let count = record.outbreaks;
        let history = format!("{count} outbreaks, on average {period:.1} years apart, the last in year {last_year}");
        Verdict::new("recurring", format!("{extent}. The marked place has had {history}."))
    } else if record.outbreaks > 1 {
        Verdict::new("lapsed", format!("{extent}. The marked place has had no new outbreak since year {last_year}."))
    } else {
        Verdict::new("spreading", format!("{extent}."))
    }
}

fn explain_vaccination(country: &Country, verdict: Verdict) -> Verdict {
    let Rule { growth, deaths, .. } = country.epidemic.rule();
    let can_help = growth > 0.0 && deaths > 0.0;
    if can_help || !as_flat(country.epidemic.ground()).contains(&Ground::Vaccinated) {
        verdict
    } else if growth == 0.0 {
        verdict.because("Vaccination changes nothing here: it only stops rabies from multiplying.")
    } else {
        verdict
            .because("Vaccination is no barrier here: no foxes die, so nothing removes the rabies that wanders across.")
    }
}
