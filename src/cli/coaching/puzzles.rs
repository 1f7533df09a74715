//! One puzzle after another.

use anyhow::Result;

use super::exercise::{Exercise, Turn};
use crate::cli::session::Session;
use crate::coach::drill::Drill;
use crate::coach::puzzle::{Grade, generate};
use crate::draw::marks::Marks;
use crate::store::progress::PuzzleCount;
use crate::ui::output::{green, yellow};

/// So many solved at the first try lead on to the next grade.
const TO_ADVANCE: u32 = 5;

/// With no grade `chosen`, the player's progress picks it.
pub(in crate::cli) fn solve_puzzles(
    session: &mut Session,
    mut chosen: Option<Grade>,
) -> Result<()> {
    loop {
        let unfinished =
            Grade::ALL.into_iter().find(|&grade| count(session, grade).solved < TO_ADVANCE);
        let grade = chosen.or(unfinished).unwrap_or(Grade::Deep);
        let mut exercise = present(session, grade)?;
        let turn = exercise.find_move()?;
        let (is_solved, was_tried) = (
            turn == Turn::Done && !exercise.has_slipped,
            turn == Turn::Done || exercise.has_slipped,
        );
        if was_tried {
            exercise.session().record_progress(|progress| {
                let count = progress.puzzles.entry(grade.to_string()).or_default();
                count.tried = count.tried.saturating_add(1);
                count.solved = count.solved.saturating_add(is_solved.into());
            });
        }
        match turn {
            Turn::Quit => return Ok(()),
            Turn::Skipped => continue,
            Turn::Done => exercise.show()?,
        }
        let PuzzleCount { tried, solved } = count(exercise.session(), grade);
        let right = green("Right: that is the only winning move.");
        say!("{right} Grade {grade}: {solved} of {tried} at the first try.")?;
        let mut offer = "p to play it out, ";
        loop {
            let prompt = format!("Enter for the next, {offer}1-3 for a grade, q to leave > ");
            match exercise
                .session()
                .terminal
                .ask(&prompt)?
                .map(|answer| answer.to_lowercase())
                .as_deref()
            {
                None | Some("q" | "quit") => return Ok(()),
                Some("") => break,
                Some("p" | "play") if !offer.is_empty() => {
                    offer = "";
                    if exercise.play_out()? == Turn::Quit {
                        return Ok(());
                    }
                }
                Some(answer) => {
                    if let Ok(grade) = answer.parse() {
                        chosen = Some(grade);
                        break;
                    }
                }
            }
        }
    }
}

fn count(session: &mut Session, grade: Grade) -> PuzzleCount {
    session.progress().puzzles.get(&grade.to_string()).copied().unwrap_or_default()
}

fn present(session: &mut Session, grade: Grade) -> Result<Exercise<'_>> {
    let seed = session.take_seed();
    let position = generate(grade, seed);
    let title = format!("Puzzle: grade {grade}, seed {seed}");
    let mut marks = Marks::of_position(&position);
    marks.heading.note.clone_from(&title);
    session.terminal.clear()?;
    say!("{}", yellow(&title))?;
    session.open_picture(&position, &marks)?;
    session.show(&position, &marks)?;
    say!("\nPosition: {position}\n{} to play and win. Only one move does.", position.to_move())?;
    Ok(Exercise::new(session, Drill::new(position), title))
}
