//! Waits for a program while standing in for it: whoever signals or waits for this process gets
//! what they would from the program.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicU64};
use std::{io, mem, ptr};

use libc::{c_int, c_void, sighandler_t, siginfo_t};

const LAST_SIGNAL: c_int = 64;
/// The runtime inherits no descriptor from here on.
const INHERITED_LIMIT: c_int = 256;
/// A terminal sends these to the program too.
const FROM_TERMINAL: [c_int; 6] =
    [libc::SIGINT, libc::SIGQUIT, libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU, libc::SIGWINCH];

/// Zero until the program has started.
static PROGRAM: AtomicI32 = AtomicI32::new(0);
/// A bit for each signal that the program is yet to get.
static PENDING: AtomicU64 = AtomicU64::new(0);

/// `claim` is closed once the program has started.
pub(super) fn wait_for(program: &mut Command, claim: File) -> io::Result<ExitStatus> {
    let earlier = Vec::from_iter((1..=LAST_SIGNAL).filter_map(|signal| Some((signal, catch(signal)?))));
    // It is Rust that ignores SIGPIPE, not whoever started us.
    let ignored =
        earlier.iter().filter(|(signal, old)| old.sa_sigaction == libc::SIG_IGN && *signal != libc::SIGPIPE);
    let ignored = Vec::from_iter(ignored.map(|&(signal, _)| signal));
    // SAFETY: between fork and exec this makes only system calls.
    unsafe {
        program.pre_exec(move || {
            ignored.iter().for_each(|&signal| _ = libc::signal(signal, libc::SIG_IGN));
            // The one signal that ends us and cannot be passed on.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    let status = program.spawn().and_then(|child| {
        drop(claim);
        PROGRAM.store(child.id() as i32, SeqCst);
        send_pending();
        leave_descriptors();
        wait(child.id() as i32)
    });
    for (signal, old) in earlier {
        // SAFETY: this is the action that the signal had.
        unsafe { libc::sigaction(signal, &old, ptr::null_mut()) };
    }
    status
}

/// Ends as the program did.
pub(super) fn end_with(status: ExitStatus) -> ExitCode {
    if let Some(signal) = status.signal() {
        // SAFETY: the limit is a valid one. A core file of ours would replace the program's.
        unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
        suffer(signal);
    }
    ExitCode::from(status.code().unwrap_or(128 + status.signal().unwrap_or(0)) as u8)
}

fn wait(program: libc::pid_t) -> io::Result<ExitStatus> {
    loop {
        let mut status = 0;
        // SAFETY: `status` outlives the call, which the handlers restart.
        if unsafe { libc::waitpid(program, &mut status, libc::WUNTRACED) } < 0 {
            return Err(io::Error::last_os_error());
        }
        let status = ExitStatus::from_raw(status);
        let Some(signal) = status.stopped_signal() else { return Ok(status) };
        suffer(signal);
        catch(signal);
    }
}

/// Lets a signal have its default effect on this process.
fn suffer(signal: c_int) {
    // SAFETY: neither call touches memory.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// Returns the earlier action, or `None` for a signal that cannot be caught.
fn catch(signal: c_int) -> Option<libc::sigaction> {
    // SAFETY: zeros are a valid `sigaction`, and `pass_on` does only what a handler may.
    unsafe {
        let (mut new, mut old): (libc::sigaction, libc::sigaction) = mem::zeroed();
        new.sa_sigaction = pass_on as *const () as sighandler_t;
        new.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        (libc::sigaction(signal, &new, &mut old) == 0).then_some(old)
    }
}

extern "C" fn pass_on(signal: c_int, info: *mut siginfo_t, _: *mut c_void) {
    // SAFETY: with SA_SIGINFO the system passes a valid `info`.
    let (sender, code) = unsafe { ((*info).si_pid(), (*info).si_code) };
    // On Linux a sender outside our container is 0 too, but has the code of `kill`.
    let is_from_system = sender == 0 && (code > 0 || !cfg!(target_os = "linux"));
    let is_from_program = sender != 0 && sender == PROGRAM.load(SeqCst);
    if !(is_from_program || is_from_system && FROM_TERMINAL.contains(&signal)) {
        PENDING.fetch_or(1 << (signal - 1), SeqCst);
        send_pending();
    }
}

fn send_pending() {
    let program = PROGRAM.load(SeqCst);
    let pending = if program == 0 { 0 } else { PENDING.swap(0, SeqCst) };
    for signal in (1..=LAST_SIGNAL).filter(|signal| pending >> (signal - 1) & 1 == 1) {
        // SAFETY: this touches no memory.
        unsafe { libc::kill(program, signal) };
    }
}

/// Keeps only standard error, so that the other end of a pipe sees the program close it.
fn leave_descriptors() {
    let Ok(nothing) = File::options().read(true).write(true).open("/dev/null") else { return };
    for descriptor in (0..INHERITED_LIMIT).filter(|&descriptor| descriptor != libc::STDERR_FILENO) {
        // SAFETY: the descriptors that Rust owns close on exec, and are left alone.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) == 0 {
                libc::dup2(nothing.as_raw_fd(), descriptor);
            }
        }
    }
}
