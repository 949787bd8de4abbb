//! Long searches: their progress, their time limit and their stop switch, each under a ticket that the page chose.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use riddler::{Control, Progress};

/// A search gives its best so far after this long.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(300);

type Latest = Arc<Mutex<Option<Progress>>>;

#[derive(Default)]
pub(crate) struct Searches(Mutex<HashMap<String, (Control, Latest)>>);

/// A search under way. Dropping this stops it, which is what happens when the page goes away.
pub(crate) struct Running<'a> {
    searches: &'a Searches,
    ticket: String,
    pub control: Control,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Searches {
    pub fn start(&self, ticket: String) -> Running<'_> {
        let latest = Latest::default();
        let noted = latest.clone();
        let control = Control::default().with_time_limit(TIME_LIMIT);
        let control = control.with_progress(move |progress| *lock(&noted) = Some(progress));
        lock(&self.0).insert(ticket.clone(), (control.clone(), latest));
        Running { searches: self, ticket, control }
    }

    pub fn progress(&self, ticket: &str) -> Option<Progress> {
        lock(&self.0).get(ticket).and_then(|(_, latest)| *lock(latest))
    }

    /// Whether there was such a search.
    pub fn stop(&self, ticket: &str) -> bool {
        lock(&self.0).get(ticket).inspect(|(control, _)| control.stop()).is_some()
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.control.stop();
        lock(&self.searches.0).remove(&self.ticket);
    }
}
