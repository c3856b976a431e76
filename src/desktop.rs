//! What the game asks of Windows itself. Elsewhere these do nothing.
//!
//! The executable is a console program, because only then does a terminal wait for a command and see
//! its status. A console that was opened for the game alone is closed again, and whatever would have
//! been said there last is said in a message box.

use std::{
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering},
};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

pub(crate) fn close_own_console() {
    IS_CLOSED.store(system::close_own_console(), Ordering::Relaxed);
}

/// Until the program ends, neither the screen nor the machine goes to sleep for want of input.
pub(crate) fn stay_awake() {
    system::stay_awake();
}

/// For the last words of a program that has failed.
pub(crate) fn tell(text: &str) {
    // With standard error closed too, there is nobody left to tell.
    _ = writeln!(io::stderr(), "{text}");
    if IS_CLOSED.load(Ordering::Relaxed) {
        system::show_message(text);
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "calls to Windows, which the standard library does not wrap")]
mod system {
    use std::io::{self, IsTerminal};

    use windows_sys::{
        Win32::{
            System::{
                Console::{FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle},
                Power::{ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState},
            },
            UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
        },
        w,
    };

    pub(super) fn close_own_console() -> bool {
        let (mut processes, is_shown) = ([0; 2], io::stdout().is_terminal() && io::stderr().is_terminal());
        // SAFETY: the list has room for as many entries as it is said to have.
        let is_own = is_shown && unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1;
        if is_own {
            // SAFETY: no pointer is read. The handles are cleared because their numbers may be given to
            // files next, and Rust writes nothing to a null one.
            unsafe {
                FreeConsole();
                SetStdHandle(STD_OUTPUT_HANDLE, std::ptr::null_mut());
                SetStdHandle(STD_ERROR_HANDLE, std::ptr::null_mut());
            }
        }
        is_own
    }

    pub(super) fn stay_awake() {
        // SAFETY: it takes only flags.
        unsafe { SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED) };
    }

    pub(super) fn show_message(text: &str) {
        let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
        // SAFETY: both texts end with a zero and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), w!("TestGame"), MB_ICONERROR) };
    }
}

#[cfg(not(windows))]
mod system {
    pub(super) fn close_own_console() -> bool {
        false
    }

    pub(super) fn stay_awake() {}

    pub(super) fn show_message(_: &str) {}
}
