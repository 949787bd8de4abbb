//! A limit on the pixels that are in memory at once.

use std::sync::{Condvar, Mutex, PoisonError};

pub(super) struct Budget {
    total: u64,
    used: Mutex<u64>,
    freed: Condvar,
}

/// Part of a budget, which is given back when this is dropped.
pub(super) struct Share<'a>(&'a Budget, u64);

impl Budget {
    pub fn new(total: u64) -> Self {
        Self { total, used: Mutex::new(0), freed: Condvar::new() }
    }

    /// Waits until that much is free, or all of it.
    pub fn take(&self, amount: u64) -> Share<'_> {
        let amount = amount.min(self.total);
        let used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        *self.freed.wait_while(used, |used| *used + amount > self.total).unwrap_or_else(PoisonError::into_inner) +=
            amount;
        Share(self, amount)
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        *self.0.used.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
        self.0.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_never_exceed_the_total_and_an_outsize_one_is_served() {
        let budget = &Budget::new(10);
        let work = |amount| {
            let _share = budget.take(amount);
            std::thread::yield_now();
            assert!((amount.min(10)..=10).contains(&*budget.used.lock().unwrap()));
        };
        std::thread::scope(|scope| {
            for amount in [4, 6, 7, 99] {
                scope.spawn(move || (0..20).for_each(|_| work(amount)));
            }
        });
        assert_eq!(*budget.used.lock().unwrap(), 0);
    }
}
