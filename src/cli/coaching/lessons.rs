//! How to Play, the list of lessons, and a lesson's steps.

use anyhow::Result;

use super::exercise::{Exercise, Turn};
use crate::cli::session::Session;
use crate::coach::GUIDE;
use crate::coach::drill::Drill;
use crate::coach::lesson::{Lesson, Step, Task, course};
use crate::draw::marks::{Marks, Tint};
use crate::ui::output::{green, paragraph, print, red, yellow};
use crate::ui::terminal::is_attended;

/// The guide for whoever has finished no lesson yet, then the list until it is left.
pub(in crate::cli) fn learn(session: &mut Session) -> Result<()> {
    let lessons = course()?;
    if session.progress().lessons.is_empty() && !read_guide(session)? {
        return Ok(());
    }
    let mut complaint = "";
    loop {
        session.terminal.clear()?;
        let finished = session.progress().lessons;
        say!(
            "{}\n 0) How to Play: Rules and Strategy",
            yellow(format!("Lessons for {}", session.name))
        )?;
        for (number, lesson) in (1..).zip(&lessons) {
            let tick = if finished.contains(&lesson.id) { green(" (done)") } else { green("") };
            say!("{number:>2}) {}{tick}", lesson.title)?;
        }
        say!("{}", red(std::mem::take(&mut complaint)))?;
        let next = lessons.iter().position(|lesson| !finished.contains(&lesson.id));
        let offer = next.map_or(String::new(), |index| format!(", Enter for {}", index + 1));
        let prompt = format!("Pick [0-{}]{offer}, or q to leave: ", lessons.len());
        let answer = session.terminal.ask(&prompt)?.map(|answer| answer.to_lowercase());
        let chosen = match (answer.as_deref(), next) {
            (None | Some("q" | "quit"), _) | (Some(""), None) => return Ok(()),
            (Some("0"), _) => {
                read_guide(session)?;
                continue;
            }
            (Some(""), Some(index)) => lessons.get(index),
            (Some(name), _) => find(&lessons, name),
        };
        match chosen {
            Some(lesson) => teach(session, lesson)?,
            None => complaint = "Invalid option.",
        }
    }
}

/// A lesson by its number or id.
pub(in crate::cli) fn find<'a>(lessons: &'a [Lesson], name: &str) -> Option<&'a Lesson> {
    let mut numbered = (1..).zip(lessons);
    let found = numbered.find(|(number, lesson)| {
        name.parse() == Ok(*number) || lesson.id.eq_ignore_ascii_case(name)
    });
    found.map(|(_, lesson)| lesson)
}

/// Whether it was read to the end. Through a pipe it comes whole.
fn read_guide(session: &mut Session) -> Result<bool> {
    for screen in GUIDE.split('\x0c') {
        session.terminal.clear()?;
        print(screen)?;
        if is_attended() && !go_on(session)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn go_on(session: &mut Session) -> Result<bool> {
    let answer = session.terminal.ask("Press Enter to go on, or q to leave...")?;
    Ok(answer.is_some_and(|answer| !["q", "quit"].contains(&&*answer.to_lowercase())))
}

/// A lesson counts as finished when none of its tasks was skipped.
pub(in crate::cli) fn teach(session: &mut Session, lesson: &Lesson) -> Result<()> {
    let mut is_whole = true;
    for (number, step) in (1..).zip(&lesson.steps) {
        let title = format!("{}, {number} of {}", lesson.title, lesson.steps.len());
        let turn = take_step(session, step, title)?;
        is_whole &= turn == Turn::Done;
        if is_whole && number == lesson.steps.len() {
            session.record_progress(|progress| progress.lessons.extend([lesson.id.clone()]));
            say!("{}", green("Lesson finished."))?;
        }
        if turn == Turn::Quit || (turn == Turn::Done && !go_on(session)?) {
            break;
        }
    }
    Ok(())
}

fn take_step(session: &mut Session, step: &Step, title: String) -> Result<Turn> {
    let mut marks =
        Marks::of_position(&step.position).with_area(step.marked, Tint::Good, "look here");
    marks.heading.remark = step.text.trim().to_owned();
    session.terminal.clear()?;
    say!("{}", yellow(&title))?;
    session.open_picture(&step.position, &marks)?;
    session.show(&step.position, &marks)?;
    say!()?;
    paragraph(&step.text)?;
    let mut exercise = Exercise::new(session, Drill::new(step.position), title);
    let turn = match step.task {
        Task::Read => Turn::Done,
        task => match exercise.find_move()? {
            Turn::Done if task == Task::PlayOut => exercise.play_out()?,
            Turn::Done => exercise
                .show()
                .and_then(|()| say!("{}", green("Right: that wins.")))
                .map(|()| Turn::Done)?,
            other => other,
        },
    };
    if turn == Turn::Done && !step.moral.is_empty() {
        paragraph(&step.moral)?;
    }
    Ok(turn)
}
