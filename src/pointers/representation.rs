//! The representations that a pointer can have, their properties, and the choice among them.
//!
//! Only this file and `gotypes::representations` name a variant of [`Repr`]. Other code asks for one
//! of its [`Properties`], or has `gotypes` write the Go.

use super::facts::Facts;
use super::{Pointers, Ty};
use crate::project::TypeHint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    /// `*T`, never indexed or stepped.
    Single,
    /// `[]T`
    Slice,
    /// `libc.Cursor[T]`
    Cursor,
    /// `libc.View[T]`: a cursor over bytes, between a cast to `T` and a cast back.
    View,
    /// `any`: a `void *` that carries objects of several types.
    Any,
    /// A type parameter, for a `void *` of generic code.
    Parameter,
    /// `string`, with `""` for null.
    Text,
    /// A type parameter, for a `char *` that is passed both strings and bytes.
    AnyText,
    /// A Go `func`.
    Func,
    /// `*T` or `unsafe.Pointer`, outside the collector's heap.
    Raw,
    /// `libc.Word[T]` or `uintptr`.
    Word,
}

/// What code that does not know the representations may ask of one.
#[derive(Clone, Copy)]
pub struct Properties {
    /// What `--explain` calls it.
    pub name: &'static str,
    /// Its memory is allocated by Go and freed by the collector.
    pub is_managed: bool,
    /// Its Go value is a `*T` or an `unsafe.Pointer`.
    pub is_address: bool,
    /// Its Go value is an integer.
    pub is_integer: bool,
    /// Its Go value can be called as it is.
    pub is_callable: bool,
    /// It knows where its elements end.
    pub has_bounds: bool,
    /// It also knows where they start, so it can step back.
    pub has_base: bool,
    /// It holds a `[]T` of the type that it points to.
    pub holds_slice: bool,
    /// The hint that asks for exactly its Go type.
    pub hint: Option<TypeHint>,
    /// What a managed pointer does to need it, if a `*T` or a `[]T` would not do.
    pub need: Option<&'static str>,
}

impl Repr {
    #[rustfmt::skip]
    pub const fn properties(self) -> Properties {
        const CAST: Option<&str> = Some("it is cast between types");
        const STEPS_BACK: Option<&str> = Some("it is also stepped back, compared or subtracted");
        match self {
            Repr::Single => Properties {
                name: "a Go pointer", hint: None, need: None,
                is_managed: true, is_address: true, is_integer: false, is_callable: false,
                has_bounds: false, has_base: false, holds_slice: false,
            },
            Repr::Slice => Properties {
                name: "a slice", hint: Some(TypeHint::Slice), need: None,
                is_managed: true, is_address: false, is_integer: false, is_callable: false,
                has_bounds: true, has_base: false, holds_slice: true,
            },
            Repr::Cursor => Properties {
                name: "a cursor", hint: None, need: STEPS_BACK,
                is_managed: true, is_address: false, is_integer: false, is_callable: false,
                has_bounds: true, has_base: true, holds_slice: true,
            },
            Repr::View => Properties {
                name: "a cursor", hint: None, need: CAST,
                is_managed: true, is_address: false, is_integer: false, is_callable: false,
                has_bounds: true, has_base: true, holds_slice: false,
            },
            Repr::Any => Properties {
                name: "an `any`", hint: Some(TypeHint::Iface), need: CAST,
                is_managed: true, is_address: false, is_integer: false, is_callable: false,
                has_bounds: false, has_base: false, holds_slice: false,
            },
            Repr::Parameter => Properties {
                name: "a type parameter", hint: None, need: CAST,
                is_managed: true, is_address: false, is_integer: false, is_callable: false,
                has_bounds: false, has_base: false, holds_slice: false,
            },
            Repr::Text => Properties {
                name: "a string", hint: Some(TypeHint::String), need: CAST,
                is_managed: true, is_address: false, is_integer: false, is_callable: false,
                has_bounds: false, has_base: false, holds_slice: false,
            },
            Repr::AnyText => Properties {
                name: "a text of any type", hint: None, need: Some("it is passed both strings and bytes"),
                is_managed: true, is_address: false, is_integer: false, is_callable: false,
                has_bounds: false, has_base: false, holds_slice: false,
            },
            Repr::Func => Properties {
                name: "a Go pointer", hint: None, need: CAST,
                is_managed: true, is_address: false, is_integer: false, is_callable: true,
                has_bounds: false, has_base: false, holds_slice: false,
            },
            Repr::Raw => Properties {
                name: "raw", hint: None, need: None,
                is_managed: false, is_address: true, is_integer: false, is_callable: false,
                has_bounds: false, has_base: false, holds_slice: false,
            },
            Repr::Word => Properties {
                name: "a word", hint: None, need: None,
                is_managed: false, is_address: false, is_integer: true, is_callable: false,
                has_bounds: false, has_base: false, holds_slice: false,
            },
        }
    }
}

impl Properties {
    /// Whether it is a `*T` to one of Go's objects.
    pub fn is_go_pointer(self) -> bool {
        self.is_managed && self.is_address
    }

    pub fn is_go_slice(self) -> bool {
        self.hint == Some(TypeHint::Slice)
    }

    pub fn is_go_string(self) -> bool {
        self.hint == Some(TypeHint::String)
    }

    pub fn is_go_interface(self) -> bool {
        self.hint == Some(TypeHint::Iface)
    }

    /// Whether it is a whole `[]T` and a position in that.
    pub fn is_slice_and_position(self) -> bool {
        self.holds_slice && self.has_base
    }
}

impl Pointers<'_> {
    /// The plainest representation that meets the pointer's solved facts.
    pub fn repr(&self, pointer: Ty) -> Repr {
        let types = &self.graph.program.types;
        let is_function = |ty| types.signature(ty).is_some();
        if !pointer.slot.is_node() {
            return if self.graph.is_foreign_word(pointer) {
                Repr::Word
            } else if types.pointee(pointer.c).is_some_and(is_function) {
                Repr::Func
            } else {
                Repr::Raw
            };
        }
        let pointer = Ty { slot: self.graph.generics.model(pointer.slot), ..pointer };
        let node = self.graph.node(pointer.slot);
        let has = |facts| node.facts.contains(facts);
        if has(Facts::WORD) || has(Facts::NULL_SUM | Facts::RAW) || has(Facts::BORROWED | Facts::RAW) {
            Repr::Word
        } else if is_function(node.target.c) {
            Repr::Func
        } else if has(Facts::RAW) {
            Repr::Raw
        } else if self.graph.is_whole_parameter(Ty::pointer(pointer.slot)) {
            Repr::Parameter
        } else if self.graph.node(self.graph.region(pointer.slot)).polymorphic {
            Repr::Any
        } else if has(Facts::REINTERPRETED | Facts::RECAST | Facts::INDEXED)
            && types.size_of(self.pointee(pointer).c) != Some(1)
        {
            Repr::View
        } else if !has(Facts::BYTES) {
            Repr::Text
        } else if self.graph.texts.generic.contains_key(&pointer.slot) {
            Repr::AnyText
        } else if has(Facts::NEEDS_BASE | Facts::OFFSET) {
            Repr::Cursor
        } else if has(Facts::INDEXED) || has(Facts::SPAN) && !has(Facts::FROM_RAW) {
            Repr::Slice
        } else {
            Repr::Single
        }
    }

    pub fn properties(&self, pointer: Ty) -> Properties {
        self.repr(pointer).properties()
    }

    /// Whether a type parameter stands for the pointer, so that only the runtime knows its shape.
    pub fn is_parameter(&self, pointer: Ty) -> bool {
        self.graph.is_whole_parameter(Ty::pointer(pointer.slot))
    }

    /// Whether Go code calls the program only through the API that we write.
    pub fn has_api(&self) -> bool {
        self.graph.has_api
    }

    pub fn is_managed(&self, pointer: Ty) -> bool {
        self.properties(pointer).is_managed
    }
}
