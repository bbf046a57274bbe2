//! Switches with which this repository's tests make the disk misbehave. They are not compiled into
//! a release.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;

/// A function that is called before each operation on a file, and can make that operation fail.
pub type Interference = Box<dyn FnMut(&Path) -> io::Result<()>>;

thread_local! {
    pub static INTERFERENCE: RefCell<Option<Interference>> = const { RefCell::new(None) };
    /// While this is false, two files cannot be swapped atomically, as on Windows.
    pub static CAN_EXCHANGE: Cell<bool> = const { Cell::new(true) };
}

pub(super) fn interfere(path: &Path) -> io::Result<()> {
    INTERFERENCE.with_borrow_mut(|interference| match interference {
        Some(interference) => interference(path),
        None => Ok(()),
    })
}
