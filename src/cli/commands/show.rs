use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use crate::cli::args::{BadUsage, ForceArg};
use crate::cli::game_source::{GameArgs, Help, Loaded};
use crate::cli::learner;
use crate::coach::explain::explain;
use crate::draw::diagram::{Diagram, MoveRange, Shape, Theme};
use crate::draw::hues::Ink;
use crate::draw::marks::Marks;
use crate::draw::picture;
use crate::format::Record;
use crate::rules::Region;
use crate::store::Store;
use crate::store::source::names_a_file;
use crate::system::input::read_file;
use crate::system::watch::Watcher;
use crate::ui::live_picture::VIEWER_PACE;
use crate::ui::output::{ink, note, print, warn};
use crate::ui::output_format::{OutputFormat, Replace};
use crate::ui::terminal::Terminal;

#[derive(Args, Clone)]
#[command(after_help = "Examples:\n  hex show \"f6 swap c4\" --as link\n  \
    hex show game.sgf --move 20 --numbers -o game.svg\n  \
    hex show game.sgf --crop A1:F6 --number-moves 10-20 --theme light -o corner.png\n  hex show --watch")]
pub(in crate::cli) struct Show {
    #[command(flatten)]
    game: GameArgs,
    /// The form to give it in [default: by FILE's extension, else board]
    #[arg(long = "as", value_name = "FORM", ignore_case = true)]
    form: Option<OutputFormat>,
    /// Write to FILE: .svg, .png, .sgf, or .txt for the board
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Label the stones with their move numbers
    #[arg(long)]
    numbers: bool,
    /// Number only these moves, as in 10-20, and stop after the last of them
    #[arg(long, value_name = "FROM-TO", conflicts_with = "numbers")]
    number_moves: Option<MoveRange>,
    /// Show only the cells between two corners, as in A1:F6
    #[arg(long, value_name = "CORNERS")]
    crop: Option<Region>,
    /// For a picture: dark, or light for print [default: dark]
    #[arg(long)]
    theme: Option<Theme>,
    /// For a picture: flat, or diamond [default: flat]
    #[arg(long)]
    shape: Option<Shape>,
    /// Draw the bridges, the safe edge connections and where to play, and say so. That unranks
    /// an unfinished game, so such a game must be named, or agreed to
    #[arg(long)]
    explain: bool,
    /// Keep following the file, or your latest game, as it is saved
    #[arg(long)]
    watch: bool,
}

impl Show {
    pub(super) fn run(self) -> Result<()> {
        let inferred =
            self.output.as_deref().map_or(Some(OutputFormat::Board), OutputFormat::of_path);
        let Some(form) = self.form.or(inferred) else {
            bail!(BadUsage(
                "end FILE in .svg, .png, .sgf or .txt, or name the form with --as".to_owned()
            ));
        };
        if self.explain && !form.is_picture() && form != OutputFormat::Board {
            bail!(BadUsage("--explain marks only a board or a picture".to_owned()));
        }
        self.game.refuse_as_output(self.output.as_deref())?;
        if self.watch {
            return self.follow(form);
        }
        let (loaded, help) = self.load()?;
        let record = loaded.announced();
        let Some(path) = &self.output else {
            let text = self.render(&record, form, ink())?;
            help.give().and_then(|()| print(&text))?;
            let is_read = self.explain && form == OutputFormat::Board;
            return if is_read { learner::explain_terms(&text) } else { Ok(()) };
        };
        form.write(path, &self.render(&record, form, Ink::Plain)?, self.force.replace())?;
        help.give()
    }

    fn load(&self) -> Result<(Loaded, Help)> {
        if self.explain {
            self.game.load_for_advice()
        } else {
            Ok((self.game.load()?, Help::default()))
        }
    }

    fn render(&self, record: &Record, form: OutputFormat, ink: Ink) -> Result<String> {
        let diagram = Diagram {
            crop: self.crop,
            numbers: self.number_moves.clone().or(self.numbers.then_some(MoveRange::ALL)),
            theme: self.theme.unwrap_or_default(),
            shape: self.shape.unwrap_or_default(),
        };
        let is_cut = self.game.part.move_number.is_some();
        let record = &if is_cut { Cow::Borrowed(record) } else { diagram.part_of(record) };
        let mut marks = Marks::of_record(record);
        if self.explain {
            explain(&record.position(), &mut marks);
        }
        form.render(record, &marks, &diagram, ink)
    }

    fn follow(&self, form: OutputFormat) -> Result<()> {
        let watcher = match &self.game.source {
            None => Watcher::of_folder(Store::open().games.folder())?,
            Some(source) if names_a_file(source) => Watcher::of_file(Path::new(source))?,
            Some(_) => bail!(BadUsage(
                "--watch follows a file, or with no GAME your latest game".to_owned()
            )),
        };
        let terminal = Terminal::new();
        let (mut shown, mut written, mut complaint) = (None, String::new(), String::new());
        let mut remarked = HashSet::new();
        loop {
            match self.load() {
                Ok((loaded, _)) if shown.as_ref() == Some(&loaded.record) => {}
                Ok((loaded, help)) => {
                    help.give()?;
                    terminal.clear()?;
                    self.redraw(&loaded.record, form, &mut written)?;
                    let news =
                        loaded.all_remarks().filter(|remark| remarked.insert(remark.clone()));
                    news.for_each(|remark| note(&remark));
                    (shown, complaint) = (Some(loaded.record), String::new());
                    std::thread::sleep(VIEWER_PACE);
                }
                Err(error) if format!("{error:#}") == complaint => {}
                Err(error) => {
                    complaint = format!("{error:#}");
                    warn(&format!("{complaint}; waiting for a change"));
                }
            }
            watcher.wait()?;
        }
    }

    /// With an output file, the terminal shows the board.
    fn redraw(&self, record: &Record, form: OutputFormat, written: &mut String) -> Result<()> {
        let Some(path) = &self.output else {
            return print(&self.render(record, form, ink())?);
        };
        let text = self.render(record, form, Ink::Plain)?;
        let text = if form == OutputFormat::Svg { picture::live(&text) } else { text };
        if text != *written {
            let is_ours = read_file(path).is_ok_and(|bytes| bytes == written.as_bytes());
            form.write(
                path,
                &text,
                if is_ours { Replace::Anything } else { self.force.replace() },
            )?;
            *written = text;
        }
        let as_text = Self { theme: None, shape: None, ..self.clone() };
        print(&as_text.render(record, OutputFormat::Board, ink())?)
    }
}
