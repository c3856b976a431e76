//! The benchmark's workload in a real window, beside an empty Bevy window.

use std::{env, process::Command};

use serde_json::Value;

/// Each run needs a process of its own, so this executable starts itself with this set, and is then the game.
pub(crate) const BE_THE_GAME: &str = "TESTGAME_BENCH_BE_THE_GAME";

/// What `testgame bench --json` prints with these `arguments`. It may well fail the gate.
pub(crate) fn bench(arguments: &[&str]) -> Value {
    let data = tempfile::tempdir().unwrap();
    let mut game = Command::new(env::current_exe().unwrap());
    game.args(["bench", "--json"]).args(arguments).env(BE_THE_GAME, "1").env("TESTGAME_DATA", data.path());
    json_of(&mut game)
}

/// The first call also builds it.
pub(crate) fn empty_window_fps() -> f64 {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--example", "empty_window", "--features", "stock-renderer"]);
    json_of(cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))).as_f64().unwrap()
}

fn json_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}
