//! Finds the types of function pointers that may be taken for another type.
//!
//! A pointer of any other type is called only as that type, and holds only null or a function that is named where it
//! gets that type. It is never converted, passed as another or left with the library, and each struct that holds one is sealed.

use std::borrow::Borrow;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::layouts::{Exposure, Exposures};
use crate::ctypes::TypeId;
use crate::ir::{Body, ExprId, ExprKind, Program, Role, SymbolId};

/// The `f` of `&f`.
pub fn named_function(program: &Program, body: &Body, address: ExprId) -> Option<SymbolId> {
    let ExprKind::AddressOf(named) = *body.kind(address) else { return None };
    crate::ir::called(program, body, named)
}

pub struct LooseCallbacks<'a> {
    program: &'a Program,
    converted: FxHashSet<TypeId>,
    in_members: FxHashSet<TypeId>,
    /// Most questions are settled without this, which takes longest.
    in_exposed_members: OnceLock<FxHashSet<TypeId>>,
}

impl<'a> LooseCallbacks<'a> {
    pub fn new(program: &'a Program) -> LooseCallbacks<'a> {
        let members = program.types.records.iter().flat_map(|record| &record.fields);
        LooseCallbacks {
            program,
            converted: with_parts(program, converted(program)),
            in_members: with_parts(program, members.map(|field| field.ty).collect()),
            in_exposed_members: OnceLock::new(),
        }
    }

    /// `ty` is a function, or a pointer to one.
    pub fn contains<E: Borrow<Exposures>>(&self, ty: TypeId, exposures: impl FnOnce() -> E) -> bool {
        let (program, ty) = (self.program, self.program.bare(ty));
        let exposed = || {
            let exposures = exposures();
            let records = program.types.records.iter().zip(exposures.borrow());
            let exposed = records.filter(|&(_, &(exposure, _))| exposure > Exposure::Sealed);
            with_parts(
                program,
                exposed.flat_map(|(record, _)| &record.fields).map(|field| field.ty).collect(),
            )
        };
        self.converted.contains(&ty)
            || self.in_members.contains(&ty) && self.in_exposed_members.get_or_init(exposed).contains(&ty)
    }
}

/// The types that are converted to others or from others, by a cast or by a call.
fn converted(program: &Program) -> Vec<TypeId> {
    let (types, mut pending) = (&program.types, Vec::new());
    for body in program.symbols.indices().filter_map(|id| program.body(id)) {
        for expr in &body.exprs {
            match expr.kind {
                ExprKind::Convert(operand)
                    if [expr.ty, body.exprs[operand].ty].iter().any(|&ty| types.is_pointer(ty)) =>
                {
                    let from = body.exprs[operand].ty;
                    let keeps_type =
                        [program.bare(from), TypeId::BOOL, TypeId::VOID].contains(&program.bare(expr.ty));
                    if keeps_type || matches!(body.kind(operand), ExprKind::Null) {
                        continue;
                    }
                    match named_function(program, body, operand) {
                        Some(_) => {
                            pending.extend(types.pointee(from).into_iter().chain(types.pointee(expr.ty)))
                        }
                        None => pending.extend([from, expr.ty]),
                    }
                }
                ExprKind::Call(callee, ref args) => {
                    let function = types.pointee(body.exprs[callee].ty).unwrap_or(body.exprs[callee].ty);
                    let params = types.signature(function).map_or(&[][..], |signature| &signature.params);
                    // The library may give a function back as another type, as `sigaction` does.
                    let is_kept = crate::ir::called(program, body, callee).is_some_and(|id| {
                        let role = program.mapping(id).and_then(|mapping| mapping.role);
                        !program.is_defined(id)
                            && !matches!(role, Some(Role::Sort | Role::Search | Role::Spawn))
                    });
                    for (position, &arg) in args.iter().enumerate() {
                        let (sent, read) = (body.exprs[arg].ty, params.get(position).copied());
                        if is_kept || read.map(|read| program.bare(read)) != Some(program.bare(sent)) {
                            pending.extend(read.into_iter().chain([sent]));
                        }
                    }
                }
                ExprKind::Intrinsic(..) => pending.push(expr.ty),
                _ => {}
            }
        }
    }
    pending
}

/// The bare types, with all that they lead to through pointers, arrays and signatures.
fn with_parts(program: &Program, mut pending: Vec<TypeId>) -> FxHashSet<TypeId> {
    let types = &program.types;
    let mut found = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        if found.insert(program.bare(ty)) {
            pending.extend(types.pointee(ty).or(types.element(ty)));
            pending.extend(
                types.signature(ty).into_iter().flat_map(|own| own.params.iter().chain([&own.result])),
            );
        }
    }
    found
}
