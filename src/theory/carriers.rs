//! The known ways to join one pair of points, and the OR rule that makes sure ways from likely ones.

use crate::rules::bits::Bits;

/// More carriers find more connections, but the time spent on them soon outweighs the gain.
const MAX_FULL: usize = 16;
const MAX_SEMI: usize = 16;
/// Beyond this many, a full connection is kept only if it offers something new.
const PLENTY: usize = 6;

/// Up to `N` carriers, none of which covers another.
#[derive(Clone, Debug)]
struct Smallest<B, const N: usize> {
    len: usize,
    carriers: [B; N],
}

impl<B: Bits, const N: usize> Smallest<B, N> {
    const EMPTY: Self = Self { len: 0, carriers: [B::EMPTY; N] };

    #[inline(always)]
    fn as_slice(&self) -> &[B] {
        &self.carriers[..self.len]
    }

    #[inline(always)]
    fn has_one_within(&self, carrier: B) -> bool {
        self.as_slice().iter().any(|&known| carrier.covers(known))
    }

    #[inline(always)]
    fn drop_those_covering(&mut self, carrier: B) {
        let mut kept = 0;
        for index in 0..self.len {
            let known = self.carriers[index];
            self.carriers[kept] = known;
            kept += usize::from(!known.covers(carrier));
        }
        self.len = kept;
    }

    /// Whether there was room.
    #[inline(always)]
    fn insert(&mut self, carrier: B) -> bool {
        self.drop_those_covering(carrier);
        let Some(slot) = self.carriers.get_mut(self.len) else {
            return false;
        };
        *slot = carrier;
        self.len += 1;
        true
    }
}

/// The smallest carriers between two points.
#[derive(Clone, Debug)]
pub(super) struct Carriers<B> {
    full: Smallest<B, MAX_FULL>,
    /// The cells that every semi-connection needs. While there is one, the OR rule cannot apply.
    bottleneck: B,
    semi: Smallest<B, MAX_SEMI>,
}

impl<B: Bits> Carriers<B> {
    /// The partial combinations that the OR rule may extend for one new semi-connection. On an open
    /// board beyond 11x11 there are hundreds, and the later ones seldom give anything new.
    const MAX_COMBINATIONS: usize = if B::STRIDE > 11 { 12 } else { usize::MAX };

    pub(super) fn new() -> Self {
        Self { full: Smallest::EMPTY, bottleneck: !B::EMPTY, semi: Smallest::EMPTY }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.full.len, self.semi.len, self.bottleneck) = (0, 0, !B::EMPTY);
    }

    #[inline(always)]
    pub(super) fn full(&self) -> &[B] {
        self.full.as_slice()
    }

    #[inline(always)]
    pub(super) fn semi(&self) -> &[B] {
        self.semi.as_slice()
    }

    /// Whether the full connection was new, and kept.
    #[inline(always)]
    pub(super) fn add_full(&mut self, carrier: B) -> bool {
        let is_kept = !self.full.has_one_within(carrier)
            && (self.full.len < PLENTY || self.is_novel(carrier))
            && self.full.insert(carrier);
        if is_kept {
            self.semi.drop_those_covering(carrier);
        }
        is_kept
    }

    /// Whether a full connection does without a cell that all others need, or improves on one.
    fn is_novel(&self, carrier: B) -> bool {
        let common = self.full().iter().copied().fold(!B::EMPTY, B::bitand);
        !carrier.covers(common) || self.full().iter().any(|known| known.covers(carrier))
    }

    /// Whether a semi-connection would add nothing.
    #[inline(always)]
    pub(super) fn is_known(&self, carrier: B) -> bool {
        self.full.has_one_within(carrier) || self.semi.has_one_within(carrier)
    }

    /// Adds a semi-connection that is not known, and reports each full one that it completes.
    /// Returns whether it was kept.
    #[inline]
    pub(super) fn add_semi(&mut self, carrier: B, mut found: impl FnMut(B)) -> bool {
        let is_kept = self.semi.insert(carrier);
        self.bottleneck &= carrier;
        if self.bottleneck.is_empty() && self.full.len < MAX_FULL {
            let (semi, mut tries) = (self.semi.clone(), Self::MAX_COMBINATIONS);
            self.combine(semi.as_slice(), carrier, carrier, &mut tries, &mut found);
        }
        is_kept
    }

    /// The OR rule: semi-connections with no cell common to all make a full one, since no single
    /// stone cuts them all. Those chosen so far span `union` and share `common`.
    fn combine(
        &mut self,
        semi: &[B],
        union: B,
        common: B,
        tries: &mut usize,
        found: &mut impl FnMut(B),
    ) {
        *tries -= 1;
        let (mut useful, mut count, mut unavoidable) = ([B::EMPTY; MAX_SEMI], 0, common);
        for &carrier in semi {
            if carrier.covers(common) || self.full.has_one_within(union | carrier) {
                continue;
            }
            if !carrier.meets(common) {
                if self.add_full(union | carrier) {
                    found(union | carrier);
                }
                continue;
            }
            useful[count] = carrier;
            count += 1;
            unavoidable &= carrier;
        }
        let Some(index) = common.indices().next().filter(|_| unavoidable.is_empty()) else {
            return;
        };
        // One of the rest must avoid this cell. Once tried, it is left out of later combinations.
        for rank in (0..count).rev() {
            let carrier = useful[rank];
            if !carrier.meets(B::bit(index)) && self.full.len < MAX_FULL && *tries > 0 {
                count -= 1;
                useful[rank] = useful[count];
                self.combine(&useful[..count], union | carrier, common & carrier, tries, found);
            }
        }
    }
}
