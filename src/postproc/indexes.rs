//! Turns cursors into plain indexes where their slice is at hand.
//!
//! Local cursors that are assigned to each other form a group. If all of a group starts from one
//! slice, and that expression means the same slice wherever they are in scope, each member `p`
//! stands for `libc.CursorAt(slice, p)`, and the cursor's methods fold away.

use index_vec::{IndexVec, index_vec};
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::go::{
    BinaryOp, Expr, Func, LabelId, LocalId, Package, Stmt, StmtKind, Type, UnaryOp, walk_stmts_mut,
};
use crate::name::Name;
use crate::{libc, name};

fn is_cursor(ty: &Type) -> bool {
    matches!(ty, Type::Imported(package, name, _) if *package == Package::libc() && *name == name!("Cursor"))
}

/// The slice and index of `libc.CursorAt(slice, index)`.
fn cursor_parts(expr: &Expr) -> Option<(&Expr, &Expr)> {
    match expr {
        Expr::Call(function, args) if **function == libc!("CursorAt") => Some((&args[0], &args[1])),
        _ => None,
    }
}

/// The cursor that a chain of `Add`s starts from.
fn origin(expr: &Expr) -> &Expr {
    match expr {
        Expr::Call(function, _) => match &**function {
            Expr::Select(cursor, method) if *method == name!("Add") => origin(cursor),
            _ => expr,
        },
        _ => expr,
    }
}

pub fn replace_cursors(func: &mut Func, names_its_stores: impl FnOnce() -> bool) {
    let bases = if func.locals.iter().any(|local| is_cursor(&local.ty)) {
        Survey { changes_fields: !names_its_stores(), ..Survey::of(func) }.bases(func)
    } else {
        FxHashMap::default()
    };
    for &local in bases.keys() {
        (func.locals[local].ty, func.locals[local].zero) = (Type::int(), Expr::literal(0));
    }
    let folder = Folder { bases: &bases };
    walk_stmts_mut(&mut func.body, &mut |stmt| {
        stmt.for_each_expr_mut(&mut |expr| folder.fold(expr));
        let index = |value: &mut Expr| {
            *value = cursor_parts(value).map_or(Expr::literal(0), |(_, index)| folder.as_int(index.clone()))
        };
        match &mut stmt.kind {
            StmtKind::Declare { local, value: Some(value), .. } if bases.contains_key(local) => index(value),
            StmtKind::Assign(targets, values)
                if let Some((_, target @ Expr::Local(_))) = cursor_parts(&targets[0]) =>
            {
                index(&mut values[0]);
                stmt.kind = StmtKind::assign(target.clone(), values.remove(0));
            }
            _ => {}
        }
    });
}

#[derive(Default)]
struct Survey {
    /// Each value given to a cursor.
    sources: Vec<(LocalId, Expr)>,
    /// Cursors that are used in a way that shows whether they are null.
    exposed: FxHashSet<LocalId>,
    writes: IndexVec<LocalId, u32>,
    /// The loops around each local's declaration, and around its last assignment.
    declared_in: FxHashMap<LocalId, Vec<LabelId>>,
    written_in: FxHashMap<LocalId, Option<LabelId>>,
    written_fields: FxHashSet<Name>,
    /// Something may change any field: a call, or a store of a whole struct.
    changes_fields: bool,
    has_closure: bool,
    /// A jump goes backwards.
    repeats: bool,
    labels: FxHashSet<LabelId>,
    loops: Vec<LabelId>,
}

impl Survey {
    fn of(func: &Func) -> Survey {
        let mut survey = Survey { writes: index_vec![0; func.locals.len()], ..Survey::default() };
        survey.list(func, &func.body);
        survey
    }

    fn list(&mut self, func: &Func, stmts: &[Stmt]) {
        for stmt in stmts {
            match &stmt.kind {
                StmtKind::Declare { local, value, .. } => {
                    self.declared_in.insert(*local, self.loops.clone());
                    value.iter().for_each(|value| self.store(func, &Expr::Local(*local), value));
                }
                StmtKind::Assign(targets, values) => {
                    targets.iter().zip(values).for_each(|(target, value)| self.store(func, target, value))
                }
                StmtKind::Label(label) => _ = self.labels.insert(*label),
                StmtKind::Goto(label) => self.repeats |= self.labels.contains(label),
                _ => {}
            }
            let is_cursor_store = matches!(&stmt.kind, StmtKind::Declare { local, .. } if is_cursor(&func.locals[*local].ty))
                || matches!(&stmt.kind, StmtKind::Assign(targets, _) if matches!(targets[0], Expr::Local(local) if is_cursor(&func.locals[local].ty)));
            stmt.for_each_expr(&mut |expr| self.expr(expr, is_cursor_store));
            let label = if let StmtKind::For(repeat) = &stmt.kind { Some(repeat.label) } else { None };
            self.loops.extend(label);
            stmt.for_each_list(|list| crate::stack::deeper(|| self.list(func, list)));
            self.loops.pop_if(|_| label.is_some());
        }
    }

    fn store(&mut self, func: &Func, target: &Expr, value: &Expr) {
        match target {
            Expr::Local(local) => {
                self.writes[*local] += 1;
                self.written_in.insert(*local, self.loops.last().copied());
                if is_cursor(&func.locals[*local].ty) {
                    self.sources.push((*local, origin(value).clone()));
                }
            }
            Expr::Select(_, field) => _ = self.written_fields.insert(*field),
            _ => {}
        }
    }

    /// `harmless` says that a cursor here is only moved, followed or compared.
    fn expr(&mut self, expr: &Expr, harmless: bool) {
        match expr {
            Expr::Local(local) if !harmless => _ = self.exposed.insert(*local),
            Expr::Closure(_) => self.has_closure = true,
            Expr::Select(cursor, field) => self.expr(cursor, *field == name!("Index")),
            Expr::Call(function, args) => match &**function {
                Expr::Select(cursor, method) => {
                    let follows = matches!(method.bytes(), b"Ptr" | b"At" | b"Sub" | b"Before");
                    self.expr(cursor, follows || harmless && *method == name!("Add"));
                    args.iter().for_each(|arg| self.expr(arg, follows));
                }
                _ => expr.for_each_operand(|operand| self.expr(operand, false)),
            },
            _ => expr.for_each_operand(|operand| crate::stack::deeper(|| self.expr(operand, false))),
        }
    }

    /// Whether `base` is the same slice for as long as `member` lives.
    fn is_steady(&self, func: &Func, base: &Expr, member: LocalId) -> bool {
        match base {
            Expr::Slice(array, None, None) => self.is_fixed_array(func, array, member),
            Expr::Local(local) if func.locals[*local].addressed => false,
            Expr::Local(local) if func.params.contains(local) => self.writes[*local] == 0,
            Expr::Local(local) => {
                let encloses =
                    |repeat| self.declared_in.get(&member).is_some_and(|loops| loops.contains(repeat));
                self.writes[*local] == 1
                    && !self.repeats
                    && self.written_in[local].as_ref().is_none_or(encloses)
            }
            Expr::Select(owner, field) => {
                !self.changes_fields
                    && !self.written_fields.contains(field)
                    && self.is_steady(func, owner, member)
            }
            _ => false,
        }
    }

    fn is_fixed_array(&self, func: &Func, array: &Expr, member: LocalId) -> bool {
        match array {
            Expr::Local(local) if matches!(func.locals[*local].ty, Type::Array(..)) => {
                self.declared_in.get(local) == self.declared_in.get(&member)
                    || self.declared_in.get(local).is_some_and(Vec::is_empty)
            }
            Expr::Name(_) => true,
            Expr::Select(owner, _) => {
                matches!(**owner, Expr::Local(_)) && self.is_steady(func, owner, member)
            }
            _ => false,
        }
    }

    /// The cursors that can be indexes, each with its slice.
    fn bases(&self, func: &Func) -> FxHashMap<LocalId, Expr> {
        let mut groups = UnionFind::<usize>::new(func.locals.len());
        // A method's receiver may also be a pointer to a cursor.
        let as_cursor = |source: &Expr| match *source {
            Expr::Local(local) if is_cursor(&func.locals[local].ty) => Some(local),
            _ => None,
        };
        for (cursor, source) in &self.sources {
            if let Some(other) = as_cursor(source) {
                groups.union(cursor.index(), other.index());
            }
        }
        let group = |local: LocalId| groups.find(local.index());
        let exposed: FxHashSet<usize> = self.exposed.iter().map(|&local| group(local)).collect();
        let (mut bases, mut refused) = (FxHashMap::default(), FxHashSet::default());
        for (cursor, source) in &self.sources {
            let fits = match (source, cursor_parts(source)) {
                (_, Some((base, _))) => *bases.entry(group(*cursor)).or_insert(base) == base,
                (Expr::Composite(..), _) => !exposed.contains(&group(*cursor)),
                (source, _) => as_cursor(source).is_some(),
            };
            if !fits {
                refused.insert(group(*cursor));
            }
        }
        let members = || func.locals.indices().filter_map(|local| Some((local, *bases.get(&group(local))?)));
        for (local, base) in members() {
            if self.has_closure
                || func.locals[local].addressed
                || func.params.contains(&local)
                || !self.is_steady(func, base, local)
            {
                refused.insert(group(local));
            }
        }
        members()
            .filter(|&(local, _)| !refused.contains(&group(local)))
            .map(|(local, base)| (local, base.clone()))
            .collect()
    }
}

struct Folder<'a> {
    bases: &'a FxHashMap<LocalId, Expr>,
}

impl Folder<'_> {
    fn is_int(&self, index: &Expr) -> bool {
        match index {
            Expr::Literal(text) => !text.starts_with('\''),
            Expr::Local(local) => self.bases.contains_key(local),
            Expr::Convert(ty, _) => *ty == Type::int(),
            Expr::Unary(UnaryOp::Negate, operand) => self.is_int(operand),
            Expr::Binary(BinaryOp::Add | BinaryOp::Sub, left, right) => {
                self.is_int(left) && (self.is_int(right) || !matches!(**left, Expr::Literal(_)))
            }
            _ => false,
        }
    }

    fn as_int(&self, index: Expr) -> Expr {
        match index {
            _ if self.is_int(&index) => index,
            Expr::Convert(Type::Named(name), inner) if matches!(name.bytes(), b"int64" | b"uint64") => {
                self.as_int(*inner)
            }
            _ => index.convert(Type::int()),
        }
    }

    /// `amount` is an `int`, or an untyped constant.
    fn sum(&self, index: &Expr, amount: &Expr) -> Expr {
        match amount {
            _ if index.is_literal("0") && !matches!(amount, Expr::Unary(..)) => amount.clone(),
            Expr::Unary(UnaryOp::Negate, back) => {
                self.as_int(index.clone()).binary(BinaryOp::Sub, (**back).clone())
            }
            _ => self.as_int(index.clone()).binary(BinaryOp::Add, amount.clone()),
        }
    }

    fn fold(&self, expr: &mut Expr) {
        expr.for_each_operand_mut(|operand| crate::stack::deeper(|| self.fold(operand)));
        if let Some(folded) = self.folded(expr) {
            *expr = folded;
        }
    }

    fn folded(&self, expr: &Expr) -> Option<Expr> {
        Some(match expr {
            Expr::Local(local) => libc!("CursorAt").call([self.bases.get(local)?.clone(), expr.clone()]),
            Expr::Unary(UnaryOp::Deref, pointer) if matches!(**pointer, Expr::Unary(UnaryOp::Address, _)) => {
                (**pointer).clone().dereference()
            }
            Expr::Unary(UnaryOp::Not, test) => match &**test {
                Expr::Binary(BinaryOp::Lt, left, right) if self.is_int(left) => {
                    Expr::Binary(BinaryOp::Ge, left.clone(), right.clone())
                }
                Expr::Binary(BinaryOp::Eq, ..) => (**test).clone().negated(),
                _ => return None,
            },
            Expr::Convert(ty @ Type::Named(_), inner) => match &**inner {
                Expr::Convert(Type::Named(wide), index) if *wide == name!("int64") && self.is_int(index) => {
                    if *ty == Type::int() {
                        (**index).clone()
                    } else {
                        (**index).clone().convert(ty.clone())
                    }
                }
                _ => return None,
            },
            Expr::Select(owner, field) => match (cursor_parts(owner), field.bytes(), &**owner) {
                (Some((base, _)), b"Base", _) => base.clone(),
                (Some((_, index)), b"Index", _) => self.as_int(index.clone()),
                (None, _, Expr::Unary(UnaryOp::Address, element)) if matches!(**element, Expr::Index(..)) => {
                    Expr::Select(element.clone(), *field)
                }
                _ => return None,
            },
            Expr::Call(function, args) => {
                let Expr::Select(cursor, method) = &**function else {
                    return None;
                };
                self.method(cursor_parts(cursor)?, *method, args)?
            }
            _ => return None,
        })
    }

    fn method(&self, (base, index): (&Expr, &Expr), method: Name, args: &[Expr]) -> Option<Expr> {
        // Go rejects a constant index that is out of range.
        let is_variable = |index: &Expr| index.any(&mut |part| matches!(part, Expr::Local(_)));
        let element = |index: Expr| {
            let elements = if let Expr::Slice(array, None, None) = base { array } else { base };
            is_variable(&index).then(|| elements.clone().index(index).address())
        };
        let other = || {
            cursor_parts(&args[0])
                .filter(|(other, _)| *other == base && !base.has_call())
                .map(|(_, index)| self.as_int(index.clone()))
        };
        let own = || self.as_int(index.clone());
        Some(match method.bytes() {
            b"Ptr" => element(index.clone())?,
            b"At" => element(self.sum(index, &args[0]))?,
            b"Add" => libc!("CursorAt").call([base.clone(), self.sum(index, &args[0])]),
            b"Slice" if is_variable(index) => base.clone().slice(Some(index.clone()), None),
            b"Elem" => libc!("Elem").call([base.clone(), index.clone()]),
            b"Before" => own().binary(BinaryOp::Lt, other()?),
            b"Equal" => own().binary(BinaryOp::Eq, other()?),
            b"Sub" if is_variable(index) => {
                let other = other()?;
                let distance = if other.is_literal("0") { own() } else { own().binary(BinaryOp::Sub, other) };
                distance.convert(Type::Named(name!("int64")))
            }
            _ => return None,
        })
    }
}
