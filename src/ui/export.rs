//! The `link`, `sgf` and `save` commands, at any prompt that has a game.

use std::path::PathBuf;

use super::form::Form;
use super::message::{Message, Tone};
use super::output::shown_path;
use crate::draw::marks::Marks;
use crate::draw::text_board::Ink;
use crate::format::Record;
use crate::format::text::printable;
use crate::session::event::Export;

/// Returns the copy itself, or what became of the file.
pub(super) fn export(record: &Record, export: &Export) -> Message {
    match export {
        Export::Link => record.to_link().map_or_else(
            |cause| Message::new(Tone::Bad, format!("Sorry, {cause}. Use save FILE.")),
            Message::plain,
        ),
        Export::Sgf => Message::plain(record.to_sgf().trim_end()),
        Export::File(name) => save(record, name.trim_matches(['"', '\''])),
    }
}

/// Never replaces a file: there is no shell history here to show what was lost.
fn save(record: &Record, name: &str) -> Message {
    if name.is_empty() {
        return Message::plain("Name the file too, as in: save game.sgf");
    }
    let in_home = name.strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    let path = in_home.unwrap_or_else(|| PathBuf::from(name));
    if path.is_file() {
        let refusal = format!("{} exists already. Choose another name.", shown_path(&path));
        return Message::new(Tone::Bad, refusal);
    }
    let Some(form) = Form::of_path(&path).or(path.extension().is_none().then_some(Form::Sgf))
    else {
        return Message::new(Tone::Bad, "End the name in .sgf, .png, .svg or .txt.");
    };
    let text = form.render(record, &Marks::of_record(record), Ink::Plain);
    match text.and_then(|text| form.write(&path, &text)) {
        Ok(()) => Message::plain(format!("Saved to {}.", shown_path(&path))),
        Err(error) => Message::new(Tone::Bad, printable(&format!("Sorry, {error:#}."))),
    }
}
