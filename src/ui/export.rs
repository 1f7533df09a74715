//! The `link`, `sgf` and `save` commands, at any prompt that has a game.

use std::path::Path;

use anyhow::{Error, Result};

use super::message::{Message, Tone};
use super::output::shown_path;
use super::output_format::{OutputFormat, Replace};
use crate::draw::diagram::Diagram;
use crate::draw::hues::Ink;
use crate::draw::marks::Marks;
use crate::draw::picture;
use crate::format::Record;
use crate::format::text::printable;
use crate::session::event::{Board, Export};
use crate::store::source::{loss_by_replacing, split_flags, typed_path};

/// Returns the copy itself, or what became of the file. `shown` is the board that the person sees.
pub(super) fn export(record: &Record, export: &Export, shown: Option<&Board>) -> Message {
    match export {
        Export::Link => record.to_link().map_or_else(
            |cause| Message::new(Tone::Bad, format!("Sorry, {cause}. Use save FILE.")),
            Message::plain,
        ),
        Export::Sgf => Message::plain(record.to_sgf().trim_end()),
        Export::File(text) => {
            let (name, flags) = split_flags(text);
            save(record, None, &typed_path(name), flags)
        }
        Export::Study { path, known }
            if path.is_file() && OutputFormat::of_path(path) == Some(OutputFormat::Sgf) =>
        {
            match loss_by_replacing(path, known) {
                None => report(path, write_sgf(record, path)),
                Some(loss) => {
                    let path = shown_path(path);
                    let refusal = format!(
                        "{path} exists already, with {loss} that would be lost. Choose another name."
                    );
                    Message::new(Tone::Bad, refusal).into_prose()
                }
            }
        }
        Export::Study { path, .. } => save(record, shown, path, ""),
    }
}

/// Never replaces a file: there is no shell history here to show what was lost.
fn save(record: &Record, shown: Option<&Board>, path: &Path, flags: &str) -> Message {
    if path.as_os_str().is_empty() {
        return Message::plain("Name the file too, as in: save game.sgf");
    }
    if path.is_file() {
        let refusal = format!("{} exists already. Choose another name.", shown_path(path));
        return Message::new(Tone::Bad, refusal);
    }
    let Some(form) =
        OutputFormat::of_path(path).or(path.extension().is_none().then_some(OutputFormat::Sgf))
    else {
        return Message::new(Tone::Bad, "End the name in .sgf, .png, .svg or .txt.");
    };
    let text = flags.parse().map_err(Error::msg).and_then(|diagram: Diagram| match shown {
        Some(Board { position, marks }) if form.is_picture() => Ok(picture::draw(position, marks)),
        _ => {
            let record = diagram.part_of(record);
            form.render(&record, &Marks::of_record(&record), &diagram, Ink::Plain)
        }
    });
    report(path, text.and_then(|text| form.write(path, &text, Replace::Drawings)))
}

fn write_sgf(record: &Record, path: &Path) -> Result<()> {
    OutputFormat::Sgf.write(path, &record.to_readable_sgf()?, Replace::Anything)
}

fn report(path: &Path, written: Result<()>) -> Message {
    match written {
        Ok(()) => Message::plain(format!("Saved to {}.", shown_path(path))),
        Err(error) => Message::new(Tone::Bad, printable(&format!("Sorry, {error:#}."))),
    }
}
