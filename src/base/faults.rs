//! Switches with which this repository's tests make the disk misbehave. No release has them.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;

/// A function that is asked before each operation on a file, and can fail it.
pub type Interference = Box<dyn FnMut(&Path) -> io::Result<()>>;

thread_local! {
    pub static INTERFERENCE: RefCell<Option<Interference>> = const { RefCell::new(None) };
    /// While this is false, two files cannot trade places in one step, as on Windows.
    pub static CAN_EXCHANGE: Cell<bool> = const { Cell::new(true) };
}

pub(super) fn interfere(path: &Path) -> io::Result<()> {
    INTERFERENCE.with_borrow_mut(|interference| match interference {
        Some(interference) => interference(path),
        None => Ok(()),
    })
}
