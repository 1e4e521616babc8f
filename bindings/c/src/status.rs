//! How a failure reaches C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tengen::Error;

/// What became of a call. A later release may add to these.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum TengenStatus {
    Ok = 0,
    /// A pointer that is needed is null.
    Null = 1,
    /// Text that does not spell a rule, a size or a move.
    Syntax = 2,
    OffBoard = 3,
    Occupied = 4,
    GameOver = 5,
    /// Any other bad input.
    Invalid = 6,
    /// A fault of Tengen's, or a thread that could not start. Free the objects that took part.
    Internal = 7,
}

pub struct Failure(pub TengenStatus, pub String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.root_cause() {
            Error::Syntax { .. } => TengenStatus::Syntax,
            Error::OffBoard(..) => TengenStatus::OffBoard,
            Error::Occupied(_) => TengenStatus::Occupied,
            Error::GameOver => TengenStatus::GameOver,
            _ => TengenStatus::Invalid,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's last failure, or empty text. It lasts until the thread's next one.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a call, and lets no panic out.
pub fn guard(body: impl FnOnce() -> Result<(), Failure>) -> TengenStatus {
    let panicked = |_| Err(Failure(TengenStatus::Internal, "an internal error: please report it".into()));
    let Err(Failure(status, cause)) = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(panicked) else {
        return TengenStatus::Ok;
    };
    // A thread that is ending may have lost its storage already.
    drop(
        LAST_ERROR.try_with(|last| last.replace(CString::new(cause.replace('\0', " ")).unwrap_or_default())),
    );
    status
}

/// A pointer that must not be null.
pub fn needed<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure(TengenStatus::Null, format!("{name} is null")))
}

/// A call whose whole work is to make one value.
pub fn give<T>(out: Option<&mut MaybeUninit<T>>, make: impl FnOnce() -> Result<T, Failure>) -> TengenStatus {
    guard(|| {
        needed(out, "out")?.write(make()?);
        Ok(())
    })
}
