//! The part of a record's tree around a cursor, laid out in rows and columns.

use std::collections::HashSet;

use super::{Cursor, Obstacle, first_obstacle};
use crate::format::event::Event;
use crate::format::tree::NodeId;

/// The nodes that are taken in before the cursor's, and after it.
const REACH: usize = 24;
/// Past this many variations, only the cursor's own line is added.
const MOST_ROWS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct OutlineNode {
    pub(crate) id: NodeId,
    pub(crate) row: usize,
    pub(crate) column: usize,
    /// That of the node before it. `None` for the first one that is taken in.
    pub(crate) parent_row: Option<usize>,
    /// `None` for the start, and for set-up stones.
    pub(crate) event: Option<Event>,
    /// The moves up to and including it.
    pub(crate) number: usize,
    pub(crate) is_on_main_line: bool,
    pub(crate) is_current: bool,
    pub(crate) has_comment: bool,
}

impl Cursor {
    /// A node's first child goes on in its row. Later forks get the nearer rows, so no lines cross.
    pub(crate) fn outline(&self) -> Vec<OutlineNode> {
        let (tree, first) = (&self.record.tree, self.depth.saturating_sub(REACH));
        let main_line = self.record.main_line().skip(first).take(2 * REACH + 1);
        let main_line: HashSet<NodeId> = main_line.collect();
        let earlier = self.nodes(&self.line[..first]).filter(|node| node.event.is_some()).count();
        let (mut nodes, mut rows) = (Vec::<OutlineNode>::new(), 0);
        // Each with its parent's place in `nodes`, and whether it is that one's first child.
        let mut waiting = vec![(self.line[first], None::<usize>, false)];
        while let Some((id, parent, is_first)) = waiting.pop() {
            let parent = parent.map(|index| &nodes[index]);
            let column = parent.map_or(0, |parent| parent.column + 1);
            if !is_first && rows >= MOST_ROWS && self.line.get(first + column) != Some(&id) {
                continue;
            }
            rows += usize::from(!is_first);
            nodes.push(OutlineNode {
                id,
                row: parent.filter(|_| is_first).map_or(rows - 1, |parent| parent.row),
                column,
                parent_row: parent.map(|parent| parent.row),
                event: tree[id].event,
                number: parent.map_or(earlier, |it| it.number)
                    + usize::from(tree[id].event.is_some()),
                is_on_main_line: main_line.contains(&id),
                is_current: id == self.node(),
                has_comment: tree[id].value("C").is_some(),
            });
            if first + column < self.depth + REACH {
                let children = Vec::from_iter(tree.children(id).enumerate());
                let place = Some(nodes.len() - 1);
                waiting.extend(children.into_iter().rev().map(|(rank, id)| (id, place, rank == 0)));
            }
        }
        nodes
    }

    /// To the node of the outline whose id is written `name`. False if there is none.
    pub(crate) fn go_to_node(&mut self, name: &str) -> Result<bool, Obstacle> {
        let Some(node) = self.outline().into_iter().find(|node| node.id.to_string() == name) else {
            return Ok(false);
        };
        let tree = &self.record.tree;
        let way = Vec::from_iter(std::iter::successors(Some(node.id), |&id| tree.parent(id)));
        if let Some((_, obstacle)) =
            first_obstacle(&self.record, way.iter().rev().map(|&id| &tree[id]))
        {
            return Err(obstacle);
        }
        self.go_to(node.id);
        Ok(true)
    }
}
