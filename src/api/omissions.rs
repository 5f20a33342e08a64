//! Recognises what Go callers have no use for: allocator hooks, and functions that free what they get a copy of.

use super::classify::Classifier;
use super::plan::Omission;
use super::shapes::Sibling;
use crate::analysis::allocators::{could_allocate, has_allocator_type};
use crate::ctypes::TypeId;
use crate::ir::{SymbolFlags, SymbolId};
use crate::project::PointerMode;

impl Classifier<'_, '_> {
    pub fn callback_of(&self, ty: TypeId) -> Option<&crate::ctypes::Signature> {
        self.program.types.signature(self.program.types.pointee(ty)?)
    }

    /// A pointer to a function that gives untyped memory of some size.
    pub fn is_allocator(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        types.pointee(ty).is_some_and(|function| could_allocate(types, function))
    }

    fn is_hook_table(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        let Some(record) = types.record_id(types.pointee(ty).unwrap_or(ty)) else { return false };
        let fields = || types.records[record].fields.iter().map(|field| field.ty);
        let is_part =
            |ty| self.callback_of(ty).is_some() || types.pointee(ty).is_some_and(|t| types.is_void(t));
        fields().all(is_part) && fields().any(|ty| self.is_allocator(ty)) && fields().count() <= 5
    }

    pub fn is_hook(&self, ty: TypeId) -> bool {
        self.is_allocator(ty) || self.is_hook_table(ty)
    }

    /// Whether a function makes something, and does so without the allocator that it could be given.
    fn has_optional_hooks(&self, id: SymbolId) -> bool {
        let parts = self.probe.signature(self.probe.symbol(id));
        parts.first().is_some_and(|result| !self.program.types.is_void(result.c))
            && parts[1..].iter().all(|&param| !self.is_hook(param.c) || self.probe.is_tested_for_null(param))
    }

    /// Whether the sibling at `at` is an allocator, or one of the functions or the data that follow it.
    pub fn serves_hook(&self, siblings: &[Sibling], at: usize) -> bool {
        let types = &self.program.types;
        let is_part = |ty| {
            types.pointee(ty).is_some_and(|target| types.is_void(target) || has_allocator_type(types, target))
        };
        let mut before = siblings[..=at].iter().rev().map(|sibling| sibling.c_side.c);
        before.find(|&ty| self.is_hook(ty) || !is_part(ty)).is_some_and(|ty| self.is_hook(ty))
    }

    pub fn omission(&self, id: SymbolId) -> Option<Omission> {
        let (symbol, types) = (&self.program.symbols[id], &self.program.types);
        let params = types.signature(symbol.ty).map_or(std::slice::from_ref(&symbol.ty), |s| &s.params);
        let is_copy = |&ty: &TypeId| {
            let is_text =
                |ty| types.pointee(ty).is_some_and(|target| self.program.bare(target) == TypeId::UCHAR);
            (is_text(ty) || types.pointee(ty).is_some_and(is_text))
                && self.typedef_of(ty).is_none_or(|id| !self.handles.contains_key(&id))
        };
        let is_macro = |&id: &SymbolId| self.program.symbols[id].flags.contains(SymbolFlags::EXPORTED);
        if params.iter().any(|&ty| self.is_hook(ty)) && !self.has_optional_hooks(id) {
            Some(Omission::Hook)
        } else if params.iter().any(|&ty| self.callback_of(ty).is_some_and(|signature| signature.variadic)) {
            Some(Omission::VariadicCallback)
        } else if matches!(params, [only] if is_copy(only)) && self.frees_managed(id) {
            Some(Omission::Releaser)
        } else {
            let stem = symbol.name.as_str().strip_suffix('_')?;
            self.functions.get(stem).is_some_and(is_macro).then_some(Omission::BehindMacro)
        }
    }

    /// Go gets a copy of managed text, which leaves such a function nothing to free.
    fn frees_managed(&self, id: SymbolId) -> bool {
        let parts = self.probe.signature(self.probe.symbol(id));
        self.program.is_function(id)
            && self.program.types.is_void(parts[0].c)
            && self.frees(id, 0)
            && self.facts.mode == PointerMode::Managed
            && !self.probe.usage(parts[1]).mixed
            && !self.raw_results.contains(&self.program.bare(parts[1].c))
    }
}
