//! `type: string` for a parameter or result that the analysis alone would not make a string.
//!
//! Callers then pass a copy of their bytes, and a body that needs bytes copies them back. That
//! behaves the same if the text is only read during the call. A result is copied where it is
//! returned, if only Go calls the function.

use rustc_hash::FxHashSet;

use super::Wanted;
use crate::ast::c::{
    Body, Definition, Expr, ExprId, ExprKind, Linkage, LocalId, Mapping, Node, Stmt, StmtKind, Symbol,
    SymbolFlags, SymbolId,
};
use crate::ctypes::{Qualifiers, Signature, TypeId, TypeKind};
use crate::link::Program;
use crate::name::Name;
use crate::pointers::{self, Repr};
use crate::project::{PointerMode, Project, TypeHint};
use crate::refine::{Holder, called};
use crate::source::{Diagnostic, Loc};

pub fn convert(program: &mut Program, project: &Project, wanted: &mut [Wanted], found: &mut Vec<Diagnostic>) {
    let unmet = |program: &Program, among: Vec<usize>, wanted: &[Wanted]| -> Vec<usize> {
        let pointers = (!among.is_empty()).then(|| pointers::analyse(program, project.pointers));
        let is_met =
            |holder| pointers.iter().all(|pointers| pointers.repr(pointers.holder(holder)) == Repr::Text);
        among.into_iter().filter(|&index| !is_met(wanted[index].holder)).collect()
    };
    let is_boundary = |holder| match holder {
        Holder::Symbol(id) => program.is_function(id),
        Holder::Local(id, local) => program.body(id).is_some_and(|body| body.params.contains(&local)),
        Holder::Member(..) => false,
    };
    let is_asked = |w: &Wanted| {
        w.hint == TypeHint::String && is_boundary(w.holder) && project.pointers != PointerMode::Raw
    };
    let mut pending = unmet(program, (0..wanted.len()).filter(|&i| is_asked(&wanted[i])).collect(), wanted);
    pending.retain(|&index| {
        let obstacle = obstacle(program, wanted[index].holder);
        found.extend(obstacle.map(|(why, loc)| wanted[index].refusal(why, &[(loc, "because of this")])));
        obstacle.is_none()
    });
    if pending.is_empty() {
        return;
    }
    let [to_string, from_string] = ["to_string", "from_string"].map(|name| declare(program, name));
    pending.iter().for_each(|&index| copy_on_entry(program, wanted[index].holder, to_string));
    for index in unmet(program, pending, wanted) {
        if let Holder::Local(id, param) = wanted[index].holder {
            wanted[index].holder = Holder::Local(id, copy_back(program, id, param, from_string));
        }
    }
}

fn declare(program: &mut Program, name: &str) -> SymbolId {
    let (name, text) = (Name::new(&format!("__cxgo_go_{name}")), TypeId::CHAR_POINTER);
    let signature = Signature { result: text, params: [text].into(), variadic: false, prototyped: true };
    let ty = program.types.plain(TypeKind::Function(signature));
    program.update_bare_types();
    program.uses.push(Vec::new());
    program.symbols.push(Symbol {
        name,
        link_name: name,
        ty,
        loc: Loc::NONE,
        linkage: Linkage::External,
        definition: Definition::None,
        flags: SymbolFlags::BUNDLED,
        align: None,
        constructor: None,
        destructor: None,
        mapping: Some(Box::new(Mapping {
            go_name: Some(name),
            role: Some(crate::ast::c::Role::Pure),
            ..Mapping::default()
        })),
    })
}

/// Passes the value of `expr` through `function`.
fn wrap(program: &mut Program, id: SymbolId, expr: ExprId, function: SymbolId) {
    let ty = program.symbols[function].ty;
    program.uses[id].push(function);
    let Some(body) = program.body_mut(id) else { return };
    let inner = body.exprs.push(body.exprs[expr].clone());
    let callee = body.exprs.push(Expr { kind: ExprKind::Symbol(function), ty, loc: body.exprs[expr].loc });
    body.exprs[expr].kind = ExprKind::Call(callee, [inner].into());
}

/// Each call of `function` or use of its address, with the body that it is in.
fn mentions(program: &Program, function: SymbolId) -> Vec<(SymbolId, &Body, ExprId)> {
    let users = program.symbols.indices().filter(|&id| program.uses[id].contains(&function));
    let mut all = Vec::new();
    for (id, body) in users.filter_map(|id| Some((id, program.body(id)?))) {
        body.walk(&mut |node| {
            if let Node::Expr(expr) = node
                && let ExprKind::Call(callee, _) | ExprKind::AddressOf(callee) = *body.kind(expr)
                && called(program, body, callee) == Some(function)
            {
                all.push((id, body, expr));
            }
        });
    }
    all
}

/// The values that the C gives to a parameter or result.
fn sources(program: &Program, holder: Holder) -> Vec<(SymbolId, ExprId)> {
    let (Holder::Local(id, _) | Holder::Symbol(id)) = holder else { return Vec::new() };
    let (Some(own), mut all) = (program.body(id), Vec::new()) else { return Vec::new() };
    match own.params.iter().position(|&param| holder == Holder::Local(id, param)) {
        Some(position) => all.extend(mentions(program, id).into_iter().filter_map(|(user, body, call)| {
            let ExprKind::Call(_, args) = body.kind(call) else { return None };
            Some((user, *args.get(position)?))
        })),
        None => own.walk(&mut |node| {
            if let Node::Stmt(Stmt { kind: StmtKind::Return(Some(value)), .. }) = node {
                all.push((id, *value));
            }
        }),
    }
    all
}

fn copy_on_entry(program: &mut Program, holder: Holder, to_string: SymbolId) {
    sources(program, holder).into_iter().for_each(|(id, value)| wrap(program, id, value, to_string));
}

/// Makes the parameter a local that starts as a copy of a new parameter, which is returned.
fn copy_back(program: &mut Program, id: SymbolId, local: LocalId, from_string: SymbolId) -> LocalId {
    let Some(body) = program.body_mut(id) else { return local };
    let declared = body.locals[local].clone();
    let param = body.locals.push(declared.clone());
    body.locals[local].name = Name::new(&format!("{}Bytes", declared.name));
    body.params.iter_mut().filter(|old| **old == local).for_each(|old| *old = param);
    let value = body.exprs.push(Expr { kind: ExprKind::Local(param), ty: declared.ty, loc: declared.loc });
    body.stmts
        .insert(0, Stmt { kind: StmtKind::Declare(local, Some(value)), loc: declared.loc, notes: None });
    wrap(program, id, value, from_string);
    param
}

type Obstacle = (&'static str, Loc);

fn obstacle(program: &Program, holder: Holder) -> Option<Obstacle> {
    let (Holder::Local(id, _) | Holder::Symbol(id)) = holder else { return None };
    let mentions = mentions(program, id);
    for &(_, body, expr) in &mentions {
        match (body.kind(expr), holder) {
            (ExprKind::AddressOf(_), _) => {
                return Some(("its function's address is taken", body.exprs[expr].loc));
            }
            (_, Holder::Symbol(_)) => {
                return Some(("the C would get a copy of the bytes", body.exprs[expr].loc));
            }
            _ => {}
        }
    }
    let Holder::Local(_, param) = holder else { return None };
    let is_array = |&(user, arg): &(SymbolId, ExprId)| {
        program.body(user).is_some_and(|body| {
            matches!(body.kind(pointers::uncast(&program.types, body, arg)), ExprKind::Decay(_))
        })
    };
    let may_be_null = !sources(program, holder).iter().all(is_array);
    let mut reading =
        Reading { program, is_called: !mentions.is_empty(), may_be_null, seen: FxHashSet::default() };
    reading.follow(id, param)
}

/// Follows a parameter through its function and those that it is passed to.
struct Reading<'a> {
    program: &'a Program,
    /// The C has the original, so a pointer into the copy must not outlast the call or meet it.
    is_called: bool,
    may_be_null: bool,
    seen: FxHashSet<(SymbolId, LocalId)>,
}

impl Reading<'_> {
    fn follow(&mut self, id: SymbolId, param: LocalId) -> Option<Obstacle> {
        let (program, body) =
            (self.program, self.program.body(id).filter(|_| self.seen.insert((id, param)))?);
        let mut locals = FxHashSet::from_iter([param]);
        // The expressions whose value points into the text. Each round may find more locals.
        let mut inside: FxHashSet<ExprId> = FxHashSet::default();
        let (mut exprs, mut returned, mut tested) = (Vec::new(), Vec::new(), Vec::new());
        let mut copies: Vec<(LocalId, ExprId)> = Vec::new();
        body.walk(&mut |node| match node {
            Node::Expr(expr) => exprs.push(expr),
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Declare(local, Some(value)) => copies.push((local, value)),
                StmtKind::Return(value) => returned.extend(value),
                StmtKind::Expr(_) | StmtKind::For { condition: None, .. } => {}
                StmtKind::For { condition, .. } => tested.extend(condition),
                _ => stmt.kind.for_each_expr(|expr| tested.push(expr)),
            },
        });
        copies.extend(exprs.iter().filter_map(|&expr| match *body.kind(expr) {
            ExprKind::Assign(target, value) if let ExprKind::Local(local) = *body.kind(target) => {
                Some((local, value))
            }
            _ => None,
        }));
        loop {
            for &expr in &exprs {
                if self.points_inside(body, expr, &locals, &inside) {
                    inside.insert(expr);
                }
            }
            let before = locals.len();
            locals.extend(copies.iter().filter(|(_, value)| inside.contains(value)).map(|&(local, _)| local));
            if locals.len() == before {
                break;
            }
        }
        let is_in = |expr: &ExprId| inside.contains(expr);
        let is_param = |&expr: &ExprId| matches!(*body.kind(pointers::uncast(&program.types, body, expr)), ExprKind::Local(l) if l == param);
        let (is_called, may_be_null) = (self.is_called, self.may_be_null);
        let at = |why, expr: ExprId| Some((why, body.exprs[expr].loc));
        const KEPT: &str = "a pointer into it outlasts the call";
        const NULL: &str = "it may be null, which a string cannot tell from \"\"";
        const WRITTEN: &str = "its bytes may be changed";
        if let Some(&value) = returned.iter().find(|value| is_called && is_in(value)) {
            return at(KEPT, value);
        }
        if let Some(&condition) = tested.iter().find(|condition| may_be_null && is_param(condition)) {
            return at(NULL, condition);
        }
        exprs.iter().find_map(|&expr| {
            let mut operands = Vec::new();
            body.kind(expr).for_each_operand(|operand| operands.push(operand));
            let has_null = operands.iter().any(|&operand| matches!(body.kind(operand), ExprKind::Null));
            match *body.kind(expr) {
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. }
                    if let ExprKind::Deref(base) | ExprKind::Index(base, _) = *body.kind(target)
                        && is_in(&base) =>
                {
                    at(WRITTEN, expr)
                }
                _ if !operands.iter().any(is_in) => None,
                ExprKind::Assign(target, _)
                    if is_called && !matches!(body.kind(target), ExprKind::Local(_)) =>
                {
                    at(KEPT, expr)
                }
                ExprKind::Aggregate(_) | ExprKind::Intrinsic(..) if is_called => at(KEPT, expr),
                ExprKind::AddressOf(_) if is_called => at("its address is taken", expr),
                ExprKind::Unary(..) | ExprKind::Logical(..)
                    if may_be_null && operands.iter().any(is_param) =>
                {
                    at(NULL, expr)
                }
                ExprKind::Conditional(condition, ..) if may_be_null && is_param(&condition) => at(NULL, expr),
                ExprKind::Binary(..) if has_null => {
                    at(NULL, expr).filter(|_| may_be_null && operands.iter().any(is_param))
                }
                ExprKind::Binary(..) | ExprKind::Difference(..)
                    if is_called && !operands.iter().all(is_in) =>
                {
                    at("it is compared with a pointer from elsewhere", expr)
                }
                ExprKind::Call(callee, ref args) => {
                    args.iter().enumerate().filter(|(_, arg)| is_in(arg)).find_map(|(position, _)| {
                        let Some(callee) = called(program, body, callee) else {
                            return at("it is passed through a function pointer", expr).filter(|_| is_called);
                        };
                        match (program.body(callee), program.mapping(callee)) {
                            (Some(own), _) => self.follow(callee, *own.params.get(position)?),
                            (_, Some(mapping)) if is_called && !lends(mapping, position) => at(KEPT, expr),
                            _ => at(WRITTEN, expr).filter(|_| may_write(program, callee, position)),
                        }
                    })
                }
                _ => None,
            }
        })
    }

    fn points_inside(
        &self,
        body: &Body,
        expr: ExprId,
        locals: &FxHashSet<LocalId>,
        inside: &FxHashSet<ExprId>,
    ) -> bool {
        let mut has_inner = false;
        body.kind(expr).for_each_operand(|operand| has_inner |= inside.contains(&operand));
        self.program.types.is_pointer(body.exprs[expr].ty)
            && match *body.kind(expr) {
                ExprKind::Local(local) => locals.contains(&local),
                ExprKind::AddressOf(place) => {
                    matches!(*body.kind(place), ExprKind::Deref(base) | ExprKind::Index(base, _) if inside.contains(&base))
                }
                ExprKind::Call(callee, _) => {
                    let mapping = called(self.program, body, callee).and_then(|id| self.program.mapping(id));
                    has_inner && mapping.is_none_or(|mapping| mapping.result.into.is_some())
                }
                _ => has_inner,
            }
    }
}

fn lends(mapping: &Mapping, position: usize) -> bool {
    mapping.borrows && mapping.params.get(position).is_none_or(|passing| !passing.kept && !passing.word)
}

fn may_write(program: &Program, function: SymbolId, position: usize) -> bool {
    let types = &program.types;
    let param =
        types.signature(program.symbols[function].ty).and_then(|signature| signature.params.get(position));
    param
        .and_then(|&param| types.pointee(param))
        .is_some_and(|target| !types[target].qualifiers.contains(Qualifiers::CONST))
}
