//! Does the job of the `wasm-bindgen` program, whose library builds in a fraction of the time.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else {
        bail!("Usage: xtask <compiled wasm> <output folder>");
    };
    Bindgen::new().input_path(wasm).out_name("neuroid-wasm").web(true)?.typescript(true).generate(folder)
}
