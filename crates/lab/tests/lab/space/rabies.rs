use crate::*;

fn reaches_the_east(run: &Run) -> bool {
    read(run, "loss").chunks(128).any(|row| row[110..].iter().any(|&loss| loss > 0.05))
}

#[test]
fn the_stages_build_up_to_outbreaks_every_four_years() {
    assert_eq!(verdict(&open("#rabies?preset=diffusion&step=200")), "thinning");
    assert_eq!(verdict(&open("#rabies?preset=front&step=60")), "front");
    assert_eq!(verdict(&relaxed("#rabies?preset=front")), "filled");
    assert_eq!(verdict(&relaxed("#rabies?variety=0")), "died out");
    for (settings, years) in [("", 3.0..5.0), ("recovery=0.1", 2.2..2.8)] {
        let period = read(&open(format!("#rabies?{settings}&step=2000")), "period")[0];
        assert!(years.contains(&period), "{settings}: {period}");
    }
}

#[test]
fn a_strip_holds_only_if_enough_foxes_are_vaccinated() {
    assert!(!reaches_the_east(&open("#rabies?preset=strip&step=4000")));
    assert!(reaches_the_east(&open("#rabies?preset=strip&coverage=0.3&step=1000")));
}

#[test]
fn a_painted_barrier_holds_and_survives_restart_but_an_infection_does_not() {
    let mut run = open("#rabies?step=5");
    edit(&mut run, json!({ "act": "barrier", "path": [80, 0, 100, 111] }));
    edit(&mut run, json!({ "act": "infect", "path": [120, 50] }));
    step(&mut run, 20);
    assert!(reaches_the_east(&run));
    edit(&mut run, json!({ "restart": {} }));
    step(&mut run, 600);
    assert!(!reaches_the_east(&run) && read(&run, "infected")[0] > 0.1);
}
