//! Limits the depth of the tree, over which every later pass recurses.

use super::{Parsed, Parser};

/// For statements, expressions, declarators and initialisers together.
const MAX_NESTING: u32 = 10_000;
/// For `else if` and for operators that group to the left, which nest in the tree but not in the text.
const MAX_CHAIN: u32 = 25_000;

#[derive(Default)]
pub(super) struct Nesting {
    levels: u32,
    /// The `else if`s around the current token.
    branches: u32,
    /// The most operators in a row within the expression in progress.
    links: u32,
}

impl Parser<'_> {
    /// Runs a production that can contain itself.
    #[inline]
    pub(super) fn nested<T>(&mut self, production: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting.levels >= MAX_NESTING {
            return self.give_up(format!("the code is nested more than {MAX_NESTING} levels deep"));
        }
        self.nesting.levels += 1;
        let result = if self.nesting.levels.is_multiple_of(8) {
            crate::stack::deeper(|| production(self))
        } else {
            production(self)
        };
        self.nesting.levels -= 1;
        result
    }

    /// Runs the production of an `if` behind an `else`, which is no level of nesting.
    pub(super) fn chained_branch<T>(&mut self, production: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting.branches >= MAX_CHAIN {
            return self.give_up(format!("this `if` has more than {MAX_CHAIN} branches"));
        }
        (self.nesting.branches, self.nesting.levels) = (self.nesting.branches + 1, self.nesting.levels - 1);
        let result = crate::stack::deeper(|| production(self));
        (self.nesting.branches, self.nesting.levels) = (self.nesting.branches - 1, self.nesting.levels + 1);
        result
    }

    /// Runs a production whose operators do not follow those of its neighbours.
    #[inline]
    pub(super) fn own_chain<T>(&mut self, production: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.nesting.links);
        let result = production(self);
        self.nesting.links = self.nesting.links.max(outer);
        result
    }

    /// Counts an operator that takes all before it as an operand.
    #[inline]
    pub(super) fn link(&mut self) -> Parsed<()> {
        self.nesting.links += 1;
        if self.nesting.links > MAX_CHAIN {
            return self.give_up(format!("this expression has more than {MAX_CHAIN} operators in a row"));
        }
        Ok(())
    }
}
