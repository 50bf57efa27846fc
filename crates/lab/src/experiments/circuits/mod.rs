//! Small recurrent nets. All of them run on one engine, and can be carried into the editor.

mod shared;

theme! {
    "Circuits":
    net,
    neuroid,
    attractor,
    winner,
    ring,
    temporal_filter,
    wing,
    chaos,
}
