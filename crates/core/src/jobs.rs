//! Long computations that pause after each [`QUANTUM`] of work, so that a page can draw in between.
//!
//! Such a computation is an `async` function that waits for nothing: it only pauses where its `Meter` says so. It
//! reads like a plain loop, and its result cannot depend on the pauses. [`finish`] does all of it at once.

use std::cell::{OnceCell, RefCell};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Roughly the nanoseconds between two pauses.
pub const QUANTUM: f64 = 1e6;

/// The work since the last pause.
#[derive(Default)]
pub(crate) struct Meter(f64);

impl Meter {
    /// Awaiting this pauses if a quantum is used up.
    pub fn spend(&mut self, nanoseconds: f64) -> &mut Self {
        self.0 += nanoseconds;
        self
    }
}

impl Future for Meter {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        if self.0 < QUANTUM {
            return Poll::Ready(());
        }
        self.0 = 0.0;
        context.waker().wake_by_ref();
        Poll::Pending
    }
}

pub fn finish<Output>(computation: impl Future<Output = Output>) -> Output {
    let mut computation = pin!(computation);
    loop {
        if let Poll::Ready(output) = computation.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}

/// A computation under way, and then its result.
pub struct Job<Output> {
    computation: RefCell<Pin<Box<dyn Future<Output = Output>>>>,
    result: OnceCell<Output>,
}

impl<Output> Job<Output> {
    pub fn new(computation: impl Future<Output = Output> + 'static) -> Self {
        Self { computation: RefCell::new(Box::pin(computation)), result: OnceCell::new() }
    }

    /// Does up to so many more quanta, and gives the result if there is one by then.
    pub fn work(&self, quanta: usize) -> Option<&Output> {
        for _ in 0..quanta {
            if self.result.get().is_some() {
                break;
            }
            let context = &mut Context::from_waker(Waker::noop());
            if let Poll::Ready(output) = self.computation.borrow_mut().as_mut().poll(context) {
                _ = self.result.set(output);
            }
        }
        self.result.get()
    }

    /// Does one more quantum, and returns whether there was one to do.
    pub fn refine(&self) -> bool {
        let was_unfinished = self.result.get().is_none();
        self.work(1);
        was_unfinished
    }
}
