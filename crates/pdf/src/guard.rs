//! Turns a panic of the renderer into an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::Error;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// The panic is not printed. Those outside `work` still reach the hook that was there before.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                earlier(panic);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let ended = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    ended.unwrap_or(Err(Error::Damaged("it holds something that can't be drawn")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert!(matches!(guarded::<()>(|| panic!("in the renderer")), Err(Error::Damaged(_))));
        assert_eq!(guarded(|| Ok(IS_GUARDED.get())), Ok(true));
        assert!(!IS_GUARDED.get());
    }
}
