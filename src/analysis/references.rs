//! Finds the parameters that only stand for a variable of the caller's, which nothing else can reach.
//!
//! Such a parameter is only followed, or passed on as another one. Each argument for it is such a parameter, or the
//! address of a local that is taken for nothing else. So the function's accesses are the only ones while it runs.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{addressed_locals, addressed_symbols};
use crate::ctypes::Qualifiers;
use crate::ir::constant::evaluate;
use crate::ir::{Body, ExprId, ExprKind, LocalId, Node, Program, Role, SymbolId};

/// A function, and the position of one of its parameters.
pub type Param = (SymbolId, usize);

/// A local, or the variable that it points to if it is a parameter that stands for one.
type Variable = (SymbolId, LocalId);

#[derive(Default)]
struct Findings {
    refused: Vec<Param>,
    /// The locals whose addresses go elsewhere.
    escaping: Vec<Variable>,
    /// Each local whose address is an argument, and each parameter that is one.
    addresses: Vec<(Variable, Param)>,
    passed_on: Vec<(Param, Param)>,
}

pub struct References {
    pub params: FxHashSet<Param>,
    /// The parameters that must be references both or neither.
    partners: FxHashMap<Param, Vec<Param>>,
}

impl References {
    pub fn find(program: &Program) -> References {
        let bodies = || program.symbols.indices().filter_map(|id| Some((id, program.body(id)?)));
        let addressed = FxHashSet::from_iter(
            bodies().flat_map(|(_, body)| addressed_symbols(&program.types, body)).map(|(_, id)| id),
        );
        let used = FxHashSet::from_iter(program.uses.iter().flatten().copied());
        let is_free = |&(id, _): &(SymbolId, &Body)| {
            used.contains(&id) && !addressed.contains(&id) && has_free_signature(program, id)
        };
        let mut params = FxHashSet::default();
        for (id, body) in bodies().filter(is_free) {
            let is_candidate = |&position: &usize| points_to_scalar(program, body, body.params[position]);
            params.extend((0..body.params.len()).filter(is_candidate).map(|position| (id, position)));
        }
        let functions = FxHashSet::from_iter(params.iter().map(|&(id, _)| id));
        let is_involved = |id: &SymbolId| {
            functions.contains(id) || program.uses[*id].iter().any(|used| functions.contains(used))
        };
        let involved = Vec::from_iter(bodies().filter(|(id, _)| is_involved(id)));
        let all: Vec<Findings> =
            involved.into_par_iter().map(|(id, body)| survey(program, &params, id, body)).collect();

        let (mut references, mut refused) =
            (References { params, partners: FxHashMap::default() }, Vec::new());
        for findings in all {
            refused.extend(findings.refused);
            let escaping = FxHashSet::from_iter(findings.escaping);
            let mut first = FxHashMap::default();
            for (variable, param) in findings.addresses {
                refused.extend(escaping.contains(&variable).then_some(param));
                references.join(*first.entry(variable).or_insert(param), param);
            }
            findings.passed_on.into_iter().for_each(|(own, param)| references.join(own, param));
        }
        references.withdraw(refused);
        references
    }

    fn join(&mut self, a: Param, b: Param) {
        self.partners.entry(a).or_default().push(b);
        self.partners.entry(b).or_default().push(a);
    }

    /// These stay pointers, and so do the parameters that may point to the same variables.
    pub fn withdraw(&mut self, mut params: Vec<Param>) {
        while let Some(param) = params.pop() {
            if self.params.remove(&param) {
                params.extend(self.partners.get(&param).into_iter().flatten());
            }
        }
    }
}

fn has_free_signature(program: &Program, id: SymbolId) -> bool {
    let (symbol, types) = (&program.symbols[id], &program.types);
    types
        .signature(symbol.ty)
        .is_some_and(|own| !own.variadic && (types.is_void(own.result) || types.is_scalar(own.result)))
        && !program.has_fixed_signature(id)
        && !program.adapters.contains(&id)
        && symbol.constructor.or(symbol.destructor).is_none()
}

fn points_to_scalar(program: &Program, body: &Body, param: LocalId) -> bool {
    let (types, ty) = (&program.types, body.locals[param].ty);
    let is_plain =
        |ty| (types.qualifiers(ty) - Qualifiers::CONST).is_empty() && !types.is_variably_modified(ty);
    is_plain(ty)
        && types
            .pointee(ty)
            .is_some_and(|target| is_plain(target) && (types.is_real(target) || types.is_pointer(target)))
}

/// The pointer of `*p` or `p[0]`.
pub fn followed_pointer(program: &Program, body: &Body, place: ExprId) -> Option<ExprId> {
    match *body.kind(place) {
        ExprKind::Deref(pointer) => Some(pointer),
        ExprKind::Index(pointer, index) => {
            evaluate(&program.types, body, index)?.is_zero().then_some(pointer)
        }
        _ => None,
    }
}

/// The `x` of the argument `&x`, or else the argument, without conversions that only add qualifiers.
pub fn referent(program: &Program, body: &Body, mut arg: ExprId) -> (ExprId, bool) {
    let target = |expr: ExprId| program.types.pointee(body.exprs[expr].ty);
    let is_alike = |a, b| match (program.types.is_pointer(a), program.types.is_pointer(b)) {
        (true, true) => program.bare(a) == program.bare(b),
        _ => program.types.kind(a) == program.types.kind(b),
    };
    while let ExprKind::Convert(operand) = *body.kind(arg)
        && target(arg).zip(target(operand)).is_some_and(|(a, b)| is_alike(a, b))
    {
        arg = operand;
    }
    if let ExprKind::AddressOf(place) = *body.kind(arg) { (place, true) } else { (arg, false) }
}

fn survey(program: &Program, params: &FxHashSet<Param>, id: SymbolId, body: &Body) -> Findings {
    let (types, mut findings) = (&program.types, Findings::default());
    let exprs = body.expressions();
    let mut parents: IndexVec<ExprId, Option<ExprId>> = index_vec![None; body.exprs.len()];
    exprs.iter().for_each(|&expr| body.kind(expr).for_each_operand(|operand| parents[operand] = Some(expr)));
    let own_param = |local| {
        Some((id, body.params.iter().position(|&own| own == local)?)).filter(|own| params.contains(own))
    };
    // After `longjmp`, a variable has the value that the function last stored.
    let calls_setjmp = exprs.iter().any(|&expr| program.role_of_call(body, expr) == Some(Role::SetJump));
    let is_addressed = std::cell::LazyCell::new(|| addressed_locals(types, body));

    let mut explained = FxHashSet::default();
    for &call in &exprs {
        let (ExprKind::Call(_, args), Some(callee)) = (body.kind(call), program.callee(body, call)) else {
            continue;
        };
        let declared = program.body(callee).map_or(&[][..], |own| &own.params);
        for position in (0..declared.len()).filter(|&position| params.contains(&(callee, position))) {
            let wanted =
                program.body(callee).and_then(|own| types.pointee(own.locals[declared[position]].ty));
            let (named, is_address) = referent(program, body, *args.get(position).unwrap_or(&call));
            let given =
                if is_address { Some(body.exprs[named].ty) } else { types.pointee(body.exprs[named].ty) };
            let is_exact = given.zip(wanted).is_some_and(|(given, wanted)| {
                program.bare(given) == program.bare(wanted)
                    && types.int_range(given) == types.int_range(wanted)
                    && (types.qualifiers(given) - Qualifiers::CONST).is_empty()
            });
            let signature = types.signature(program.symbols[callee].ty);
            let is_whole = args.len() == declared.len()
                && signature.is_some_and(|own| program.bare(own.result) == program.bare(body.exprs[call].ty));
            match *body.kind(named) {
                ExprKind::Local(local)
                    if is_exact
                        && is_whole
                        && !calls_setjmp
                        && is_ordered(body, &parents, call, named, local, &|other| !is_addressed[other]) =>
                {
                    explained.insert(named);
                    match own_param(local) {
                        _ if is_address => findings.addresses.push(((id, local), (callee, position))),
                        Some(own) => findings.passed_on.push((own, (callee, position))),
                        None => findings.refused.push((callee, position)),
                    }
                }
                _ => findings.refused.push((callee, position)),
            }
        }
    }
    for &expr in &exprs {
        let ExprKind::Local(local) = *body.kind(expr) else { continue };
        let is_address = |parent: Option<ExprId>| {
            parent.is_some_and(|parent| matches!(body.kind(parent), ExprKind::AddressOf(_)))
        };
        if is_address(parents[expr]) && !explained.contains(&expr) {
            findings.escaping.push((id, local));
        }
        let is_followed = parents[expr].is_some_and(|place| {
            followed_pointer(program, body, place) == Some(expr) && !is_address(parents[place])
        });
        let is_passed_on = explained.contains(&expr) && !is_address(parents[expr]);
        findings.refused.extend(own_param(local).filter(|_| calls_setjmp || !is_followed && !is_passed_on));
    }
    findings
}

/// Whether it makes no difference that the variable `local`, which the argument `named` names, is read before the
/// call and set after it, in statements of their own.
fn is_ordered(
    body: &Body,
    parents: &IndexVec<ExprId, Option<ExprId>>,
    call: ExprId,
    named: ExprId,
    local: LocalId,
    is_private: &dyn Fn(LocalId) -> bool,
) -> bool {
    use ExprKind::*;
    let count = |within| {
        let mut count = 0;
        body.walk_expr(within, &mut |node| {
            count += usize::from(matches!(node, Node::Expr(expr) if expr != named && matches!(*body.kind(expr), Local(own) if own == local)));
        });
        count
    };
    // Another argument may read it, but not change it or pass it too.
    let mut only_reads = true;
    body.kind(call).for_each_operand(|arg| {
        only_reads &= count(arg) == 0
            || !body.contains(arg, |kind| kind.has_effect() || matches!(kind, AddressOf(_)))
                && !is_local(body, arg, local, named);
    });
    let mut child = call;
    while let Some(parent) = parents[child].filter(|_| only_reads) {
        only_reads = match *body.kind(parent) {
            Logical(..) | Conditional(..) | Comma(..) | Statements(..) => true,
            Assign(target, _) if matches!(body.kind(target), Local(_)) => true,
            // gcc finds the target before a call, but after other statements.
            Assign(target, value) | Update { target, value, .. } if value == child => {
                count(target) == 0 && has_steady_address(body, target, is_private)
            }
            _ => count(parent) == count(child),
        };
        child = parent;
    }
    only_reads
}

/// Whether `arg` passes the pointer `local` as it is, where `named` does so already.
fn is_local(body: &Body, mut arg: ExprId, local: LocalId, named: ExprId) -> bool {
    while let ExprKind::Convert(operand) = *body.kind(arg) {
        arg = operand;
    }
    arg != named && matches!(*body.kind(arg), ExprKind::Local(own) if own == local)
}

/// Whether no call can change which object the lvalue is.
fn has_steady_address(body: &Body, place: ExprId, is_private: &dyn Fn(LocalId) -> bool) -> bool {
    let is_steady = |value| match *body.kind(value) {
        ExprKind::Local(local) => is_private(local),
        ref other => matches!(other, ExprKind::Int(..)),
    };
    match *body.kind(place) {
        ExprKind::Local(_) | ExprKind::Symbol(_) => true,
        ExprKind::Member(outer, _) => has_steady_address(body, outer, is_private),
        ExprKind::Deref(pointer) => is_steady(pointer),
        ExprKind::Index(base, index) => is_steady(base) && is_steady(index),
        _ => false,
    }
}
