//! The place in the C that a thread is working on, for the report of an internal error.

use std::cell::Cell;

use super::Loc;
use crate::name::Name;

/// With the name of the function or variable, if the work is on one.
pub type Place = (Loc, Option<Name>);

thread_local! {
    static CURRENT: Cell<Place> = const { Cell::new((Loc::NONE, None)) };
}

/// Marks the thread's place until it is dropped.
#[must_use]
pub struct Whereabouts {
    outer: Place,
}

impl Whereabouts {
    pub fn enter(place: Place) -> Whereabouts {
        Whereabouts { outer: CURRENT.replace(place) }
    }

    pub fn at(loc: Loc) -> Whereabouts {
        Whereabouts::enter((loc, None))
    }

    pub fn current() -> Place {
        CURRENT.get()
    }
}

impl Drop for Whereabouts {
    fn drop(&mut self) {
        CURRENT.set(self.outer);
    }
}
