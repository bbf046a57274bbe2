//! Fills in a user's templates in a child process, so that none can hang or crash rf-gen.
//!
//! minijinja's limit on steps, called fuel, stops a long loop. It does not stop the traversal of a
//! value that contains itself, or that contains one list a billion times. It does not limit how
//! deep the parser recurses either. A thread cannot be stopped from outside, but a process can end
//! itself at any moment.
//!
//! So this executable is started again. It reads the job from standard input as JSON, does it on
//! one thread, watches its time and memory on another, and writes a reply to standard output.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::job::{Job, Outcome};
use crate::base::Failure;
use crate::base::text::excerpt;
use crate::generate::file::Files;

/// The environment variable that tells a process that it is the child.
const CHILD_MARK: &str = "RF_GEN_FILLS_IN_TEMPLATES";

const MOST_SECONDS: u64 = 5;
const MOST_MB: usize = 200;
/// The stack is larger than the limit on memory, so that endless recursion meets that limit and
/// does not crash. The part of a stack that is never used costs no memory.
const STACK_MB: usize = 512;
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(10);

static CAN_START_CHILD: AtomicBool = AtomicBool::new(false);

#[derive(Serialize, Deserialize)]
struct Request {
    job: Job,
    /// The paths of the files that may be to blame if the job exceeds a limit.
    suspects: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Done(Vec<Outcome>),
    /// The job was stopped. `last_suspect` is the one that had started to run most recently.
    PastLimit {
        limit: Limit,
        last_suspect: Option<String>,
    },
}

#[derive(Serialize, Deserialize)]
enum Limit {
    Time,
    Memory,
}

/// An executable that builds templates from users must call this first in `main`.
///
/// In a child process it does the child's work, and returns the status with which to exit at once.
/// Otherwise it returns `None`. A program that never calls it, such as a test, fills in all
/// templates in its own process, with fuel as the only limit.
#[must_use]
pub fn isolate_user_templates() -> Option<ExitCode> {
    if env::var_os(CHILD_MARK).is_none() {
        CAN_START_CHILD.store(true, Ordering::Relaxed);
        return None;
    }
    match serve_parent() {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(error) => {
            // The parent reads this message. The write fails only if the parent is gone.
            _ = writeln!(io::stderr(), "{error:#}");
            Some(ExitCode::FAILURE)
        }
    }
}

/// Does `job`, in a child process if there are any `suspects` among `files`.
pub fn run(job: Job, suspects: BTreeSet<String>, files: &Files) -> Result<Vec<Outcome>> {
    if suspects.is_empty() || !CAN_START_CHILD.load(Ordering::Relaxed) {
        return job.run(|_| ());
    }
    let reply = ask_child(&Request { job, suspects });
    match reply.context("the process that fills in your templates failed")? {
        Reply::Done(outcomes) => Ok(outcomes),
        Reply::PastLimit { limit, last_suspect } => {
            let mut message = match limit {
                Limit::Time => {
                    format!("the templates are past the limit of {MOST_SECONDS} seconds")
                }
                Limit::Memory => {
                    format!("the templates are past the limit of {MOST_MB} MB of memory")
                }
            };
            if let Some(file) = last_suspect.and_then(|path| files.get(&path)) {
                message += &format!(", in or after {}", file.place);
            }
            let remedy = "look for a value that holds itself or is huge, or for a very long chain \
                          of `elif` tags or operators";
            bail!(Failure::new(message, remedy))
        }
    }
}

fn ask_child(request: &Request) -> Result<Reply> {
    let request = serde_json::to_vec(request)?;
    let mut child = Command::new(env::current_exe()?)
        .env(CHILD_MARK, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    // The child reads all its input before it writes, so neither side can block the other. A write
    // fails only if the child has died, and its exit status is then the more useful error.
    if let Some(mut input) = child.stdin.take() {
        _ = input.write_all(&request);
    }
    let output = child.wait_with_output()?;
    if !output.status.success() {
        bail!("{} {}", output.status, excerpt(&String::from_utf8_lossy(&output.stderr)));
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Does the work of the child process. The child enforces the limits itself, so it ends even if its
/// parent is killed.
fn serve_parent() -> Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let Request { job, suspects } = serde_json::from_slice(&input)?;

    let last_suspect = Arc::new(Mutex::new(None));
    let on_start = {
        let last_suspect = Arc::clone(&last_suspect);
        let suspects = Arc::new(suspects);
        move |path: &str| {
            if suspects.contains(path) {
                *last_suspect.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(path.to_owned());
            }
        }
    };
    let (sender, receiver) = mpsc::channel();
    // This thread is never joined. If it is still at work, it ends with the process.
    thread::Builder::new()
        .stack_size(STACK_MB << 20)
        .spawn(move || sender.send(job.run(on_start)))?;

    let reply = wait_within_limits(&receiver, &last_suspect)?;
    let mut output = io::stdout();
    output.write_all(&serde_json::to_vec(&reply)?)?;
    Ok(output.flush()?)
}

/// Waits until the working thread sends its result, or exceeds a limit.
fn wait_within_limits(
    receiver: &Receiver<Result<Vec<Outcome>>>,
    last_suspect: &Mutex<Option<String>>,
) -> Result<Reply> {
    let start = Instant::now();
    loop {
        match receiver.recv_timeout(TIME_BETWEEN_LOOKS) {
            Ok(outcomes) => return Ok(Reply::Done(outcomes?)),
            Err(RecvTimeoutError::Disconnected) => bail!("it gave no result"),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(limit) = limit_passed(start)? {
            let last_suspect = last_suspect.lock().unwrap_or_else(PoisonError::into_inner).take();
            return Ok(Reply::PastLimit { limit, last_suspect });
        }
    }
}

fn limit_passed(start: Instant) -> Result<Option<Limit>> {
    let usage = memory_stats::memory_stats().context("it cannot measure its memory")?;
    if usage.physical_mem > MOST_MB << 20 {
        return Ok(Some(Limit::Memory));
    }
    if start.elapsed() > Duration::from_secs(MOST_SECONDS) {
        return Ok(Some(Limit::Time));
    }
    Ok(None)
}
