use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::cli::args::{BadUsage, SessionArgs};
use crate::cli::coaching::lessons;
use crate::cli::session::Session;
use crate::coach::lesson::{Lesson, course};
use crate::system::input::read_file;

#[derive(Args)]
#[command(after_help = "Examples:\n  hex learn\n  hex learn bridge\n  hex learn my-lesson.txt")]
pub(in crate::cli) struct Learn {
    /// Go straight to a lesson: its number, its name, or a file of your own
    lesson: Option<String>,
    #[command(flatten)]
    session: SessionArgs,
}

impl Learn {
    pub(super) fn run(self) -> Result<()> {
        let mut session = Session::for_command(self.session);
        let Some(name) = self.lesson else {
            return lessons::learn(&mut session);
        };
        if Path::new(&name).is_file() {
            let lesson =
                proven_lesson(Path::new(&name)).with_context(|| format!("cannot use {name}"))?;
            return lessons::teach(&mut session, &lesson);
        }
        let course = course()?;
        let Some(lesson) = lessons::find(&course, &name) else {
            let ids: Vec<&str> = course.iter().map(|lesson| &*lesson.id).collect();
            bail!(BadUsage(format!(
                "a lesson is a file, 1 to {}, or one of {}",
                ids.len(),
                ids.join(", ")
            )));
        };
        lessons::teach(&mut session, lesson)
    }
}

fn proven_lesson(path: &Path) -> Result<Lesson> {
    let id = path.file_name().unwrap_or_default().to_string_lossy();
    let lesson = Lesson::parse(&id, &read_file(path)?)?;
    lesson.prove()?;
    Ok(lesson)
}
