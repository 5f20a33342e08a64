//! Splits one expansion of a function-like macro into a function's body and its arguments.
//!
//! A node's place says whether it came from the macro or from an argument. That is only a hint. The call is right
//! because the copies of each argument are alike, and no argument has a side effect, and:
//!
//! - if the body has none either, each argument that can trap was always evaluated;
//! - otherwise no argument reads anything that the body could change, and a struct is passed by its address.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::ctypes::TypeId;
use crate::ctypes::layout::MAX_REGISTER_BYTES;
use crate::ir::constant::evaluate;
use crate::ir::{Program, *};
use crate::name::Name;
use crate::preprocess::MacroCall;

const MAX_BODY_NODES: usize = 600;
const MAX_ARGUMENT_NODES: usize = 100;

#[derive(Clone, Copy)]
pub enum Expansion<'a> {
    Value(ExprId),
    /// An expression whose value is dropped.
    Dropped(ExprId),
    /// Those in a `do { } while (0)`.
    Statements(&'a [Stmt]),
}

pub struct Template {
    /// Its `value` is the result, if it has one. A parameter that is an address has the type of the struct so far.
    pub body: Body,
    /// Equal for the templates of one macro that one function can stand for.
    pub structure: Structure,
    pub has_effects: bool,
    /// For each parameter, one copy of its argument in the caller.
    pub arguments: Vec<ExprId>,
    /// The caller's nodes that a call leaves unused: the macro's own, and repeated arguments.
    pub own_nodes: Vec<ExprId>,
    pub repeats: Vec<ExprId>,
}

struct Argument {
    position: usize,
    expr: ExprId,
    structure: Structure,
    parameter: LocalId,
    may_trap: bool,
    always_evaluated: bool,
}

pub struct Caller<'a> {
    pub program: &'a Program,
    pub body: &'a Body,
    pub is_addressed: &'a IndexVec<LocalId, bool>,
}

struct Splitter<'a> {
    program: &'a Program,
    caller: &'a Body,
    is_addressed: &'a IndexVec<LocalId, bool>,
    call: &'a MacroCall,
    has_effects: bool,
    body: Body,
    arguments: Vec<Argument>,
    /// The variables that the macro declares.
    locals: FxHashMap<LocalId, LocalId>,
    /// The arguments of `memcpy` and its kin, whose casts change nothing.
    lent: Vec<ExprId>,
    own_nodes: Vec<ExprId>,
    repeats: Vec<ExprId>,
}

/// `None` where a call would be wrong, or would read no better than the expansion.
pub fn split(
    &Caller { program, body: caller, is_addressed }: &Caller,
    expansion: Expansion,
    call: &MacroCall,
) -> Option<Template> {
    let types = &program.types;
    let has_effects = match expansion {
        Expansion::Value(root) | Expansion::Dropped(root) => caller.contains(root, ExprKind::has_effect),
        Expansion::Statements(_) => true,
    };
    let mut splitter = Splitter {
        program,
        caller,
        is_addressed,
        call,
        has_effects,
        body: Body::default(),
        arguments: Vec::new(),
        locals: FxHashMap::default(),
        lent: Vec::new(),
        own_nodes: Vec::new(),
        repeats: Vec::new(),
    };
    match expansion {
        Expansion::Statements(stmts) => splitter.body.stmts = splitter.copy_list(stmts, false)?,
        Expansion::Dropped(root) if has_effects => {
            let kind = StmtKind::Expr(splitter.copy(root, true)?);
            splitter.body.stmts.push(Stmt { kind, loc: call.definition, notes: None });
        }
        Expansion::Value(root) | Expansion::Dropped(root) => {
            if !computes(caller, root)
                || !types.is_real(caller.exprs[root].ty)
                || evaluate(types, caller, root).is_some()
            {
                return None;
            }
            splitter.body.value = Some(splitter.copy(root, true)?);
        }
    }
    let Splitter { mut body, mut arguments, mut own_nodes, repeats, .. } = splitter;
    if let Expansion::Value(root) | Expansion::Dropped(root) = expansion {
        own_nodes.pop().filter(|&last| last == root)?;
    }
    let is_builtin = |result| is_extremum(program, &body, result) || is_truth_of_argument(&body, result);
    if own_nodes.is_empty() && repeats.is_empty()
        || arguments.iter().any(|argument| argument.may_trap && !argument.always_evaluated)
        || body.value.is_some_and(is_builtin)
    {
        return None;
    }
    arguments.sort_by_key(|argument| argument.position);
    body.params = arguments.iter().map(|argument| argument.parameter).collect();
    let arguments = arguments.into_iter().map(|argument| argument.expr).collect();
    Some(Template {
        structure: Structure::of_body(program, &body),
        has_effects,
        body,
        arguments,
        own_nodes,
        repeats,
    })
}

fn computes(body: &Body, root: ExprId) -> bool {
    use ExprKind::*;
    matches!(
        body.kind(unconverted(body, root)),
        Unary(..) | Binary(..) | Logical(..) | Conditional(..) | Difference(..)
    )
}

impl Splitter<'_> {
    /// `in_loop` says that a `break` or a `continue` stays inside the macro.
    fn copy_list(&mut self, stmts: &[Stmt], in_loop: bool) -> Option<Vec<Stmt>> {
        let copy = |stmt: &Stmt| {
            let optional = |this: &mut Self, expr: Option<ExprId>| {
                expr.map_or(Some(None), |expr| this.copy(expr, false).map(Some))
            };
            let kind = match stmt.kind {
                _ if stmt.loc != self.call.start => return None,
                StmtKind::Empty => StmtKind::Empty,
                StmtKind::Break | StmtKind::Continue if in_loop => stmt.kind.clone(),
                StmtKind::Expr(expr) => StmtKind::Expr(self.copy(expr, false)?),
                StmtKind::Declare(local, value)
                    if !self.program.types.is_variably_modified(self.caller.locals[local].ty) =>
                {
                    let own = self
                        .body
                        .locals
                        .push(Local { loc: self.call.definition, ..self.caller.locals[local] });
                    self.locals.insert(local, own);
                    StmtKind::Declare(own, optional(self, value)?)
                }
                StmtKind::Block(ref inner) => StmtKind::Block(self.copy_list(inner, in_loop)?),
                StmtKind::If(condition, ref then, ref otherwise) => StmtKind::If(
                    self.copy(condition, false)?,
                    self.copy_list(then, in_loop)?,
                    self.copy_list(otherwise, in_loop)?,
                ),
                StmtKind::DoWhile(ref inner, condition) => {
                    StmtKind::DoWhile(self.copy_list(inner, true)?, self.copy(condition, false)?)
                }
                StmtKind::For { ref init, condition, step, ref body } => StmtKind::For {
                    init: self.copy_list(init, false)?,
                    condition: optional(self, condition)?,
                    step: optional(self, step)?,
                    body: self.copy_list(body, true)?,
                },
                _ => return None,
            };
            Some(Stmt { kind, loc: self.call.definition, notes: None })
        };
        crate::stack::deeper(|| stmts.iter().map(copy).collect())
    }

    /// `always` says that no `&&`, `||` or `?:` of the macro can skip the node.
    fn copy(&mut self, id: ExprId, always: bool) -> Option<ExprId> {
        let (caller, program) = (self.caller, self.program);
        let Expr { ref kind, ty, loc } = caller.exprs[id];
        if program.types.is_volatile(ty) || program.types.is_variably_modified(ty) {
            return None;
        }
        // An implicit conversion has its operand's place, but is the macro's doing. A constant
        // takes it along, so that `f(0)` needs no function of its own.
        let is_implicit = matches!(*kind, ExprKind::Convert(operand) if caller.exprs[operand].loc == loc)
            && evaluate(&program.types, caller, id).is_none();
        let mut kind = match *kind {
            _ if loc != self.call.start && !is_implicit => return self.parameter(id, id, always),
            // The member serves for the like member of any struct.
            ExprKind::Member(..)
                if !self.has_effects
                    && let Some(whole) = self.argument_around(id) =>
            {
                return self.parameter(id, whole, always);
            }
            ExprKind::Local(local) => ExprKind::Local(*self.locals.get(&local)?),
            ExprKind::Symbol(symbol) if !matches!(program.symbols[symbol].linkage, Linkage::Local(_)) => {
                kind.clone()
            }
            ExprKind::Convert(operand) if self.changes_pointer(operand, ty) && !self.lent.contains(&id) => {
                return None;
            }
            ExprKind::Int(_, IntStyle::LengthOf(_)) => return None,
            ExprKind::Assign(place, _)
            | ExprKind::Update { target: place, .. }
            | ExprKind::AddressOf(place)
                if caller.exprs[place].loc != self.call.start && !self.is_struct(place) =>
            {
                return None;
            }
            ExprKind::Call(_, ref args) => {
                match program.role_of_call(caller, id) {
                    Some(Role::Copy | Role::Fill) => self.lent.extend(args),
                    _ if !self.can_move_call(id) => return None,
                    _ => {}
                }
                kind.clone()
            }
            ExprKind::Assign(..) | ExprKind::Update { .. } | ExprKind::Comma(..) => kind.clone(),
            ExprKind::AddressOf(_) | ExprKind::Decay(_) | ExprKind::String(_) if self.has_effects => {
                kind.clone()
            }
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

    fn is_struct(&self, expr: ExprId) -> bool {
        self.program.types.record_id(self.caller.exprs[expr].ty).is_some()
    }

    /// Go would keep such a struct in memory once a call takes its address.
    fn fits_in_registers(&self, record: ExprId) -> bool {
        let types = &self.program.types;
        matches!(self.caller.root_variable(types, record), Some(crate::ir::Variable::Local(_)))
            && types.size_of(self.caller.exprs[record].ty).is_some_and(|size| size <= MAX_REGISTER_BYTES)
    }

    /// The argument that `member` is a scalar part of.
    fn argument_around(&self, mut member: ExprId) -> Option<ExprId> {
        let is_scalar = self.program.types.is_scalar(self.caller.exprs[member].ty);
        while let ExprKind::Member(outer, _) = *self.caller.kind(member)
            && self.caller.exprs[member].loc == self.call.start
        {
            member = outer;
        }
        (is_scalar && self.caller.exprs[member].loc != self.call.start).then_some(member)
    }

    /// The library's `setjmp`, `alloca` and `__builtin_frame_address` work on their caller's frame.
    fn can_move_call(&self, call: ExprId) -> bool {
        let (program, result) = (self.program, self.caller.exprs[call].ty);
        let mapping = program.callee(self.caller, call).and_then(|id| program.mapping(id));
        let is_untyped = program.types.pointee(result).is_some_and(|target| program.types.is_void(target));
        mapping.is_none_or(|own| own.role != Some(Role::SetJump) && !is_untyped)
    }

    /// A cast in a shared function would make the pointers of all its callers raw.
    fn changes_pointer(&self, operand: ExprId, to: TypeId) -> bool {
        let (program, from) = (self.program, self.caller.exprs[operand].ty);
        (program.types.is_pointer(from) || program.types.is_pointer(to))
            && !program.types.is_void(to)
            && program.bare(from) != program.bare(to)
    }

    /// `id` is the argument `whole`, or a member of it.
    fn parameter(&mut self, id: ExprId, whole: ExprId, always: bool) -> Option<ExprId> {
        let (program, caller) = (self.program, self.caller);
        let (types, ty) = (&program.types, caller.exprs[id].ty);
        let position = self.call.argument_at(caller.exprs[whole].loc)?;
        let is_typed_pointer = types.pointee(ty).is_some_and(|target| types.is_complete(target));
        let may_trap = self.may_trap(whole, position, &mut { MAX_ARGUMENT_NODES })?;
        let fits = match self.has_effects {
            true if self.is_struct(id) => self.has_steady_address(id) && !self.fits_in_registers(id),
            true => (types.is_real(ty) || is_typed_pointer) && self.is_steady(id),
            false => types.is_real(ty) || is_typed_pointer,
        };
        let structure = Some(Structure::of_expr(program, caller, id)).filter(|_| fits)?;
        let known =
            self.arguments.iter_mut().find(|own| own.position == position && own.structure == structure);
        let parameter = match known {
            Some(first) => {
                first.always_evaluated |= always;
                self.repeats.push(id);
                first.parameter
            }
            None => {
                let name = if id == whole { self.call.parameters[position] } else { self.member_name(id)? };
                let parameter =
                    self.body.locals.push(Local { name, ty, loc: self.call.definition, align: None });
                let may_trap = may_trap && !self.has_effects;
                self.arguments.push(Argument {
                    position,
                    expr: id,
                    structure,
                    parameter,
                    may_trap,
                    always_evaluated: always,
                });
                parameter
            }
        };
        self.push(ExprKind::Local(parameter), ty)
    }

    fn member_name(&self, member: ExprId) -> Option<Name> {
        let (types, ExprKind::Member(outer, index)) = (&self.program.types, self.caller.kind(member)) else {
            return None;
        };
        let field = &types.records[types.record_id(self.caller.exprs[*outer].ty)?].fields[*index as usize];
        field.name.filter(|_| field.bits.is_none())
    }

    /// Whether the value cannot trap, and is made of constants and variables that only the caller can change.
    fn is_steady(&self, value: ExprId) -> bool {
        use ExprKind::*;
        match *self.caller.kind(value) {
            Local(local) => !self.is_addressed[local] && !self.locals.contains_key(&local),
            AddressOf(place) | Decay(place) => self.has_steady_address(place),
            Int(..) | Float(_) | Null | Enumerator(..) | Named(..) => true,
            Convert(operand) | Unary(_, operand) => self.is_steady(operand),
            Binary(op, left, right) => {
                !matches!(op, BinaryOp::Div | BinaryOp::Rem) && self.is_steady(left) && self.is_steady(right)
            }
            _ => false,
        }
    }

    fn has_steady_address(&self, place: ExprId) -> bool {
        match *self.caller.kind(place) {
            ExprKind::Local(local) => !self.locals.contains_key(&local),
            ExprKind::Symbol(_) => true,
            ExprKind::Member(outer, _) => self.has_steady_address(outer),
            ExprKind::Deref(pointer) => self.is_steady(pointer),
            _ => false,
        }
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
