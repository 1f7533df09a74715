//! A verdict on every move of a game. docs/reference/coach.md gives the method.

mod evidence;
mod findings;
mod judged;
mod moments;
mod report;
mod reviewer;
mod smoothing;

pub(crate) use findings::{Effort, Findings};
pub(crate) use judged::{Chance, Judged};
pub(crate) use moments::Review;
pub(crate) use reviewer::ReviewRequest;

#[cfg(test)]
impl Review {
    /// By the small network, on one thread.
    pub(crate) fn quick(request: ReviewRequest) -> Self {
        let adviser = super::adviser::Adviser { net: crate::net::Net::Small, outside: None };
        request.run(&adviser, std::num::NonZeroUsize::MIN, &Default::default(), &mut drop).unwrap()
    }
}
