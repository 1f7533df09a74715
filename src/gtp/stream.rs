//! The way out to the controller, which a command may use before it replies.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::search::{Analysis, Candidate};
use crate::system::exit::lock;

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
