//! Splits one expansion of a function-like macro into a function's body and its arguments.
//!
//! A node's place says whether it came from the macro or from an argument. That is only a hint:
//! the call is right because the body and the arguments have no side effects, because the copies of
//! each argument are alike, and because an argument that can trap was always evaluated.

use crate::ctypes::TypeId;
use crate::ir::constant::evaluate;
use crate::ir::{Program, *};
use crate::preprocess::MacroCall;

/// Go inlines up to a cost of 80, and a node of C costs one or two.
const MAX_BODY_NODES: usize = 40;
const MAX_ARGUMENT_NODES: usize = 100;

pub struct Template {
    /// Its `value` is the result.
    pub body: Body,
    /// Equal for the templates of one macro that one function can stand for.
    pub structure: Structure,
    /// For each parameter, one copy of its argument in the caller.
    pub arguments: Vec<ExprId>,
    /// The caller's nodes that a call leaves unused: the macro's own, and repeated arguments.
    pub own_nodes: Vec<ExprId>,
    pub repeats: Vec<ExprId>,
}

#[derive(Clone, Copy)]
struct Argument {
    expr: ExprId,
    may_trap: bool,
    always_evaluated: bool,
}

struct Splitter<'a> {
    program: &'a Program,
    caller: &'a Body,
    call: &'a MacroCall,
    body: Body,
    arguments: Vec<Option<Argument>>,
    own_nodes: Vec<ExprId>,
    repeats: Vec<ExprId>,
}

/// `None` where a call would be wrong, or would read no better than the expansion.
pub fn split(program: &Program, caller: &Body, root: ExprId, call: &MacroCall) -> Option<Template> {
    let types = &program.types;
    let computes = matches!(
        caller.kind(unconverted(caller, root)),
        ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Logical(..)
            | ExprKind::Conditional(..)
            | ExprKind::Difference(..)
    );
    if !computes || !types.is_real(caller.exprs[root].ty) || evaluate(types, caller, root).is_some() {
        return None;
    }
    let mut splitter = Splitter {
        program,
        caller,
        call,
        body: Body::default(),
        arguments: vec![None; call.parameters.len()],
        own_nodes: Vec::new(),
        repeats: Vec::new(),
    };
    let result = splitter.copy(root, true)?;
    let Splitter { mut body, arguments, mut own_nodes, repeats, .. } = splitter;
    own_nodes.pop().filter(|&last| last == root)?;
    let is_safe = |argument: &Argument| argument.always_evaluated || !argument.may_trap;
    let arguments: Vec<ExprId> =
        arguments.into_iter().map(|argument| Some(argument.filter(is_safe)?.expr)).collect::<Option<_>>()?;
    if own_nodes.is_empty() && repeats.is_empty()
        || is_extremum(program, &body, result)
        || is_truth_of_argument(&body, result)
    {
        return None;
    }
    for (&name, &argument) in call.parameters.iter().zip(&arguments) {
        let (ty, loc) = (caller.exprs[argument].ty, call.definition);
        body.params.push(body.locals.push(Local { name, ty, loc, align: None }));
    }
    body.value = Some(result);
    Some(Template {
        structure: Structure::of_expr(program, &body, result),
        body,
        arguments,
        own_nodes,
        repeats,
    })
}

impl Splitter<'_> {
    /// `always` says that no `&&`, `||` or `?:` of the macro can skip the node.
    fn copy(&mut self, id: ExprId, always: bool) -> Option<ExprId> {
        let (caller, program) = (self.caller, self.program);
        let Expr { ref kind, ty, loc } = caller.exprs[id];
        if program.types.is_volatile(ty) {
            return None;
        }
        // An implicit conversion has its operand's place, but is the macro's doing. A constant
        // takes it along, so that `f(0)` needs no function of its own.
        let is_implicit = matches!(*kind, ExprKind::Convert(operand) if caller.exprs[operand].loc == loc)
            && evaluate(&program.types, caller, id).is_none();
        let mut kind = match *kind {
            _ if loc != self.call.start && !is_implicit => return self.parameter(id, always),
            ExprKind::Symbol(symbol) if !matches!(program.symbols[symbol].linkage, Linkage::Local(_)) => {
                kind.clone()
            }
            ExprKind::Convert(operand) if self.changes_pointer(operand, ty) => return None,
            ExprKind::Int(_, IntStyle::LengthOf(_)) => return None,
            _ if is_plain(kind) => kind.clone(),
            _ => return None,
        };
        let guards = matches!(kind, ExprKind::Logical(..) | ExprKind::Conditional(..));
        let (mut always, mut copied) = (always, Some(()));
        kind.for_each_operand_mut(|operand| {
            copied = copied.and_then(|()| {
                crate::stack::deeper(|| self.copy(*operand, always)).map(|copy| *operand = copy)
            });
            always &= !guards;
        });
        copied?;
        self.own_nodes.push(id);
        self.push(kind, ty)
    }

    fn push(&mut self, kind: ExprKind, ty: TypeId) -> Option<ExprId> {
        let loc = self.call.definition;
        (self.body.exprs.len() < MAX_BODY_NODES).then(|| self.body.exprs.push(Expr { kind, ty, loc }))
    }

    /// A cast in a shared function would make the pointers of all its callers raw.
    fn changes_pointer(&self, operand: ExprId, to: TypeId) -> bool {
        let (program, from) = (self.program, self.caller.exprs[operand].ty);
        (program.types.is_pointer(from) || program.types.is_pointer(to))
            && program.bare(from) != program.bare(to)
    }

    fn parameter(&mut self, id: ExprId, always: bool) -> Option<ExprId> {
        let (program, caller) = (self.program, self.caller);
        let (types, Expr { ty, loc, .. }) = (&program.types, &caller.exprs[id]);
        let index = self.call.argument_at(*loc)?;
        let is_typed_pointer = types
            .pointee(*ty)
            .is_some_and(|target| types.is_complete(target) && !types.is_variably_modified(target));
        if !types.is_real(*ty) && !is_typed_pointer {
            return None;
        }
        let may_trap = self.may_trap(id, index, &mut { MAX_ARGUMENT_NODES })?;
        match &mut self.arguments[index] {
            Some(first)
                if Structure::of_expr(program, caller, first.expr)
                    == Structure::of_expr(program, caller, id) =>
            {
                first.always_evaluated |= always;
                self.repeats.push(id);
            }
            Some(_) => return None,
            unseen => *unseen = Some(Argument { expr: id, may_trap, always_evaluated: always }),
        }
        self.push(ExprKind::Local(LocalId::new(index)), *ty)
    }

    /// `None` unless the node has no side effects and comes wholly from the argument `index`.
    fn may_trap(&self, id: ExprId, index: usize, budget: &mut usize) -> Option<bool> {
        use ExprKind::*;
        let Expr { ref kind, ty, loc } = self.caller.exprs[id];
        *budget = budget.checked_sub(1)?;
        let is_allowed = is_plain(kind) || matches!(kind, Local(_) | Symbol(_) | AddressOf(_) | Decay(_));
        if !is_allowed || self.call.argument_at(loc) != Some(index) || self.program.types.is_volatile(ty) {
            return None;
        }
        let mut traps = Some(matches!(
            kind,
            Deref(_) | Index(..) | Offset(..) | Binary(BinaryOp::Div | BinaryOp::Rem, ..)
        ));
        kind.for_each_operand(|operand| {
            traps = traps.and_then(|traps| Some(traps | self.may_trap(operand, index, budget)?))
        });
        traps
    }
}

/// Whether the node only computes or reads, in any function alike.
fn is_plain(kind: &ExprKind) -> bool {
    use ExprKind::*;
    matches!(
        kind,
        Int(..)
            | Float(_)
            | Null
            | Enumerator(..)
            | Named(..)
            | Member(..)
            | Index(..)
            | Deref(_)
            | Convert(_)
            | Unary(..)
            | Binary(..)
            | Logical(..)
            | Offset(..)
            | Difference(..)
            | Conditional(..)
    )
}

fn unconverted(body: &Body, mut id: ExprId) -> ExprId {
    while let ExprKind::Convert(operand) = *body.kind(id) {
        id = operand;
    }
    id
}

/// `!!(x)`, which is what a branch hint leaves, and nothing at all in a condition.
fn is_truth_of_argument(body: &Body, result: ExprId) -> bool {
    let negated = |id| match *body.kind(unconverted(body, id)) {
        ExprKind::Unary(UnaryOp::Not, operand) => Some(unconverted(body, operand)),
        _ => None,
    };
    negated(result).and_then(negated).is_some_and(|inner| matches!(body.kind(inner), ExprKind::Local(_)))
}

/// Whether it picks one of two integers by comparing them, as Go's `min` and `max` do.
fn is_extremum(program: &Program, body: &Body, result: ExprId) -> bool {
    let ExprKind::Conditional(condition, then, otherwise) = *body.kind(result) else {
        return false;
    };
    let ExprKind::Binary(op, left, right) = *body.kind(condition) else {
        return false;
    };
    let same = |a, b| body.same_value(&program.types, unconverted(body, a), unconverted(body, b));
    op.is_comparison()
        && program.types.is_integer(body.exprs[result].ty)
        && (same(left, then) && same(right, otherwise) || same(left, otherwise) && same(right, then))
}
