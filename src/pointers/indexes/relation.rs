//! Which holders have the same base, at one point of a function.

/// A set, with a bit for each holder.
pub type Set = u128;

/// The holder that is always null.
pub const NIL: usize = 0;

pub fn only(holder: usize) -> Set {
    1 << holder
}

pub fn each(set: Set) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// What is known of the base of one value.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Row {
    /// The holders that have the same one.
    pub same: Set,
    /// Those that have it unless it is nil, which includes the first.
    pub same_or_nil: Set,
}

impl Row {
    pub const ALL: Row = Row::exactly(Set::MAX);

    pub const fn exactly(same: Set) -> Row {
        Row { same, same_or_nil: same }
    }

    pub fn and(self, other: Row) -> Row {
        Row { same: self.same & other.same, same_or_nil: self.same_or_nil & other.same_or_nil }
    }

    pub fn without(self, holders: Set) -> Row {
        self.and(Row::exactly(!holders))
    }

    pub fn has(self, holder: usize) -> bool {
        self.same & only(holder) != 0
    }
}

#[derive(Clone)]
pub struct Relation(Vec<Row>);

impl Relation {
    /// Each holder is only known to be itself.
    pub fn unknown(count: usize) -> Relation {
        let mut rows = Vec::from_iter((0..count).map(|holder| Row::exactly(only(holder))));
        rows[NIL].same_or_nil = Set::MAX;
        Relation(rows)
    }

    pub fn row(&self, holder: usize) -> Row {
        self.0[holder]
    }

    /// Gives all the `holders` one value, which is described as things were before.
    pub fn set(&mut self, holders: Set, value: Row) {
        if holders == 0 {
            return;
        }
        for (number, row) in self.0.iter_mut().enumerate() {
            if holders & only(number) != 0 {
                *row = Row { same: value.same | holders, same_or_nil: value.same_or_nil | holders };
            } else {
                let is_same_or_nil = row.same_or_nil & (value.same | only(NIL)) != 0;
                *row = row.without(holders);
                row.same |= if value.has(number) { holders } else { 0 };
                row.same_or_nil |= if is_same_or_nil { holders } else { 0 };
            }
        }
    }

    pub fn forget(&mut self, holders: Set) {
        self.set(holders, Row::default());
        each(holders).for_each(|holder| self.0[holder] = Row::exactly(only(holder)));
    }

    pub fn assume_not_nil(&mut self, holder: usize) {
        let same = self.0[holder].same_or_nil;
        if same & only(NIL) == 0 {
            for row in self.0.iter_mut().enumerate().filter(|(number, _)| same & only(*number) != 0) {
                *row.1 = Row { same: row.1.same | same, same_or_nil: row.1.same_or_nil | same };
            }
        }
    }

    /// Keeps what also holds in `other`, and returns whether anything was lost.
    pub fn meet(&mut self, other: &Relation) -> bool {
        let rows = self.0.iter_mut().zip(&other.0);
        rows.fold(false, |changed, (row, &other)| changed | (std::mem::replace(row, row.and(other)) != *row))
    }
}
