//! The answer to a local question, in words and on the board.

use crate::draw::marks::{Marks, Tint};
use crate::rules::{Cell, CellSet, Region};
use crate::solver::local::{Answer, Joined, Question};

impl Answer {
    pub(crate) fn in_words(&self) -> String {
        format!("{}. {}", self.headline(), self.remark())
    }

    fn headline(&self) -> String {
        let Question { stone, target, owner, .. } = self.request.question;
        match self.joined {
            Joined::Yes => format!("{stone} is joined to {target}, even if {} moves first", !owner),
            Joined::WithMove(key, _) => {
                format!("{stone} needs one more move to join {target}: {key}")
            }
            Joined::No => format!("{stone} is not joined to {target}, even if {owner} moves first"),
            Joined::NotSafely => {
                format!("{stone} is not joined to {target} if {} moves first", !owner)
            }
            Joined::Unproven => format!("{stone} to {target}: not proven"),
        }
    }

    /// Whether a larger region might give a better answer for the stone's owner.
    pub(crate) fn is_limited(&self) -> bool {
        let Question { position, owner, .. } = self.request.question;
        self.joined != Joined::Yes
            && !(position.size().cells() - position.stones(!owner) - self.region).is_empty()
    }

    /// What follows the headline.
    fn remark(&self) -> String {
        let (owner, count) = (self.request.question.owner, self.carrier.len());
        let spare = if self.is_minimal { ", of which none can be spared" } else { "" };
        let mut remark = match (self.joined, count) {
            (Joined::Yes, 0) => "The chain is complete.".to_owned(),
            (Joined::Yes, _) => format!("It needs {count} free cells{spare}."),
            (Joined::WithMove(_, cut), 0) => format!("If {} moves first, {cut} cuts it.", !owner),
            (Joined::WithMove(_, cut), _) => {
                format!(
                    "It then needs {count} free cells{spare}. If {} moves first, {cut} cuts it.",
                    !owner
                )
            }
            (Joined::No, 0) => "It is cut off already.".to_owned(),
            (Joined::No, _) => {
                format!("{} cuts it off by answering among {count} free cells{spare}.", !owner)
            }
            (Joined::NotSafely | Joined::Unproven, _) => "The search was cut short.".to_owned(),
        };
        if self.is_limited() && self.joined != Joined::Unproven {
            let tried = if self.request.within.is_some() { "given" } else { "tried" };
            remark += &format!(
                " This holds only within the region that was {tried}, {}.",
                named(self.region)
            );
        }
        remark
    }

    pub(crate) fn draw(&self, marks: Marks) -> Marks {
        let Question { position, .. } = self.request.question;
        let (holder, outside) = (self.holder(), position.free() - self.region);
        let meaning = if self.joined == Joined::No { "cut" } else { "link" };
        let mut marks = marks
            .with_area(
                if self.is_limited() { outside } else { CellSet::EMPTY },
                Tint::Faded,
                "outside the region",
            )
            .with_area(self.carrier, Tint::Side(holder), &format!("{holder}'s {meaning}"));
        if let Joined::WithMove(key, _) = self.joined {
            marks = marks.with_area(key.into(), Tint::Good, "joins it");
        }
        marks.last_move = Some(self.request.question.stone);
        (marks.heading.caption, marks.heading.remark) = (self.headline(), self.remark());
        marks
    }

    /// For a picture that stands alone: each cell that is needed bears the reply to a move there.
    pub(crate) fn with_replies(&self, mut marks: Marks) -> Marks {
        marks
            .labels
            .extend(self.replies.iter().map(|(attack, reply)| (*attack, reply.to_string())));
        let Question { stone, target, .. } = self.request.question;
        marks.heading.caption = format!("Is {stone} joined to {target}?");
        let key = if self.replies.is_empty() {
            ""
        } else {
            " A marked cell names the reply to a move there."
        };
        marks.heading.remark = self.in_words() + key;
        marks
    }

    /// Each reply, after all the moves that it answers.
    pub(crate) fn grouped_replies(&self) -> Vec<(CellSet, Cell)> {
        let replies = CellSet::from_iter(self.replies.iter().map(|&(_, reply)| reply));
        let answered =
            |reply| self.replies.iter().filter(move |pair| pair.1 == reply).map(|pair| pair.0);
        let mut groups = Vec::from_iter(
            replies.iter().map(|reply| (answered(reply).collect::<CellSet>(), reply)),
        );
        groups.sort_by_key(|(moves, _)| moves.len());
        groups
    }
}

fn named(region: CellSet) -> String {
    match Region::around(region) {
        Some(corners) if corners.cells() == region => corners.to_string(),
        Some(corners) => format!("a part of {corners}"),
        None => "which is empty".to_owned(),
    }
}
