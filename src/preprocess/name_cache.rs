//! A direct-mapped cache in front of the shared interner, which takes a lock for every spelling.

use std::cell::RefCell;

use crate::name::Name;

const SLOT_BITS: u32 = 13;
const HEAD_BYTES: usize = size_of::<u128>();
/// A spelling of up to this length is compared in the slot itself.
const SLOT_BYTES: usize = HEAD_BYTES + size_of::<u64>();

/// Aligned so that it lies in one cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Slot {
    /// The spelling's first bytes, padded with zeros.
    head: [u64; 2],
    /// The last bytes of a spelling that is longer than its head.
    tail: u64,
    length: u32,
    name: Name,
}

pub struct NameCache {
    slots: Box<[Slot]>,
    /// Half of all tokens are one byte long.
    single_bytes: [Name; 256],
}

impl NameCache {
    /// Lends out this thread's cache.
    pub fn with<T>(work: impl FnOnce(&mut NameCache) -> T) -> T {
        thread_local! {
            static CACHE: RefCell<NameCache> = RefCell::new(NameCache::new());
        }
        CACHE.with_borrow_mut(work)
    }

    fn new() -> NameCache {
        let empty = Slot { head: [0; 2], tail: 0, length: 0, name: Name::new("") };
        NameCache {
            slots: vec![empty; 1 << SLOT_BITS].into(),
            single_bytes: std::array::from_fn(|byte| Name::from_bytes(&[byte as u8])),
        }
    }

    /// The name of the first `length` bytes of `text`, from `intern` unless it is remembered.
    #[inline(always)]
    pub fn get(&mut self, text: &[u8], length: usize, intern: fn(&[u8]) -> Name) -> Name {
        let spelling = &text[..length];
        if let [byte] = spelling {
            return self.single_bytes[usize::from(*byte)];
        }
        let Some(&head) = text.first_chunk() else {
            return intern(spelling);
        };
        let head = u128::from_le_bytes(head) & HEAD_MASKS[length.min(HEAD_BYTES)];
        let head = [head as u64, (head >> 64) as u64];
        let tail = match spelling.last_chunk() {
            Some(&tail) if length > HEAD_BYTES => u64::from_le_bytes(tail),
            _ => 0,
        };
        let mixed = head[0] ^ head[1].rotate_left(23) ^ tail.rotate_left(41);
        let hash = (mixed ^ (mixed >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &mut self.slots[(hash >> (64 - SLOT_BITS)) as usize];
        let is_hit = (slot.head, slot.tail, slot.length) == (head, tail, length as u32)
            && (length <= SLOT_BYTES || slot.name.bytes() == spelling);
        if !is_hit {
            let (length, name) = (length as u32, intern(spelling));
            *slot = Slot { head, tail, length, name };
        }
        slot.name
    }
}

/// For each length, the bits of that many bytes.
static HEAD_MASKS: [u128; HEAD_BYTES + 1] = {
    let mut masks = [0; HEAD_BYTES + 1];
    let mut length = 1;
    while length <= HEAD_BYTES {
        masks[length] = masks[length - 1] << 8 | 0xff;
        length += 1;
    }
    masks
};
