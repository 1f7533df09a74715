use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::Timestamp;

use crate::cli::app::App;
use crate::cli::args::SessionArgs;
use crate::coach::puzzle::{self, Grade};
use crate::coach::reason::Theme;
use crate::format::day::local_date;
use crate::rng::Seed;
use crate::session::{Activity, JobRunner};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  hex puzzle --grade 2 --seed 7\n  hex puzzle --theme ladder\n  \
    hex puzzle --mine"
)]
pub(in crate::cli) struct Puzzle {
    /// From 1, on 5x5, to 6, on 11x11 [default: by your progress; with --seed, 1]
    #[arg(long, value_name = "N")]
    grade: Option<Grade>,
    /// Keep to puzzles of one kind
    #[arg(long, value_parser = theme(), ignore_case = true)]
    theme: Option<Theme>,
    /// Take the positions in which you threw away a win in your own games
    #[arg(long, conflicts_with_all = ["grade", "theme", "find"])]
    mine: bool,
    /// Start with today's puzzle, which is the same for everyone
    #[arg(long, conflicts_with_all = ["grade", "theme", "mine", "seed"])]
    daily: bool,
    /// Search for N new puzzles and print them, a line each, in place of solving any
    #[arg(long, value_name = "N", requires = "grade")]
    find: Option<usize>,
    #[command(flatten)]
    session: SessionArgs,
}

impl Puzzle {
    pub(super) fn run(mut self) -> Result<()> {
        if self.daily {
            let (grade, seed) = puzzle::daily(local_date(Timestamp::now()));
            (self.grade, self.session.seed) = (Some(grade), Some(seed));
        }
        if let (Some(count), Some(grade)) = (self.find, self.grade) {
            let found = puzzle::find(grade, self.session.seed.unwrap_or_else(Seed::fresh));
            let wanted = found.filter(|puzzle| self.theme.is_none() || puzzle.theme == self.theme);
            return wanted.take(count).try_for_each(|puzzle| say!("{puzzle}"));
        }
        // A seed must give the same puzzle to everyone, whatever their progress.
        let grade = self.grade.or(self.session.seed.map(|_| Grade::Shallow));
        let activity = match (self.mine, self.theme) {
            (true, _) => Activity::OwnPuzzles,
            (false, Some(theme)) => Activity::ThemedPuzzles(theme, grade),
            (false, None) => Activity::Puzzles(grade),
        };
        App::new(self.session, JobRunner::default(), None)?.run(activity)
    }
}

fn theme() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::ALL.map(Theme::name)).try_map(|name| name.parse::<Theme>())
}
