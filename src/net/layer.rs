//! The activations of one layer.

use aligned_vec::{AVec, ConstAlign};

use super::grid::{Grid, Slot};

/// An activation of 1, so seven bits reach nearly 8.
pub(crate) const ONE: u8 = 16;
pub(crate) const GREATEST_ACTIVATION: u8 = 127;

/// Channels come in groups of this many, which is what the vector code handles at once.
pub(crate) const GROUP: usize = 32;
/// The channels that one dot-product instruction reads, and that are skipped if all are zero.
pub(crate) const QUAD: usize = 4;

/// One group of the channels of one cell.
pub(crate) type Group = [u8; GROUP];

const CACHE_LINE: usize = 64;

/// Numbers that start on a cache line. In a plain `Vec`, each wide load would straddle two.
pub(crate) type Aligned<T> = AVec<T, ConstAlign<CACHE_LINE>>;

pub(crate) fn zeros<T: Copy + Default>(count: usize) -> Aligned<T> {
    aligned_vec::avec![[CACHE_LINE] | T::default(); count]
}

/// The channels of each slot of a grid. Those of the border are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layer {
    groups: Vec<Group>,
    groups_per_cell: usize,
}

impl Layer {
    pub(crate) fn zeros(grid: Grid, width: usize) -> Self {
        let groups_per_cell = width / GROUP;
        Self { groups: vec![[0; GROUP]; grid.len() * groups_per_cell], groups_per_cell }
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.groups_per_cell * GROUP
    }

    #[inline(always)]
    pub(crate) fn cell(&self, slot: Slot) -> &[Group] {
        &self.groups[slot * self.groups_per_cell..][..self.groups_per_cell]
    }

    #[cfg(test)]
    pub(crate) fn cell_mut(&mut self, slot: Slot) -> &mut [Group] {
        &mut self.groups[slot * self.groups_per_cell..][..self.groups_per_cell]
    }

    #[inline(always)]
    pub(crate) fn group(&self, slot: Slot, group: usize) -> &Group {
        &self.groups[slot * self.groups_per_cell + group]
    }

    #[inline(always)]
    pub(crate) fn group_mut(&mut self, slot: Slot, group: usize) -> &mut Group {
        &mut self.groups[slot * self.groups_per_cell + group]
    }

    /// Every activation, slot by slot.
    #[inline(always)]
    pub(crate) fn values(&self) -> &[u8] {
        self.groups.as_flattened()
    }
}
