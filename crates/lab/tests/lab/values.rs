//! What JSON may hold.

use neuroid_lab::Value;

fn list_of(item: &str, count: usize) -> String {
    format!("[{}0]", format!("{item},").repeat(count))
}

#[test]
fn millions_of_tiny_parts_are_refused_before_they_are_built() {
    for (item, count) in [(r#"{"":0}"#, 500_000), ("[]", 7_000_000), (r#""\"""#, 7_000_000), ("0", 18_000_000)] {
        let refusal = Value::from_json(&list_of(item, count)).err().map(|error| error.to_string());
        assert_eq!(refusal.as_deref(), Some("This scene passes the limit of 18 million values."), "{item}");
    }
}

#[test]
fn punctuation_within_text_does_not_count() {
    assert!(Value::from_json(&list_of(r#""\"12:30:00""#, 300_000)).is_ok());
}
