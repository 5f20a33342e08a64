//! Places a record's members as gcc does for the System V ABI on x86-64.
//!
//! Positions are counted in bits. A bit-field goes at the next free bit, unless it would then
//! touch more aligned units than its type has; `packed` and `#pragma pack` both lift that rule.

use super::{Bits, TypeId, Types};

/// C passes a struct of this size in registers.
pub const MAX_REGISTER_BYTES: u64 = 16;

/// What decides the place of one member.
#[derive(Clone, Copy, Debug)]
pub struct MemberShape {
    pub ty: TypeId,
    pub width: Option<u8>,
    pub named: bool,
    pub packed: bool,
    /// From `_Alignas` or the `aligned` attribute.
    pub align: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub offset: u64,
    pub bits: Option<Bits>,
    pub align: u32,
}

#[derive(Debug)]
pub struct Layout {
    is_union: bool,
    /// The limit that `#pragma pack` sets.
    pack: Option<u32>,
    end: u128,
    align: u32,
}

impl Layout {
    pub fn new(is_union: bool, pack: Option<u32>, align: Option<u32>) -> Layout {
        Layout { is_union, pack, end: 0, align: align.unwrap_or(1) }
    }

    pub fn place(&mut self, types: &Types, member: MemberShape) -> Placement {
        let limit = self.pack.unwrap_or(u32::MAX);
        let natural = types.align_of(member.ty);
        let size = u128::from(types.size_of(member.ty).unwrap_or(0)) * 8;
        let round = |bit: u128, align: u32| bit.next_multiple_of(u128::from(align) * 8);
        let packed = member.packed && (member.width.is_none() || self.pack.is_none());
        let least = if packed { 1 } else { natural };
        let mut align = least.max(member.align.unwrap_or(1)).min(limit);

        let mut start = if self.is_union { 0 } else { self.end };
        match member.width {
            None => start = round(start, align),
            Some(0) => start = round(start, natural.max(member.align.unwrap_or(1))),
            Some(width) => {
                // gcc treats a bit-field that fills an aligned integer as that integer.
                let is_whole = width >= 8
                    && width.is_power_of_two()
                    && start.is_multiple_of(width.into())
                    && !member.packed;
                if is_whole {
                    align = align.max(u32::from(width / 8).min(limit));
                }
                if let Some(asked) = member.align {
                    start = round(start, asked.min(limit));
                }
                let unit = u128::from(natural) * 8;
                let straddles = (start % unit + u128::from(width)).div_ceil(unit) > size / unit;
                if straddles && !is_whole && !packed && self.pack.is_none() {
                    start = round(start, natural);
                }
            }
        }
        if member.named || member.width.is_none() {
            self.align = self.align.max(align);
        }
        self.end = self.end.max(start + member.width.map_or(size, u128::from));
        let shift = (start % 8) as u8;
        Placement { offset: (start / 8) as u64, bits: member.width.map(|width| Bits { shift, width }), align }
    }

    /// The record's size and alignment, or `None` if no object can be that large.
    pub fn finish(self) -> Option<(u64, u32)> {
        let size = self.end.div_ceil(8).next_multiple_of(self.align.into());
        Some((i64::try_from(size).ok()? as u64, self.align))
    }
}
