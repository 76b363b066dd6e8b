//! The open project, and the two threads that keep its order and suggestions up to date.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use termhood::project::Project;
use termhood::project::review::Review;
use termhood::{Error, Observer, Result};

/// How soon another process's changes are noticed.
const POLL: Duration = Duration::from_secs(1);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Session {
    pub project: Project,
    /// Tells this project from another that is later started on the same port.
    pub fingerprint: String,
    review: Mutex<Arc<Review>>,
    reopening: Mutex<()>,
    workers: [SyncSender<()>; 2],
}

impl Session {
    pub fn start(project: Project, observer: Arc<dyn Observer>) -> Result<Arc<Self>> {
        let review = Review::open(&project)?;
        review.refit();
        let [(ordering, ordering_calls), (advising, advising_calls)] = [(); 2].map(|()| sync_channel(1));
        let fingerprint = review.fingerprint();
        let (review, workers) = (Mutex::new(Arc::new(review)), [ordering, advising]);
        let session = Arc::new(Self { project, fingerprint, review, reopening: Mutex::new(()), workers });
        spawn(Arc::downgrade(&session), ordering_calls, observer.clone(), |session| {
            let review = session.review();
            review.catch_up().map(|()| review.refit())
        })?;
        spawn(Arc::downgrade(&session), advising_calls, observer, |session| {
            session.review().reclassify().and(session.reopen())
        })?;
        session.wake();
        Ok(session)
    }

    pub fn review(&self) -> Arc<Review> {
        lock(&self.review).clone()
    }

    /// Makes a change, and sees that the review which is served next has it, should documents come meanwhile.
    pub fn edit<T>(&self, change: impl FnOnce(&Review) -> Result<T>) -> Result<T> {
        let review = self.review();
        let (outcome, latest) = (change(&review)?, self.review());
        if !Arc::ptr_eq(&review, &latest) {
            // The change is saved. The worker catches up again, and tells of a fault.
            _ = latest.catch_up();
        }
        Ok(outcome)
    }

    pub fn wake(&self) {
        // A full channel means that the worker has been called already.
        self.workers.iter().for_each(|worker| _ = worker.try_send(()));
    }

    /// Ranks the candidates again if documents have been added. Until then the old ones are served.
    pub fn reopen(&self) -> Result<()> {
        let _alone = lock(&self.reopening);
        if self.review().is_stale()? {
            let review = Arc::new(Review::open(&self.project)?);
            review.refit();
            *lock(&self.review) = review.clone();
            review.catch_up()?;
            self.wake();
        }
        Ok(())
    }
}

/// Each worker has a thread pool of its own, so that a request never queues behind its work.
fn spawn(
    session: Weak<Session>,
    calls: Receiver<()>,
    observer: Arc<dyn Observer>,
    work: fn(&Session) -> Result<()>,
) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads((rayon::current_num_threads() / 2).max(1)).build();
    let pool = pool.map_err(|error| Error::Setting(format!("no thread could be started: {error}")))?;
    std::thread::spawn(move || {
        let mut last_fault = None;
        while calls.recv_timeout(POLL) != Err(RecvTimeoutError::Disconnected) {
            let Some(session) = session.upgrade() else { return };
            let fault = pool.install(|| work(&session)).err().map(|error| error.to_string());
            fault.iter().filter(|_| fault != last_fault).for_each(|fault| observer.notice(fault));
            last_fault = fault;
        }
    });
    Ok(())
}
