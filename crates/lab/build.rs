//! Turns each experiment's Markdown into HTML with MathML, so that no parser has to be downloaded.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};
use std::{env, error::Error, fs, path::Path};

const FOLDER: &str = "src/experiments";

fn html(markdown: &str) -> String {
    let converter = LatexToMathML::new(MathCoreConfig::default()).expect("the default has no macros to reject");
    let math = |latex: &str, display| match converter.convert_with_local_state(latex, display) {
        Ok(result) => result.mathml,
        Err(error) => panic!("{latex}: {error:?}"),
    };
    let events = Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_SMART_PUNCTUATION);
    let events = events.map(|event| match event {
        Event::InlineMath(latex) => Event::InlineHtml(math(&latex, MathDisplay::Inline).into()),
        // Equations that stand side by side become pieces, so that they can wrap in a narrow column.
        Event::DisplayMath(latex) => {
            Event::InlineHtml(String::from_iter(latex.split("\\qquad").map(|it| math(it, MathDisplay::Block))).into())
        }
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    // An equation scrolls if it is wider than a phone, and the keyboard must be able to reach it then.
    html.replace("<p><math display=", "<p tabindex=\"0\"><math display=")
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let themes = fs::read_dir(FOLDER)?.filter_map(|theme| fs::read_dir(theme.ok()?.path()).ok());
    for entry in themes.flatten() {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let text = fs::read_to_string(&path)?;
        let parts = text.strip_prefix("# ").and_then(|text| text.split_once('\n'));
        let parts = parts.and_then(|(question, rest)| Some((question.trim(), rest.split_once("## Things to try")?)));
        let (question, (explanation, tries)) =
            parts.ok_or_else(|| format!("{} needs a # question and ## Things to try", path.display()))?;
        let (explanation, tries) = (html(explanation), html(tries));
        let code = format!("Prose {{ question: {question:?}, explanation: {explanation:?}, tries: {tries:?} }}");
        fs::write(
            Path::new(&env::var("OUT_DIR")?).join(path.file_name().unwrap_or_default()).with_extension("rs"),
            code,
        )?;
    }
    Ok(())
}
