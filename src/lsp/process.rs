//! What the server asks of the operating system.

use std::path::Path;
use std::time::Duration;

use crate::workspace::File;

const CLIENT_POLL: Duration = Duration::from_secs(1);

/// Ends the server once the editor's process has gone, even if another process keeps the pipe open.
pub fn end_with(client: u32) {
    // An editor outside the server's container was never visible.
    if is_visible(client) {
        std::thread::spawn(move || {
            while is_visible(client) {
                std::thread::sleep(CLIENT_POLL);
            }
            std::process::exit(1);
        });
    }
}

#[cfg(unix)]
fn is_visible(process: u32) -> bool {
    // SAFETY: signal 0 is never delivered; the call only tests that the process exists.
    i32::try_from(process).is_ok_and(|id| id > 0 && unsafe { libc::kill(id, 0) } == 0)
}

#[cfg(windows)]
fn is_visible(process: u32) -> bool {
    use windows_sys::Win32::Foundation::{CloseHandle, WAIT_TIMEOUT};
    use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_SYNCHRONIZE, WaitForSingleObject};

    // SAFETY: the handle is used only if it was opened, and is closed once.
    unsafe {
        let handle = OpenProcess(PROCESS_SYNCHRONIZE, 0, process);
        if handle.is_null() {
            return false;
        }
        let is_running = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
        CloseHandle(handle);
        is_running
    }
}

/// What tells whether a file has changed; `None` if it does not exist.
pub fn file_state(path: &Path) -> Option<File> {
    path.metadata().ok().map(|metadata| File::new(path.to_owned(), &metadata))
}

/// Lets typing, and the user's other programs, go before the calling thread.
pub fn lower_thread_priority() {
    // SAFETY: no call takes a pointer to memory. Linux keeps a nice value for each thread.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::nice(10)
    };
    #[cfg(target_os = "macos")]
    unsafe {
        libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_UTILITY, 0)
    };
    #[cfg(windows)]
    unsafe {
        use windows_sys::Win32::System::Threading::{GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_LOWEST};
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST)
    };
}
