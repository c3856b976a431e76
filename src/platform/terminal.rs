//! All that the program prints. Nothing here uses `println!`, which panics on a closed pipe.
//!
//! Names come from files that anyone may have written, so control characters are spelled out and
//! never reach the terminal. A console also stops taking text while some of it is selected, so a
//! window prints through [`in_background`], and no frame waits.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    sync::{
        LazyLock,
        mpsc::{self, Sender},
    },
    thread,
};

use serde::Serialize;

pub fn stdout() -> impl Write {
    as_text(io::stdout())
}

pub fn stderr() -> impl Write {
    as_text(io::stderr())
}

/// Wraps `out` to escape control characters. Log files use this too, since they may be shown in a terminal later.
pub fn as_text(out: impl Write) -> impl Write {
    Escaping { out, needs_escape: is_control }
}

pub fn warn(text: impl Display) {
    _ = writeln!(stderr(), "warning: {text}");
}

/// Prints ASCII alone, which PowerShell 5 can redirect without garbling it.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = Escaping { out: BufWriter::new(io::stdout().lock()), needs_escape: |character| character > '~' };
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

type Job = Box<dyn FnOnce() + Send>;

static QUEUE: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = mpsc::channel::<Job>();
    thread::spawn(move || jobs.into_iter().for_each(|job| job()));
    sender
});

/// Runs `print` on another thread, after the jobs that were queued before it.
pub fn in_background(print: impl FnOnce() + Send + 'static) {
    _ = QUEUE.send(Box::new(print));
}

/// Returns once all that was queued has been printed.
pub fn wait_for_background() {
    let (done, wait) = mpsc::channel::<()>();
    in_background(move || drop(done));
    _ = wait.recv();
}

/// Whether `character` needs escaping: a control character other than newline, or a mark that changes text direction.
fn is_control(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (character.is_control() && character != '\n')
}

/// Writes some characters as JSON spells them, such as `\u001b`. Each write must be whole characters.
struct Escaping<W> {
    out: W,
    needs_escape: fn(char) -> bool,
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        let mut rest = &*text;
        while let Some((at, character)) = rest.char_indices().find(|&(_, next)| (self.needs_escape)(next)) {
            self.out.write_all(&rest.as_bytes()[..at])?;
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(self.out, "\\u{unit:04x}")?;
            }
            rest = &rest[at + character.len_utf8()..];
        }
        self.out.write_all(rest.as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
