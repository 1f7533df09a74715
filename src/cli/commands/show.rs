use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use crate::cli::args::BadUsage;
use crate::cli::game_source::{GameArgs, Loaded};
use crate::coach::explain::explain;
use crate::draw::marks::Marks;
use crate::draw::picture;
use crate::draw::text_board::Ink;
use crate::format::Record;
use crate::store::Store;
use crate::store::source::names_a_file;
use crate::system::watch::Watcher;
use crate::ui::form::{Form, board};
use crate::ui::live_picture::VIEWER_PACE;
use crate::ui::output::{ink, note, print, warn};
use crate::ui::terminal::Terminal;

#[derive(Args)]
#[command(after_help = "Examples:\n  hex show \"f6 swap c4\" --as link\n  \
    hex show game.sgf --move 20 --numbers -o game.svg\n  hex show --watch")]
pub(in crate::cli) struct Show {
    #[command(flatten)]
    game: GameArgs,
    /// The form to give it in [default: by FILE's extension, else board]
    #[arg(long = "as", value_name = "FORM", ignore_case = true)]
    form: Option<Form>,
    /// Write to FILE: .svg, .png, .sgf, or .txt for the board
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Label the stones with their move numbers
    #[arg(long)]
    numbers: bool,
    /// Draw the bridges, the safe edge connections and where to play, and say so. A saved game
    /// that is unfinished becomes unranked
    #[arg(long)]
    explain: bool,
    /// Keep following the file, or your latest game, as it is saved
    #[arg(long)]
    watch: bool,
}

impl Show {
    pub(super) fn run(self) -> Result<()> {
        let inferred = self.output.as_deref().map_or(Some(Form::Board), Form::of_path);
        let Some(form) = self.form.or(inferred) else {
            bail!(BadUsage(
                "end FILE in .svg, .png, .sgf or .txt, or name the form with --as".to_owned()
            ));
        };
        self.game.refuse_as_output(self.output.as_deref())?;
        if self.watch {
            return self.follow(form);
        }
        let record = self.load()?.announced();
        let marks = self.marks(&record);
        match &self.output {
            Some(path) => form.write(path, &form.render(&record, &marks, Ink::Plain)?),
            None => print(&form.render(&record, &marks, ink())?),
        }
    }

    fn load(&self) -> Result<Loaded> {
        if self.explain { self.game.load_for_advice() } else { self.game.load() }
    }

    fn marks(&self, record: &Record) -> Marks {
        let mut marks = Marks::of_record(record);
        if self.explain {
            explain(&record.position(), &mut marks);
        }
        if self.numbers { marks.numbered(record) } else { marks }
    }

    fn follow(&self, form: Form) -> Result<()> {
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
                Ok(loaded) if shown.as_ref() == Some(&loaded.record) => {}
                Ok(loaded) => {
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
    fn redraw(&self, record: &Record, form: Form, written: &mut String) -> Result<()> {
        let marks = self.marks(record);
        let Some(path) = &self.output else {
            return print(&form.render(record, &marks, ink())?);
        };
        let text = match form {
            Form::Svg => picture::draw_live(&record.position(), &marks),
            _ => form.render(record, &marks, Ink::Plain)?,
        };
        if text != *written {
            form.write(path, &text)?;
            *written = text;
        }
        print(&board(record, &marks, ink()))
    }
}
