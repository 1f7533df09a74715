use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::cli::app::App;
use crate::cli::args::{BadUsage, SessionArgs};
use crate::coach::lesson::{self, LONGEST_PROOF, Lesson, course};
use crate::coach::practice::Idea;
use crate::session::{Activity, JobRunner};
use crate::system::input::read_file;
use crate::ui::progress::noting_if_slow;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  hex learn\n  hex learn bridge\n  hex learn --drill ladder\n  hex learn my-lesson.txt"
)]
pub(in crate::cli) struct Learn {
    /// Go straight to a lesson: its number, its name, or a file of your own
    lesson: Option<String>,
    /// Practise one idea without end: bridge, third-row, ladder, block, fourth-row or must-play
    #[arg(long, value_name = "IDEA", conflicts_with = "lesson")]
    drill: Option<Idea>,
    #[command(flatten)]
    session: SessionArgs,
}

impl Learn {
    pub(super) fn run(self) -> Result<()> {
        let activity = match self.lesson.as_deref() {
            None => match self.drill {
                Some(idea) => Activity::Drills { ideas: vec![idea], is_endless: true },
                None => Activity::Course(course()?),
            },
            Some(name) if Path::new(name).is_file() => Activity::Lesson(
                proven_lesson(Path::new(name)).with_context(|| format!("cannot use {name}"))?,
            ),
            Some(name) => Activity::Lesson(built_in_lesson(name)?),
        };
        App::new(self.session, JobRunner::default(), self.lesson.as_deref().map(Path::new))?
            .run(activity)
    }
}

fn built_in_lesson(name: &str) -> Result<Lesson> {
    let course = course()?;
    let Some(lesson) = lesson::find(&course, name) else {
        let ids: Vec<&str> = course.iter().map(|lesson| &*lesson.id).collect();
        let (count, ids) = (ids.len(), ids.join(", "));
        bail!(BadUsage(format!("a lesson is a file, 1 to {count}, or one of {ids}")));
    };
    Ok(lesson.clone())
}

fn proven_lesson(path: &Path) -> Result<Lesson> {
    let id = path.file_name().unwrap_or_default().to_string_lossy();
    let lesson = Lesson::parse(&id, &read_file(path)?)?;
    let note = format!("Proving the lesson's claims, for up to {LONGEST_PROOF} s each...");
    noting_if_slow(|| Some(&note), || lesson.prove(LONGEST_PROOF))?;
    Ok(lesson)
}
