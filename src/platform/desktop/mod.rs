//! What the game asks of the operating system itself, where neither Bevy nor `winit` does it.
//!
//! The executable is a console program, because only then does a terminal wait for a command and see its status. A
//! console that was opened for the game alone is closed again, and a fatal error is then shown in a message box.

#[cfg(not(windows))]
mod unix;
#[cfg(windows)]
mod windows;

use std::{
    env,
    ffi::OsString,
    io::{self, Write},
    process,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

pub use system::{stay_awake, work_area};

#[cfg(not(windows))]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;
use super::terminal;

/// A game that has not ended this long after it was told to is hung.
const TIME_TO_END: Duration = Duration::from_secs(20);

static CONSOLE_IS_CLOSED: AtomicBool = AtomicBool::new(false);
static MUST_END: AtomicBool = AtomicBool::new(false);

pub fn close_own_console() {
    CONSOLE_IS_CLOSED.store(system::close_own_console(), Ordering::Relaxed);
}

/// Reports a fatal error on standard error, and in a message box if the console was closed.
pub fn tell(text: &str) {
    // With standard error closed too, there is nobody left to tell.
    _ = writeln!(terminal::stderr(), "{text}");
    if CONSOLE_IS_CLOSED.load(Ordering::Relaxed) {
        system::show_message(text);
    }
}

/// Starts this program again with other `arguments`. Where that returns, the caller must end.
pub fn relaunch(arguments: &[OsString]) -> io::Result<()> {
    let mut command = process::Command::new(env::current_exe()?);
    system::hand_over(command.args(arguments), CONSOLE_IS_CLOSED.load(Ordering::Relaxed))
}

/// From now on Ctrl+C, a signal, closing the console and logging off only set [`must_end`].
pub fn catch_quit_signals() {
    system::catch_quit_signals();
}

pub fn must_end() -> bool {
    MUST_END.load(Ordering::Relaxed)
}

/// Asks the game to quit, and exits the process if it hangs. It runs on a thread of its own and never returns, since
/// Windows would end the process at that moment.
fn let_the_game_end() -> ! {
    MUST_END.store(true, Ordering::Relaxed);
    thread::sleep(TIME_TO_END);
    process::exit(2)
}
