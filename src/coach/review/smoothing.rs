//! Takes the noise out of a game's chances. Only a mistake that has been checked makes them jump.

use super::judged::{Chance, Judged, SLIP};

/// The most that they move with any other move, unless proofs and mistakes leave no choice.
const DRIFT: f32 = 0.06;

pub(super) fn smooth(moves: &mut [Judged]) {
    // Set-up stones, a move out of turn and a resignation break the thread.
    let follows = |one: &Judged, next: &Judged| {
        let gives_up = [one, next].iter().any(|it| it.step.event.action.gives_up());
        one.step.event.apply(one.start()) == Ok(next.start()) && !gives_up
    };
    let resigned = moves.last().filter(|last| last.step.event.action.gives_up()).cloned();
    for run in moves.chunk_by_mut(follows).filter(|run| !run[0].step.event.action.gives_up()) {
        let last = run.len() - 1;
        let end = resigned.as_ref().filter(|resigned| resigned.number == run[last].number + 1);
        smooth_run(run, end.filter(|end| end.is_mistake).map(|end| end.before));
    }
    if let [.., previous, last] = moves
        && resigned.is_some_and(|resigned| !resigned.before.is_proven)
        && !previous.after.is_proven
    {
        last.before = previous.after;
    }
}

/// `end` is the chance after the last move, if that is fixed.
fn smooth_run(moves: &mut [Judged], end: Option<Chance>) {
    let mut points = Vec::from_iter(moves.iter().map(|judged| (judged.before, false)));
    points.extend(moves.last().map(|last| (end.unwrap_or(last.after), end.is_some())));
    for (index, judged) in moves.iter().enumerate() {
        if judged.is_mistake || judged.is_open_to_swap {
            (points[index], points[index + 1]) = ((judged.before, true), (judged.after, true));
        }
    }
    points.iter_mut().for_each(|(chance, is_fixed)| *is_fixed |= chance.is_proven);
    let raw = Vec::from_iter(points.iter().map(|(chance, _)| chance.red));
    let fixed = Vec::from_iter((0..points.len()).filter(|&index| points[index].1));
    // Later searches know more, so it works back from the end.
    for index in (0..points.len()).rev() {
        if points[index].1 {
            continue;
        }
        let free = |at: Option<usize>| at.filter(|&at| points.get(at).is_some_and(|it| !it.1));
        let [earlier, later] =
            [index.checked_sub(1), Some(index + 1)].map(|at| raw[free(at).unwrap_or(index)]);
        let mut red = (earlier + 2.0 * raw[index] + later) / 4.0;
        let place = fixed.partition_point(|&at| at < index);
        let (left, right) = (place.checked_sub(1).map(|at| fixed[at]), fixed.get(place));
        let needed = |(left, &right): (usize, &usize)| {
            (raw[left] - raw[right]).abs() / (right - left) as f32
        };
        let drift = left.zip(right).map_or(0.0, needed).max(DRIFT);
        if let Some((next, _)) = points.get(index + 1) {
            red = red.clamp(next.red - drift, next.red + drift);
        }
        if let Some(left) = left {
            let reach = drift * (index - left) as f32;
            red = red.clamp(raw[left] - reach, raw[left] + reach);
        }
        points[index].0 = Chance { red, is_proven: false }.or_estimate(false);
    }
    for (judged, pair) in moves.iter_mut().zip(points.windows(2)) {
        (judged.before, judged.after) = (pair[0].0, pair[1].0);
        // The check of the next move may have shown this one to cost little after all.
        judged.is_mistake &= judged.cost() >= SLIP;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::review::judged::tests::judged_game;

    fn smoothed(chances: &[f32], mistake: Option<usize>) -> Vec<f32> {
        let mut moves = judged_game(chances);
        mistake.into_iter().for_each(|index| moves[index].is_mistake = true);
        smooth(&mut moves);
        assert!(moves.windows(2).all(|pair| pair[0].after == pair[1].before));
        [moves[0].before.red].into_iter().chain(moves.iter().map(|it| it.after.red)).collect()
    }

    fn largest_swing(chances: &[f32]) -> f32 {
        chances.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn a_spike_that_no_check_bears_out_is_not_charted() {
        let chances = smoothed(&[0.5, 0.5, 0.5, 0.9, 0.5, 0.5, 0.5], None);
        assert!(largest_swing(&chances) <= DRIFT + 1e-6 && chances[3] < 0.65, "{chances:?}");
    }

    #[test]
    fn a_mistake_keeps_its_whole_fall() {
        let chances = smoothed(&[0.6, 0.8, 0.7, 0.2, 0.4, 0.2], Some(2));
        assert_eq!(chances[2..4], [0.7, 0.2]);
        assert!(largest_swing(&chances[..3]).max(largest_swing(&chances[3..])) <= DRIFT + 1e-6);
    }
}
