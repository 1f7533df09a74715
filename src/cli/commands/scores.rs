use std::cmp::Reverse;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use crate::coach::puzzle::standing;
use crate::store::Store;
use crate::store::library::Reach;
use crate::store::scores::{self, Pairing, Placing};
use crate::ui::leaderboard;
use crate::ui::output::warn;

#[derive(Args)]
#[command(after_help = "Example:\n  hex scores --json")]
pub(in crate::cli) struct Scores {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Scores {
    pub(super) fn run(self) -> Result<()> {
        let store = Store::open();
        let index = store.index(Reach::Everything)?;
        let games = index.ranked()?;
        index.unreadable.iter().for_each(|damage| warn(&damage.as_skipped()));
        let puzzle_ratings =
            standing::ratings(&store).inspect_err(|damage| warn(&damage.as_skipped()));
        let board = scores::leaderboard(&games, &puzzle_ratings.unwrap_or_default());
        if !self.json {
            return leaderboard::print(&board);
        }
        let players: Vec<Value> = board.iter().map(player_json).collect();
        say!("{:#}", json!({ "players": players }))
    }
}

fn player_json(Placing { rank, name, standing, puzzle_rating }: &Placing) -> Value {
    let record = standing.record.iter().map(|(Reverse(Pairing { opponent, size, .. }), results)| {
        json!({ "level": opponent.name(), "size": size.side(), "wins": results.wins, "losses": results.losses })
    });
    let best_wins = standing.best_wins.iter().map(|win| {
        let (level, started) = (win.pairing.opponent.name(), win.started.to_string());
        json!({ "level": level, "size": win.pairing.size.side(), "moves": win.moves, "started": started })
    });
    json!({
        "rank": rank,
        "name": name.to_string(),
        "points": standing.points,
        "rating": standing.rating().value.rounded(),
        "rating_uncertainty": standing.rating().uncertainty.rounded(),
        "puzzle_rating": puzzle_rating.map(|rating| rating.value.rounded()),
        "wins": standing.total().wins,
        "losses": standing.total().losses,
        "record": record.collect::<Value>(),
        "best_wins": best_wins.collect::<Value>(),
    })
}
