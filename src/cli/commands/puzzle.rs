use anyhow::Result;
use clap::Args;

use crate::cli::app::App;
use crate::cli::args::SessionArgs;
use crate::coach::puzzle::Grade;
use crate::session::{Activity, JobRunner};

#[derive(Args)]
#[command(after_help = "Example:\n  hex puzzle --grade 2 --seed 7")]
pub(in crate::cli) struct Puzzle {
    /// From 1, the easiest, to 3 [default: by your progress; with --seed, 1]
    #[arg(long, value_name = "N")]
    grade: Option<Grade>,
    #[command(flatten)]
    session: SessionArgs,
}

impl Puzzle {
    pub(super) fn run(self) -> Result<()> {
        // A seed must give the same puzzle to everyone, whatever their progress.
        let grade = self.grade.or(self.session.seed.map(|_| Grade::Shallow));
        App::new(self.session, JobRunner::default(), None)?.run(Activity::Puzzles(grade))
    }
}
