//! Numbers as people read them.

/// Fewer than a double holds, which hides the dust of rounding.
const MAX_DIGITS: usize = 13;

/// About three significant digits, with a true minus sign.
pub fn number(value: f64) -> String {
    let size = value.abs();
    if size != 0.0 && size.is_finite() && !(1e-3..1e6).contains(&size) {
        return format!("{}{}", if value < 0.0 { "−" } else { "" }, exponential(libm::log(size)));
    }
    let decimals = if size.fract() == 0.0 { 0 } else { (2.0 - libm::log10(size).floor()).max(0.0) as usize };
    format!("{:.decimals$}", value + 0.0).replace('-', "−")
}

/// Like [`number`], without trailing zeros or the dust of rounding: for weights and labels.
pub fn short(value: f64) -> String {
    let text = number(if value.abs() < 1e-9 { 0.0 } else { value });
    if text.contains('.') && !text.contains('×') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

/// Results that the reader compares, each with as many digits as it takes to tell it from the others.
pub fn told_apart(values: &[f64]) -> Vec<String> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    // Values that differ only by the dust of rounding are the same result.
    sorted.dedup_by(|a, b| (*a - *b).abs() <= 1e-12 * b.abs());
    let is_enough =
        |&digits: &usize| sorted.windows(2).all(|pair| significant(pair[0], digits) != significant(pair[1], digits));
    let digits = (3..MAX_DIGITS).find(is_enough).unwrap_or(MAX_DIGITS);
    values.iter().map(|&value| significant(value, digits)).collect()
}

/// A number that the user typed, as they typed it.
pub fn exact(value: f64) -> String {
    significant(value, MAX_DIGITS)
}

/// At most so many significant digits, but every digit before the point.
fn significant(value: f64, digits: usize) -> String {
    let rounded = if value.abs() >= libm::exp10(digits as f64) {
        value.round()
    } else {
        format!("{value:.0$e}", digits - 1).parse().unwrap_or(value)
    };
    let is_plain = rounded == 0.0 || (1e-6..1e15).contains(&rounded.abs());
    let text = if is_plain { (rounded + 0.0).to_string() } else { format!("{rounded:e}") };
    text.replace('-', "−")
}

/// Never a negative zero, which would show as "−0" and lengthen links.
pub fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10u32.pow(decimals));
    (value * scale).round() / scale + 0.0
}

/// With its sign even when positive.
pub fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value))
}

/// The number with this natural logarithm, however far it lies outside the range of a float.
pub fn exponential(logarithm: f64) -> String {
    if logarithm.abs() < 6.9 || logarithm.is_infinite() {
        return number(libm::exp(logarithm));
    }
    let digits = logarithm / std::f64::consts::LN_10;
    // A mantissa that would round to 10 moves on to the next power.
    let power = (digits + 2.2e-4).floor();
    format!("{:.2}×{}", libm::exp10(digits - power), power_of_ten(power))
}

pub fn power_of_ten(power: f64) -> String {
    let raised = |symbol: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(symbol.to_digit(10).unwrap_or(10) as usize).unwrap_or('⁻');
    "10".chars().chain((power as i64).to_string().chars().map(raised)).collect()
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0).replace('-', "−")
}

/// "1 unit", "2 units".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How an inspector names a cell of a grid this wide. Counting starts at 0, as in scripts.
pub fn place(cell: usize, width: usize) -> String {
    format!("column {}, row {}", cell % width, cell / width)
}

/// "a", "a and b", "a, b and c".
pub fn listed(words: &[String]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}

/// At most so many letters, the last of which shows that there were more.
pub fn shortened(text: &str, letters: usize) -> String {
    let is_long = text.chars().nth(letters).is_some();
    if is_long { text.chars().take(letters.max(2) - 1).chain(['…']).collect() } else { text.into() }
}

/// At most so many letters. It keeps both ends, since long names often differ only in one of them.
pub fn abridged(name: &str, letters: usize) -> String {
    let all = Vec::from_iter(name.chars());
    if all.len() <= letters {
        return name.into();
    }
    let tail = letters / 2;
    all[..letters - tail - 1].iter().chain(&['…']).chain(&all[all.len() - tail..]).collect()
}
