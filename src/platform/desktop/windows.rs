//! Calls to Windows.

#![expect(unsafe_code, reason = "the standard library does not wrap these")]

use std::{
    io::{self, IsTerminal},
    mem,
    os::windows::process::CommandExt,
    process::Command,
    ptr::{null, null_mut},
    thread,
};

use bevy::math::IRect;
use windows_sys::{
    Win32::{
        Foundation::{BOOL, HWND, LPARAM, LRESULT, RECT, TRUE, WPARAM},
        Graphics::Gdi::{GetMonitorInfoW, HMONITOR, MONITORINFO},
        System::{
            Console::{
                FreeConsole, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
                SetConsoleCtrlHandler, SetStdHandle,
            },
            Power::{ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState},
        },
        UI::WindowsAndMessaging::{
            CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MB_ICONERROR, MSG, MessageBoxW,
            RegisterClassW, WM_ENDSESSION, WNDCLASSW,
        },
    },
    w,
};
use winit::{monitor::MonitorHandle, platform::windows::MonitorHandleExtWindows};

pub(super) fn close_own_console() -> bool {
    let is_shown = io::stdout().is_terminal() && io::stderr().is_terminal();
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many entries as it is said to have.
    let is_own = is_shown && unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1;
    if is_own {
        // SAFETY: no pointer is read. The handles are cleared because their numbers may be given to
        // files next, and Rust writes nothing to a null one.
        unsafe {
            FreeConsole();
            SetStdHandle(STD_OUTPUT_HANDLE, null_mut());
            SetStdHandle(STD_ERROR_HANDLE, null_mut());
        }
    }
    // SAFETY: it takes only a number. A game that the menu started has no console in the first place.
    is_own || unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null()
}

/// Windows cannot replace a process, so another is started. It shares the console, or like this one has none.
pub(super) fn hand_over(command: &mut Command, has_no_console: bool) -> io::Result<()> {
    const DETACHED_PROCESS: u32 = 0x8;
    command.creation_flags(if has_no_console { DETACHED_PROCESS } else { 0 }).spawn().map(drop)
}

/// Until the program ends, neither the screen nor the machine goes to sleep for want of input.
pub fn stay_awake() {
    // SAFETY: it takes only flags.
    unsafe { SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED) };
}

pub(super) fn show_message(text: &str) {
    let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
    // SAFETY: both texts end with a zero and outlive the call.
    unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("TestGame"), MB_ICONERROR) };
}

/// The screen without its taskbar, in pixels.
pub fn work_area(screen: &MonitorHandle) -> Option<IRect> {
    // SAFETY: the struct holds only numbers.
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..unsafe { mem::zeroed() } };
    // SAFETY: `info` says how large it is. A handle that has gone stale only makes the call fail.
    let is_known = unsafe { GetMonitorInfoW(screen.hmonitor() as HMONITOR, &mut info) } != 0;
    let RECT { left, top, right, bottom } = info.rcWork;
    is_known.then(|| IRect::new(left, top, right, bottom))
}

/// `ctrlc` will not do here: its handler returns at once, and closing the console then ends the process.
pub(super) fn catch_quit_signals() {
    extern "system" fn on_console_event(_: u32) -> BOOL {
        super::let_the_game_end()
    }
    // SAFETY: the handler is a plain function, which Windows runs on a new thread.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
    thread::spawn(watch_for_log_off);
}

/// Windows announces a log-off only by a window message, which `winit` drops. This hidden window has its own thread, so
/// that the game can go on to save while Windows waits for the answer.
fn watch_for_log_off() {
    unsafe extern "system" fn on_message(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
        let is_ending = message == WM_ENDSESSION && first != 0;
        if is_ending {
            super::let_the_game_end();
        }
        // SAFETY: the message is passed on as it came.
        unsafe { DefWindowProcW(window, message, first, second) }
    }

    let name = w!("SessionWatch");
    // SAFETY: both structs are valid when zeroed, the name is static, and the window lives as long as
    // this thread.
    unsafe {
        RegisterClassW(&WNDCLASSW { lpfnWndProc: Some(on_message), lpszClassName: name, ..mem::zeroed() });
        CreateWindowExW(0, name, null(), 0, 0, 0, 0, 0, null_mut(), null_mut(), null_mut(), null());
        let mut message: MSG = mem::zeroed();
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}
