//! The `link` and `save` commands, at any prompt that has a game.

use std::path::PathBuf;

use anyhow::Result;

use crate::draw::marks::Marks;
use crate::draw::text_board::Ink;
use crate::format::Record;
use crate::format::text::printable;
use crate::ui::form::Form;
use crate::ui::output::{red, shown_path, write_file};

/// A line's first word in small letters, and the rest.
pub(in crate::cli) fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

pub(in crate::cli) fn link(record: &Record) -> Result<()> {
    match record.to_link() {
        Ok(link) => say!("{link}"),
        Err(cause) => say!("{}", red(format!("Sorry, {cause}. Use save FILE."))),
    }
}

/// Never replaces a file: there is no shell history here to show what was lost.
pub(in crate::cli) fn save(record: &Record, file: &str) -> Result<()> {
    let file = file.trim_matches(['"', '\'']);
    let in_home = file.strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    let path = in_home.unwrap_or_else(|| PathBuf::from(file));
    if file.is_empty() {
        return say!("Name the file too, as in: save game.sgf");
    }
    if path.is_file() {
        return say!(
            "{}",
            red(format!("{} exists already. Choose another name.", shown_path(&path)))
        );
    }
    let Some(form) = Form::of_path(&path).or(path.extension().is_none().then_some(Form::Sgf))
    else {
        return say!("{}", red("End the name in .sgf, .svg or .txt."));
    };
    match form
        .render(record, &Marks::of_record(record), Ink::Plain)
        .and_then(|text| write_file(&path, &text))
    {
        Ok(()) => say!("Saved to {}.", shown_path(&path)),
        Err(error) => say!("{}", red(printable(&format!("Sorry, {error:#}.")))),
    }
}
