//! Variables with static or thread storage.

mod long_tables;

use super::places::Place;
use super::{Context, Lowering};
use crate::go::{self, DeclKind, Element, Expr, Key, Type};
use crate::gotypes::Value;
use crate::ir::{Body, ExprId, ExprKind, SymbolId};
use crate::{libc, name};

/// A literal of this many bytes for each entry would only put zeros in the binary.
const SPARSE_BYTES_PER_ENTRY: u64 = 4096;
const SPARSE_MIN_SIZE: u64 = 1 << 20;

/// The variable, and what it needs around it.
pub fn lower_variable(context: &Context, id: SymbolId) -> Vec<DeclKind> {
    let empty = Body::default();
    let body = context.go.program.body(id).unwrap_or(&empty);
    let mut lowering = Lowering::new(context, id, body);
    let (go, ty) = (&context.go, context.go.variable_type(id));
    let place = lowering.symbol_place(id);
    let patched = (lowering.is_sparse()
        || body.exprs.iter().any(|expr| needs_statements(&expr.kind))
        || go.program.uses[id].iter().any(|&used| context.cycles.leads_back(id, used)))
    .then_some(&place);
    let mut value = body.value.map_or_else(|| go.zero(ty), |value| lowering.initialiser(value, ty, patched));
    let mut go_type = go.go_type(ty);

    if !go.is_thread_local(id) && long_tables::is_long(&value.expr) {
        let patches = std::mem::take(&mut lowering.out);
        let rows = std::mem::replace(&mut value, go.zero(ty)).expr;
        long_tables::assign(place.expr.clone(), rows, &mut lowering.out);
        lowering.out.extend(patches);
    }

    let mut decls = Vec::new();
    if let Some(&name) = go.names.extended_types.get(&id) {
        let (storage, literal) = lowering.with_flexible_member(name, value);
        decls.push(storage);
        (value, go_type) = (Value::new(literal, ty), Type::Named(name));
    }
    let spec =
        |ty, value| DeclKind::Var(go::ValueSpec { name: go.names.symbols[id], ty, value, notes: None });
    if let Some(instance) = go.names.instance_of(id) {
        let Some(&name) = instance.initialisers.get(&id) else { return decls };
        if !value.expr.is_zero() {
            lowering.out.insert(0, go::StmtKind::assign(go.storage(id), value.expr).into());
        }
        decls.insert(0, DeclKind::Func(Box::new(lowering.into_func(name, Vec::new(), false, None))));
        return decls;
    }
    let variable = if let Some(&name) = go.names.positions.get(&id) {
        let [slice, index] = lowering
            .initial_parts(value)
            .map(|part| Value::new(part, ty))
            .map(|part| (!part.expr.is_zero()).then_some(part.expr));
        decls.push(DeclKind::Var(go::ValueSpec { name, ty: Some(Type::int()), value: index, notes: None }));
        spec(slice.is_none().then(|| go.base_type(ty)), slice)
    } else if go.is_thread_local(id) {
        spec(
            None,
            Some(match go.alignment(id) {
                align @ 17.. => {
                    libc!("AlignedThreadLocal").instance(go_type).call([Expr::literal(align), value.expr])
                }
                _ => libc!("NewThreadLocal").instance(go_type).call([value.expr]),
            }),
        )
    } else if go.is_behind_pointer(id) {
        spec(
            None,
            Some(libc!("Aligned").instance(go_type).call([Expr::literal(go.alignment(id)), value.expr])),
        )
    } else if value.expr.is_zero() {
        spec(Some(go_type), None)
    } else {
        spec((!value.is_typed()).then_some(go_type), Some(value.expr))
    };
    decls.insert(0, variable);
    if !lowering.out.is_empty() {
        let inits = long_tables::split(lowering.into_func(name!("init"), Vec::new(), false, None));
        decls.extend(inits.into_iter().map(|init| DeclKind::Func(Box::new(init))));
    }
    decls
}

/// The parser leaves a choice in a static initialiser only if it depends on an address.
fn needs_statements(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::Conditional(..) | ExprKind::Logical(..))
}

impl Lowering<'_> {
    fn is_sparse(&self) -> bool {
        let size = self.types.size_of(self.program.symbols[self.symbol].ty).unwrap_or(0);
        size >= SPARSE_MIN_SIZE && size / SPARSE_BYTES_PER_ENTRY > self.body.exprs.len() as u64
    }

    /// Whether a static initialiser's entry has to wait for `init`.
    pub(super) fn needs_patch(&self, entry: ExprId) -> bool {
        self.is_sparse() || self.body.contains(entry, |kind| {
            needs_statements(kind) || matches!(*kind, ExprKind::Symbol(used) if self.context.cycles.leads_back(self.symbol, used))
        })
    }

    /// A struct with room for the initialised elements of a flexible array member, and its value.
    fn with_flexible_member(&mut self, name: crate::name::Name, head: Value) -> (DeclKind, Expr) {
        let mut fields = vec![go::Field { name: name!("head"), ty: self.go.go_type(head.ty), notes: None }];
        let elements = vec![Element { key: Key::Field(name!("head")), value: head.expr }];
        if let (Some((index, tail)), Some(record)) =
            (self.program.flexible_initialiser(self.symbol), self.types.record_id(head.ty.c))
        {
            let ty = self.pointers.field(record, index).with(self.c_type(tail));
            fields.push(go::Field { name: name!("tail"), ty: self.go.go_type(ty), notes: None });
            // The member may start inside the record's padding, so it is not the field itself.
            let first = self.member(self.symbol_place(self.symbol), index).expr.address();
            let array =
                first.convert(Type::unsafe_pointer()).convert(self.go.go_type(ty).pointer()).dereference();
            let value = self.initialiser(tail, ty, None);
            self.emit(self.store(Place::variable(array, ty), value));
        }
        (DeclKind::Struct(name.into(), fields), Expr::Composite(Type::Named(name), elements))
    }
}
