use anyhow::{Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::app::App;
use crate::cli::args::SessionArgs;
use crate::coach::puzzle::{self, Grade, Selection};
use crate::coach::reason::Theme;
use crate::rng::Seed;
use crate::rules::Size;
use crate::session::{Activity, JobRunner};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  hex puzzle --grade 2 --seed 7\n  hex puzzle --size 13\n  hex puzzle --theme ladder\n  \
    hex puzzle --mine"
)]
pub(in crate::cli) struct Puzzle {
    /// From 1, on 5x5, to 7, for experts [default: by your puzzle rating; with --seed, 1]
    #[arg(long, value_name = "N", group = "kind")]
    grade: Option<Grade>,
    /// Keep to one board, such as 13, and take the puzzles nearest to your rating
    #[arg(long, value_name = "N", group = "kind")]
    size: Option<Size>,
    /// Keep to puzzles of one kind
    #[arg(long, value_parser = theme(), ignore_case = true)]
    theme: Option<Theme>,
    /// Take the positions in which you threw away a win in your own games
    #[arg(long, conflicts_with_all = ["kind", "theme", "find"])]
    mine: bool,
    /// Start with today's puzzle, which is the same for everyone
    #[arg(long, conflicts_with_all = ["kind", "theme", "mine", "seed"])]
    daily: bool,
    /// Search for N new puzzles and print them, a line each, in place of solving any
    #[arg(long, value_name = "N", requires = "kind")]
    find: Option<usize>,
    #[command(flatten)]
    session: SessionArgs,
}

impl Puzzle {
    pub(super) fn run(self) -> Result<()> {
        let Self { grade, size, theme, .. } = self;
        if let Some(count) = self.find {
            let (grade, seed) = (grade.unwrap_or(Grade::Expert), self.session.seed);
            let (size, smallest) = (size.unwrap_or(grade.size()), Grade::Shallow.size());
            ensure!(
                size.side() >= smallest.side(),
                "a puzzle needs a board of at least {smallest}"
            );
            let found = puzzle::find(grade, size, seed.unwrap_or_else(Seed::fresh));
            let wanted = found.filter(|puzzle| theme.is_none() || puzzle.theme == theme);
            return wanted.take(count).try_for_each(|puzzle| say!("{puzzle}"));
        }
        if let Some(size) = size.filter(|&size| puzzle::sizes().all(|other| other != size)) {
            let sides = Vec::from_iter(puzzle::sizes().map(|size| size.side().to_string()));
            bail!("there are no puzzles on {size}; the sizes are {}", sides.join(", "));
        }
        let is_seeded = self.session.seed.is_some();
        let grade = grade.or(is_seeded.then_some(Grade::Shallow));
        let selection = Selection { grade, size, theme, is_seeded, is_daily: self.daily };
        let activity = if self.mine { Activity::OwnPuzzles } else { Activity::Puzzles(selection) };
        App::new(self.session, JobRunner::default(), None)?.run(activity)
    }
}

fn theme() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::ALL.map(Theme::name)).try_map(|name| name.parse::<Theme>())
}
