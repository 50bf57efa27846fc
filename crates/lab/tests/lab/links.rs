use super::*;

const AWKWARD_NAME: &str = "a&b=c#d+50% é🧠 <img src=x onerror=alert(1)>";

fn drawn() -> Run {
    let mut run = open("#hopfield?seed=7");
    edit(&mut run, json!({ "act": "rename", "item": 0, "value": AWKWARD_NAME }));
    step(&mut run, 1);
    edit(&mut run, json!({ "act": "flip", "path": [1.5, 1.5, 17.5, 12.5] }));
    run
}

#[test]
fn a_typed_link_takes_defaults_for_what_it_leaves_out() {
    let typed = open("#hopfield?noise=0.1&seed=7");
    assert_eq!(link(&typed), link(&open(json!({ "experiment": "hopfield", "seed": 7, "settings": { "noise": 0.1 } }))));
    assert!(link(&typed).starts_with("#hopfield?v=2&seed=7&noise=0.1&hide=0&rule=hebb&"));
}

#[test]
fn awkward_names_survive_in_characters_that_nothing_mangles() {
    let link = link(&drawn());
    assert!(link[1..].chars().all(|letter| letter.is_ascii_alphanumeric() || "?&=.,-".contains(letter)), "{link}");
    assert!(!link.contains("--") && link.ends_with(|letter: char| letter.is_ascii_alphanumeric()));
    assert!(open(link).status().verdict.text.contains(AWKWARD_NAME));
}

#[test]
fn what_mail_and_chat_do_to_a_link_is_undone() {
    let link = link(&drawn());
    let mangled = [
        link.replace('&', "&amp;"),
        link.replace('&', "&amp;amp;"),
        link.replace('&', "%26").replace('=', "%3D"),
        format!("{link})."),
        format!("https://example.org/course/?week=3{link}"),
        format!(" {}\r\n{}\n", &link[..70], &link[70..]),
    ];
    for text in mangled {
        assert_eq!(super::link(&open(text)), link);
    }
    assert_eq!(open("#spirals?states=5).").get("states"), Ok(5u32.into()));
}

#[test]
fn a_link_cut_anywhere_says_so() {
    for link in [link(&drawn()), link(&open("#spirals"))] {
        for end in link.find('?').unwrap() + 1..link.len() {
            assert!(refusal(&link[..end]).contains("cut short"), "{}", &link[..end]);
        }
    }
}

#[test]
fn ten_patterns_and_a_cue_fit_in_2000_characters() {
    // Random patterns are the hardest to compress.
    let pattern = |seed: u32| state(&open(format!("#hopfield?pictures=none&random=1&noise=0&seed={seed}")));
    let run = open(
        json!({ "experiment": "hopfield", "data": { "patterns": Vec::from_iter((0..10).map(pattern)), "cue": pattern(10) } }),
    );
    assert!(link(&run).len() < 1950, "{}", link(&run).len());
}

#[test]
fn readable_values_can_be_changed_by_hand() {
    let changed = |run: &Run, from: &str, to: &str| {
        assert!(link(run).contains(from));
        open(link(run).replace(from, to))
    };
    assert_eq!(state(&changed(&open("#hopfield"), "noise=0.3", "noise=0.1")), state(&open("#hopfield?noise=0.1")));

    let wider = changed(&drawn(), "width=20", "width=30");
    assert_eq!((state(&wider).len(), wider.get("names")), (600, drawn().get("names")));

    let mut trained = open("#backprop");
    step(&mut trained, 20);
    let faster = changed(&trained, "rate=0.003", "rate=0.1");
    assert_eq!((state(&faster), faster.get("rate")), (state(&trained), Ok(0.1.into())));
    assert_eq!(state(&changed(&trained, "layers=8,8", "layers=3")), state(&open("#backprop?layers=3&step=20")));
    assert_eq!(state(&changed(&trained, "step=20", "step=5")), state(&open("#backprop?step=5")));
    assert_eq!(state(&changed(&trained, "seed=1", "seed=2")), state(&open("#backprop?seed=2&step=20")));
}

#[test]
fn a_live_change_shows_in_the_readable_part_and_replays() {
    let mut run = open("#spirals?width=40&height=40&step=10");
    edit(&mut run, json!({ "set": { "threshold": 2 } }));
    step(&mut run, 10);
    assert!(link(&run).contains("threshold=2"));
    assert_eq!(state(&open(link(&run))), state(&run));
}

#[test]
fn bad_values_are_named_with_what_is_allowed() {
    let cases: [(serde_json::Value, &[&str]); 16] = [
        ("#hopfield?width=100000".into(), &["width", "100000", "1 to 128"]),
        ("#backprop?rate=NaN".into(), &["rate", "NaN", "0 to 100"]),
        ("#hopfield?noise=-1".into(), &["noise", "-1", "0 to 1"]),
        ("#hopfield?noize=1".into(), &["noize", "noise, hide"]),
        ("#hopfield?rule=oja".into(), &["rule", "oja", "hebb, storkey, projection"]),
        ("#hopfield?preset=x".into(), &["preset", "letters"]),
        ("#hopfield?controls=few".into(), &["controls", "few", "minimal"]),
        ("#hopfeld".into(), &["hopfeld", "hopfield"]),
        ("#backprop?layers=8,0".into(), &["layers", "0", "1 to 256"]),
        ("#spirals?width=2048&height=2048&step=999999999".into(), &["step", "999999999", "at most"]),
        ("#hopfield?width=128&height=128&random=2000".into(), &["random", "2006", "at most 512"]),
        (json!({ "experiment": "hopfield", "version": 3, "novel": 1 }), &["version 3", "newer"]),
        (json!({ "experiment": "hopfield", "setings": {} }), &["setings", "settings"]),
        (json!({ "experiment": "hopfield", "data": { "cue": [1, 1] } }), &["cue", "list of 2", "400"]),
        (
            json!({ "experiment": "spirals", "edits": [{ "step": 3, "act": "melt", "path": [1, 1] }] }),
            &["melt", "paint"],
        ),
        ("{\"experiment\": \"hopf".into(), &["scene file", "line 1"]),
    ];
    for (source, words) in cases {
        let message = refusal(source);
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn links_and_scenes_past_their_limits_are_refused_by_name() {
    assert!(refusal(format!("#spirals?z={}", "A".repeat(16_000_000))).contains("16 million characters"));
    assert!(refusal(format!("#spirals?{}", "seed=1&".repeat(1001))).contains("1000 values"));
    assert!(refusal(format!("{{{}}}", " ".repeat(64 << 20))).contains("64 MB"));
    assert!(refusal(format!("{{\"data\":{}", "[".repeat(1000))).contains("recursion limit"));
}
