//! A scene as the fragment of a URL: `#experiment?v=2&seed=7&noise=0.3&step=2&z=…`.
//!
//! `v` comes first and `z`, the packed part, last. Its checksum fails if any of it is missing, so a link that has `v`
//! cannot be cut short unnoticed.

use crate::presentation::{self, is_free_text};
use crate::scene::{Scene, Time, VERSION, read_version};
use crate::setting::spelled;
use crate::value::map;
use crate::{Error, Map, Result, Value};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use miniz_oxide::{deflate, inflate};

pub const MAX_UNPACKED_BYTES: usize = 64 << 20;
const MAX_CHARACTERS: usize = 16_000_000;
const MAX_PAIRS: usize = 1000;
/// A longer link is too long to send anyway, and packing it tightly would take many times as long.
const MAX_POLISHED_BYTES: usize = 20_000;
/// Base64's two symbols, respelled. The usual `_` and `--` would be changed by Markdown and by smart punctuation.
const RESPELLED: [(&str, &str); 2] = [("+", "-0"), ("/", "-1")];

pub fn write(scene: &Scene) -> String {
    let experiment = scene.setup.experiment;
    let mut link = format!("#{}?v={VERSION}&seed={}", experiment.id, scene.setup.seed);
    let settings = experiment.settings.iter().map(|setting| (setting.key, &scene.overrides[setting.key]));
    let mut time = Map::new();
    scene.time.inspect(|moment| moment.write(&mut time));
    let (mut options, mut texts) = (scene.presentation.options.clone(), scene.presentation.options.clone());
    options.retain(|key, _| !is_free_text(key));
    texts.retain(|key, _| is_free_text(key));
    let others = time.iter().rev().chain(&options).map(|(key, value)| (key.as_str(), value));
    for (key, value) in settings.chain(others) {
        link += &format!("&{key}={}", spelled(value));
    }
    // Drawings and edits only make sense with the settings that they were made under, so those are packed too.
    let is_plain = scene.setup.data.is_empty() && scene.edits.is_empty() && scene.checkpoint.is_none();
    let mut packed = if is_plain { Map::new() } else { scene.contents() };
    packed.extend((!texts.is_empty()).then(|| ("presentation".into(), texts.into())));
    link + "&z=" + &pack(&packed.into())
}

/// Whether a name can stand in the readable part as it is.
pub fn is_word(name: &str) -> bool {
    let is_plain = |piece: &str| !piece.is_empty() && piece.bytes().all(|letter| letter.is_ascii_alphanumeric());
    name.len() <= 40 && name.split('-').all(is_plain)
}

/// `extra` pairs count as if they were written at the end of the link.
pub fn read(link: &str, extra: &Map) -> Result<Scene> {
    if link.len() > MAX_CHARACTERS || link.matches('&').count() + link.matches("%26").count() > MAX_PAIRS {
        return Err(Error::Refused(format!("A link has at most 16 million characters and {MAX_PAIRS} values.")));
    }
    let link = repaired(link);
    let (id, query) = link.split_once('?').unwrap_or((&link, "&"));
    let mut readable = pairs(query);
    let [version, packed] = ["v", "z"].map(|key| readable.remove(key));
    if query.is_empty() || version.is_some() && packed.is_none() {
        return Err(Error::CutShort);
    }
    let version = read_version(&version.unwrap_or_default())?;
    let mut fields = packed.map_or(Ok(Map::new()), |packed| unpack(packed.text("z")?))?;

    if extra.contains_key("step") {
        readable.remove("part");
    }
    readable.extend(extra.clone());
    let mut take = |key| readable.remove(key).unwrap_or_default();
    let (step, part) = (take("step"), take("part"));
    let options = crate::value::map_of(&presentation::KEYS.map(|key| (key, take(key))));
    fields.extend(map! { "version" => version, "experiment" => id, "preset" => take("preset") });
    let mut scene = Scene::from_object(fields.into())?;
    scene.present(options.into())?;
    let time = step.given().or(part.given()).map(|_| Time::read(&step, &part)).transpose()?;
    Ok(Scene { time, overrides: readable, ..scene })
}

/// The fragment, without what mail and chat programs do to it: escapes, line breaks and closing punctuation.
fn repaired(link: &str) -> String {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
    let mut link = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy().into_owned();
    link.retain(|letter| !matches!(letter, '\r' | '\n'));
    let parts = link.split('&').map(|part| part.trim_start_matches("amp;"));
    Vec::from_iter(parts).join("&").trim_end_matches(|letter| " .,;:!)]>\"'*".contains(letter)).into()
}

/// If a key is repeated, the last one counts.
pub fn pairs(query: &str) -> Map {
    let mut map = Map::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        map.insert(key.trim().into(), value.into());
    }
    map
}

fn pack(value: &Value) -> String {
    let json = value.to_json();
    let mut bytes = deflate::compress_to_vec_zlib(json.as_bytes(), 1);
    if bytes.len() <= MAX_POLISHED_BYTES {
        bytes = deflate::compress_to_vec_zlib(json.as_bytes(), 6);
    }
    let text = STANDARD_NO_PAD.encode(bytes);
    RESPELLED.iter().fold(text, |text, (symbol, spelling)| text.replace(symbol, spelling))
}

fn unpack(text: &str) -> Result<Map> {
    let text = RESPELLED.iter().fold(text.to_string(), |text, (symbol, spelling)| text.replace(spelling, symbol));
    let bytes = STANDARD_NO_PAD.decode(text).map_err(|_| Error::CutShort)?;
    let json = inflate::decompress_to_vec_zlib_with_limit(&bytes, MAX_UNPACKED_BYTES).map_err(|error| {
        let is_too_big = error.output.len() >= MAX_UNPACKED_BYTES;
        if is_too_big {
            Error::Refused("This link unpacks to more than the limit of 64 MB.".into())
        } else {
            Error::CutShort
        }
    })?;
    Value::from_json(&String::from_utf8_lossy(&json))?.into_map("The packed part")
}
