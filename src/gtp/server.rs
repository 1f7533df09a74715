//! Lines in, and replies and streams of analysis out.

use std::io::{self, BufReader, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use super::analysis::STREAMING;
use super::handler::Handler;
use crate::limits::StopFlag;
use crate::search::{Analysis, Candidate};
use crate::system::exit::lock;
use crate::system::input::read_line;

const QUEUED_COMMANDS: usize = 256;

/// Answers commands until `quit` or the end of input.
pub(crate) fn serve(mut handler: Handler, input: impl Read + Send + 'static) -> io::Result<()> {
    let (sender, commands) = sync_channel(QUEUED_COMMANDS);
    thread::Builder::new().spawn(move || listen(input, &sender))?;
    for (line, stop) in commands {
        let (id, words) = id_and_words(&line);
        handler.stream.expect_reply(id);
        let (sign, text) = match handler.answer(&words, stop) {
            Ok(text) => ('=', text),
            Err(text) => ('?', text),
        };
        handler.stream.reply(sign, &text)?;
        if handler.has_quit() {
            break;
        }
    }
    Ok(())
}

fn id_and_words(command: &str) -> (&str, Vec<&str>) {
    let mut words = command.split_whitespace().peekable();
    let id = words.next_if(|id| id.bytes().all(|byte| byte.is_ascii_digit()));
    (id.unwrap_or_default(), words.collect())
}

/// Runs on its own thread, so that `# interrupt` is seen during a search.
fn listen(input: impl Read, commands: &SyncSender<(String, StopFlag)>) {
    let mut input = BufReader::new(input);
    let mut stop = StopFlag::default();
    let mut end_of_stream = StopFlag::default();
    loop {
        let line = read_line(&mut input);
        // Any input ends a command that streams, and so does the end of input.
        std::mem::take(&mut end_of_stream).raise();
        let Some(mut line) = line else {
            return;
        };
        // The protocol drops every control character but the tab, which is white space.
        line.retain(|symbol| symbol == '\t' || !symbol.is_control());
        let (command, comment) = line.split_once('#').unwrap_or((&line, ""));
        if !command.trim().is_empty() {
            let is_streaming = (id_and_words(command).1.first())
                .is_some_and(|word| STREAMING.iter().any(|name| name.eq_ignore_ascii_case(word)));
            let stop = if is_streaming { &end_of_stream } else { &stop };
            if commands.send((command.to_owned(), stop.clone())).is_err() {
                return;
            }
        } else if comment.trim() == "interrupt" {
            // Later commands get a new flag, so a late interruption cannot reach them.
            std::mem::take(&mut stop).raise();
        }
    }
}

/// Its clones share one output.
#[derive(Clone)]
pub(crate) struct Stream {
    state: Arc<Mutex<State>>,
    /// Whether the controller is HexGui, which draws blocks that other controllers would choke on.
    is_drawing: Arc<AtomicBool>,
}

struct State {
    output: Box<dyn Write + Send>,
    /// The id of the command under way, until its reply has begun.
    id: Option<String>,
}

impl Stream {
    pub(crate) fn to(output: impl Write + Send + 'static) -> Self {
        let state = State { output: Box::new(output), id: None };
        Self { state: Arc::new(Mutex::new(state)), is_drawing: Arc::default() }
    }

    pub(super) fn expect_reply(&self, id: &str) {
        lock(&self.state).id = Some(id.to_owned());
    }

    /// Starts a successful reply whose lines come one by one.
    pub(super) fn begin_reply(&self) -> io::Result<()> {
        let id = lock(&self.state).id.take().unwrap_or_default();
        self.write(&format!("={id}\n"))
    }

    /// Writes a whole reply, or ends one that has begun.
    pub(super) fn reply(&self, sign: char, text: &str) -> io::Result<()> {
        let id = lock(&self.state).id.take();
        self.write(&id.map_or("\n".to_owned(), |id| format!("{sign}{id} {text}\n\n")))
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.is_drawing.load(Ordering::Relaxed)
    }

    pub(super) fn set_drawing(&self, is_drawing: bool) {
        self.is_drawing.store(is_drawing, Ordering::Relaxed);
    }

    /// Shows the candidates on HexGui's board, if that is who listens.
    pub(crate) fn draw_if_wanted(&self, analysis: &Analysis) {
        if self.is_drawing() {
            // If the controller has gone, the reply will find that out.
            let _ = self.draw(analysis);
        }
    }

    pub(super) fn draw(&self, analysis: &Analysis) -> io::Result<()> {
        self.write(&format!("gogui-gfx:\nkata\n{}\n\n", info(analysis)))
    }

    pub(super) fn write_info(&self, analysis: &Analysis) -> io::Result<()> {
        self.write(&format!("{}\n", info(analysis)))
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let output = &mut lock(&self.state).output;
        output.write_all(text.as_bytes()).and_then(|()| output.flush())
    }
}

/// The candidates as KataGo words them. Hex has no score, but HexGui needs the field.
fn info(analysis: &Analysis) -> String {
    let entry = |(order, Candidate { cell, chance, is_proven, prior, visits, line }): (
        usize,
        &Candidate,
    )| {
        let doubt = if *is_proven {
            0.0
        } else {
            2.0 * (chance * (1.0 - chance) / (*visits).max(1) as f32).sqrt()
        };
        let (lcb, line) = (
            (chance - doubt).max(0.0),
            String::from_iter(line.iter().map(|cell| format!(" {cell:#}"))),
        );
        format!(
            "info move {cell:#} visits {visits} winrate {chance:.4} scoreLead 0 prior {prior:.4} lcb {lcb:.4} order {order} pv{line}"
        )
    };
    analysis.candidates.iter().enumerate().map(entry).collect::<Vec<_>>().join(" ")
}
