//! Calls through a pointer whose type disagrees with the function about which arguments are variadic.
//!
//! x86-64 passes fixed and variadic arguments alike, whereas Go puts the variadic ones in a slice.
//! So such a call goes through a function that compares the pointer with each function that casts
//! can have brought there, and calls that one by name.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::adapt::{add_function, body_with_params};
use crate::ctypes::{Signature, TypeId, TypeKind};
use crate::ir::{BinaryOp, Body, Expr, ExprId, ExprKind, IntStyle, Node, Program, Stmt, StmtKind, SymbolId};
use crate::name;
use crate::source::Loc;

/// Where a function's address is kept: in pointers to a bare function type, or `VOID` for the rest.
type Holder = TypeId;

/// What one body does with function pointers.
#[derive(Default)]
struct PointerUses {
    addresses: Vec<(SymbolId, Holder)>,
    casts: Vec<(Holder, Holder)>,
    calls: Vec<(SymbolId, ExprId)>,
}

/// A function that a call may reach, and the positions of the arguments in the order that it takes them.
type Target = (SymbolId, Vec<usize>);

pub fn route_mismatched_calls(program: &mut Program) {
    let points_to_variadic = |ty| {
        let target = program.types.pointee(ty).and_then(|target| program.types.signature(target));
        target.is_some_and(|signature| signature.variadic)
    };
    if !(0..program.types.count()).map(TypeId::new).any(points_to_variadic) {
        return;
    }
    let all_uses: Vec<PointerUses> = (0..program.symbols.len())
        .into_par_iter()
        .map(|index| find_uses(program, SymbolId::new(index)))
        .collect();
    let held = held_functions(program, &all_uses);
    let mut routers: FxHashMap<Signature, Option<SymbolId>> = FxHashMap::default();
    for (user, call) in all_uses.into_iter().flat_map(|uses| uses.calls) {
        let Some(body) = program.body(user) else { continue };
        let Expr { kind: ExprKind::Call(pointer, args), ty: result, loc } = body.exprs[call].clone() else {
            continue;
        };
        let Some(functions) = holder(program, body.exprs[pointer].ty).and_then(|holder| held.get(&holder))
        else {
            continue;
        };
        let operands: Box<[ExprId]> = [pointer].into_iter().chain(args).collect();
        let params = Vec::from_iter(operands.iter().map(|&operand| body.exprs[operand].ty));
        let params = params.into_iter().map(|ty| program.types.unqualified(ty)).collect();
        let signature = Signature { result, params, variadic: false, prototyped: true };
        let router = routers
            .entry(signature)
            .or_insert_with_key(|signature| add_router(program, signature, functions, loc));
        let Some(router) = *router else { continue };
        let ty = program.symbols[router].ty;
        program.uses[user].push(router);
        if let Some(body) = program.body_mut(user) {
            let callee = body.exprs.push(Expr { kind: ExprKind::Symbol(router), ty, loc });
            body.exprs[call].kind = ExprKind::Call(callee, operands);
        }
    }
}

fn holder(program: &Program, ty: TypeId) -> Option<Holder> {
    match program.types.pointee(program.bare(ty)) {
        Some(target) if program.types.signature(target).is_some() => Some(target),
        Some(_) => Some(TypeId::VOID),
        None => {
            (program.types.size_of(ty) == Some(8) && program.types.is_integer(ty)).then_some(TypeId::VOID)
        }
    }
}

fn find_uses(program: &Program, user: SymbolId) -> PointerUses {
    let mut uses = PointerUses::default();
    let Some(body) = program.body(user) else { return uses };
    let function_at = |mut expr| {
        while let ExprKind::Convert(operand) = *body.kind(expr) {
            expr = operand;
        }
        let ExprKind::AddressOf(operand) = *body.kind(expr) else { return None };
        let ExprKind::Symbol(id) = *body.kind(operand) else { return None };
        program.is_function(id).then_some(id)
    };
    body.walk(&mut |node| {
        let Node::Expr(expr) = node else { return };
        let to = body.exprs[expr].ty;
        match *body.kind(expr) {
            ExprKind::Call(callee, _) if program.types.is_pointer(body.exprs[callee].ty) => {
                uses.calls.push((user, expr))
            }
            ExprKind::AddressOf(_) | ExprKind::Convert(_) if let Some(function) = function_at(expr) => {
                uses.addresses.extend(holder(program, to).map(|holder| (function, holder)))
            }
            ExprKind::Convert(operand) => {
                let from = body.exprs[operand].ty;
                uses.casts.extend(holder(program, from).zip(holder(program, to)).filter(|(a, b)| a != b));
                // As in `*(void **)&pointer = address`, or a `memcpy` of the pointer.
                let stored = |ty| program.types.pointee(ty).and_then(|target| holder(program, target));
                if let (Some(a), b) | (b, Some(a)) = (stored(from), stored(to))
                    && program.types.is_pointer(from)
                    && a != b.unwrap_or(TypeId::VOID)
                {
                    let b = b.unwrap_or(TypeId::VOID);
                    uses.casts.extend([(a, b), (b, a)]);
                }
            }
            _ => {}
        }
    });
    uses
}

/// For each function type, the functions of another convention that its pointers may hold.
fn held_functions(program: &Program, all_uses: &[PointerUses]) -> FxHashMap<Holder, Vec<SymbolId>> {
    let mut onward: FxHashMap<Holder, FxHashSet<Holder>> = FxHashMap::default();
    for &(from, to) in all_uses.iter().flat_map(|uses| &uses.casts) {
        onward.entry(from).or_default().insert(to);
    }
    for union in program.types.records.iter().filter(|record| record.is_union) {
        let members = FxHashSet::from_iter(union.fields.iter().filter_map(|field| holder(program, field.ty)));
        members.iter().for_each(|&member| onward.entry(member).or_default().extend(&members));
    }
    let mut pending = Vec::from_iter(all_uses.iter().flat_map(|uses| &uses.addresses).copied());
    let mut reached = FxHashSet::default();
    while let Some((function, holder)) = pending.pop() {
        if reached.insert((function, holder)) {
            pending.extend(onward.get(&holder).into_iter().flatten().map(|&next| (function, next)));
        }
    }
    let mut held: FxHashMap<Holder, Vec<SymbolId>> = FxHashMap::default();
    for (function, holder) in reached {
        let signatures =
            program.types.signature(program.symbols[function].ty).zip(program.types.signature(holder));
        let disagree = |(own, called): (&Signature, &Signature)| match (own.variadic, called.variadic) {
            (true, true) => own.params.len() != called.params.len(),
            (true, false) => true,
            // Go passes the fixed arguments alike, so a function that takes no more is served.
            (false, true) => own.params.len() > called.params.len(),
            (false, false) => false,
        };
        if signatures.is_some_and(disagree) {
            held.entry(holder).or_default().push(function);
        }
    }
    held.values_mut().for_each(|functions| functions.sort());
    held
}

/// Whether values of both types travel in the same kind of register.
fn pass_alike(program: &Program, a: TypeId, b: TypeId) -> bool {
    let types = &program.types;
    let is_word = |ty| types.is_pointer(ty) || types.is_integer(ty) && types.size_of(ty) <= Some(8);
    program.bare(a) == program.bare(b) || is_word(a) && is_word(b)
}

/// Gives each parameter the next argument of its kind. `None` if C could not have meant this call.
fn fit(program: &Program, function: SymbolId, call: &Signature) -> Option<Target> {
    let types = &program.types;
    let own = types.signature(program.symbols[function].ty)?;
    let declared = types.signature(types.pointee(call.params[0])?)?.params.len();
    let is_cut = |pointer, other| types.is_pointer(pointer) && types.size_of(other) < Some(8);
    let (mut left, mut order) = (Vec::from_iter(1..call.params.len()), Vec::new());
    for &param in &own.params {
        let position = left.remove(left.iter().position(|&at| pass_alike(program, call.params[at], param))?);
        // Only where no parameter converts it, an `int` may stand for a null pointer.
        if is_cut(call.params[position], param)
            || position <= declared && is_cut(param, call.params[position])
        {
            return None;
        }
        order.push(position);
    }
    if own.variadic {
        order.extend(left);
    }
    let gives_result = types.is_void(call.result)
        || pass_alike(program, own.result, call.result) && !is_cut(call.result, own.result);
    // The result of a function that has none cannot be meant to be used.
    (gives_result || types.is_void(own.result) && types.is_integer(call.result)).then_some((function, order))
}

/// Adds a function that takes the pointer and then the arguments, unless no function fits the call.
fn add_router(program: &mut Program, call: &Signature, functions: &[SymbolId], loc: Loc) -> Option<SymbolId> {
    program.update_bare_types();
    let targets = Vec::from_iter(functions.iter().filter_map(|&function| fit(program, function, call)));
    if targets.is_empty() {
        return None;
    }
    let ty = program.types.plain(TypeKind::Function(call.clone()));
    let mut router =
        Router { body: body_with_params(program, ty, loc), uses: Vec::new(), program, call, loc };
    let mut stmts = Vec::from_iter(targets.into_iter().map(|target| router.case(target)));
    let (pointer, args) = (router.param(0), (1..call.params.len()).map(|at| router.param(at)).collect());
    let as_typed = router.node(ExprKind::Call(pointer, args), call.result);
    stmts.extend(router.finish_with(as_typed));
    let Router { mut body, uses, .. } = router;
    body.stmts = stmts;
    Some(add_function(program, name!("call_pointer"), ty, loc, body, uses))
}

struct Router<'a> {
    program: &'a mut Program,
    call: &'a Signature,
    body: Body,
    uses: Vec<SymbolId>,
    loc: Loc,
}

impl Router<'_> {
    fn node(&mut self, kind: ExprKind, ty: TypeId) -> ExprId {
        self.body.exprs.push(Expr { kind, ty, loc: self.loc })
    }

    fn statement(&self, kind: StmtKind) -> Stmt {
        Stmt { kind, loc: self.loc, notes: None }
    }

    fn param(&mut self, position: usize) -> ExprId {
        self.node(ExprKind::Local(self.body.params[position]), self.call.params[position])
    }

    fn converted(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let is_scalar = self.program.types.is_pointer(to) || self.program.types.is_real(to);
        if is_scalar && self.body.exprs[value].ty != to {
            self.node(ExprKind::Convert(value), to)
        } else {
            value
        }
    }

    /// `if (pointer == function) return function(...);`
    fn case(&mut self, (function, order): Target) -> Stmt {
        let ty = self.program.symbols[function].ty;
        let (symbol, pointer_type) =
            (self.node(ExprKind::Symbol(function), ty), self.program.types.pointer_to(ty));
        let address = self.node(ExprKind::AddressOf(symbol), pointer_type);
        let (pointer, address) = (self.param(0), self.converted(address, self.call.params[0]));
        let matches = self.node(ExprKind::Binary(BinaryOp::Eq, pointer, address), TypeId::INT);

        // The analysis knows what a library function does with its arguments, but not what its adapter does.
        let callee =
            if self.program.adapters.contains(&function) { self.program.uses[function][0] } else { function };
        self.uses.extend([function, callee]);
        let own = self.program.types.signature(ty).cloned().expect("a function has a signature");
        let args = order.into_iter().enumerate().map(|(index, position)| {
            let given = self.call.params[position];
            let promoted = match self.program.types.size_of(given) {
                Some(..4) if self.program.types.is_integer(given) => TypeId::INT,
                Some(4) if self.program.types.is_float(given) => TypeId::DOUBLE,
                _ => given,
            };
            let arg = self.param(position);
            self.converted(arg, own.params.get(index).copied().unwrap_or(promoted))
        });
        let args = args.collect();
        let callee = self.node(ExprKind::Symbol(callee), ty);
        let call = self.node(ExprKind::Call(callee, args), own.result);
        let then = self.finish_with(call);
        self.statement(StmtKind::If(matches, then, Vec::new()))
    }

    fn finish_with(&mut self, call: ExprId) -> Vec<Stmt> {
        let result = self.call.result;
        let kinds = if self.program.types.is_void(result) {
            vec![StmtKind::Expr(call), StmtKind::Return(None)]
        } else if self.program.types.is_void(self.body.exprs[call].ty) {
            let zero = self.node(ExprKind::Int(0, IntStyle::Decimal), result);
            vec![StmtKind::Expr(call), StmtKind::Return(Some(zero))]
        } else {
            vec![StmtKind::Return(Some(self.converted(call, result)))]
        };
        kinds.into_iter().map(|kind| self.statement(kind)).collect()
    }
}
