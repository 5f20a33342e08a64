//! Turns the linked C tree into Go declarations.
//!
//! Every declaration is lowered by itself, so all of them run in parallel.
//! An expression becomes a Go expression plus the statements that must run before it, which are
//! added to the block being built.

mod addresses;
mod assignments;
mod calls;
mod choices;
mod conditions;
mod constants;
mod countdown;
mod cycles;
mod declarations;
mod entry;
mod expressions;
mod frame_sites;
mod frames;
mod function;
mod globals;
mod indexes;
mod initialisers;
mod intrinsics;
mod library;
mod order;
mod parameters;
mod places;
mod pointer_values;
mod rewriter;
mod statements;
mod tuples;
mod updates;
mod vectors;

use std::cell::OnceCell;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::analysis::Proved;
use crate::analysis::effects::ProgramEffects;
use crate::ctypes::{TypeId, Types};
use crate::go;
use crate::gotypes::{GoTypes, Value};
use crate::ir::{Body, ExprId, LabelId, LocalId, Program, SymbolId};
use crate::name::Name;
use crate::pointers::indexes::Signatures;
use crate::pointers::{Pointers, Ty};
use order::Evaluation;

pub use rewriter::{Call, Rewriter, Rewritten};

/// What all declarations share.
pub struct Context<'a> {
    pub go: GoTypes<'a>,
    effects: ProgramEffects<'a>,
    signatures: Signatures,
    cycles: cycles::Cycles,
    rewriter: &'a dyn Rewriter,
}

impl<'a> Context<'a> {
    pub fn new(go: GoTypes<'a>, rewriter: &'a dyn Rewriter) -> Context<'a> {
        let (program, pointers) = (go.program, go.pointers);
        let effects = ProgramEffects::new(program, &pointers.proofs.flow.calls, pointers);
        let mut context = Context {
            go,
            signatures: Signatures::solve(pointers, &effects),
            effects,
            cycles: cycles::Cycles::new(program),
            rewriter,
        };
        context.name_frame_types();
        context.define_constants();
        context
    }

    /// `main` for a command, and otherwise an `init` if anything has to start.
    pub fn entry_point(&self, is_command: bool) -> Option<go::Func> {
        entry::entry_point(self, is_command)
    }
}

/// The state of lowering one function or initialiser.
pub struct Lowering<'a> {
    context: &'a Context<'a>,
    pub go: &'a GoTypes<'a>,
    pub program: &'a Program,
    pub types: &'a Types,
    pub pointers: &'a Pointers<'a>,
    pub body: &'a Body,
    pub symbol: SymbolId,
    effects: IndexVec<ExprId, Evaluation>,
    /// The block being built.
    out: Vec<go::Stmt>,
    locals: IndexVec<go::LocalId, go::Local>,
    labels: IndexVec<go::LabelId, Name>,
    variables: IndexVec<LocalId, Option<go::LocalId>>,
    user_labels: FxHashMap<LabelId, go::LabelId>,
    /// Whether a label or a `setjmp` stands above, so that a jump may come back.
    is_after_label: bool,
    /// The operands of a call that gcc evaluates before it finds the target of the result.
    early_operands: Vec<ExprId>,
    /// One expression that names each local, once an initialiser has needed that.
    mentions: OnceCell<FxHashMap<LocalId, ExprId>>,
    /// The statements that `break` and `continue` would leave, innermost last.
    breakable: Vec<go::LabelId>,
    loops: Vec<go::LabelId>,
    switch_types: Vec<Ty>,
    /// The variable and the label of the switch that computed jumps go through.
    dispatch: Option<(go::LocalId, go::LabelId)>,
    /// Postfix updates that may wait until the current statement is done, and those that do.
    postponable: Vec<ExprId>,
    postponed: Vec<go::Stmt>,
    /// The locals that are too large to be cleared at each call.
    large_locals: Vec<LocalId>,
    /// The lvalue that the next statement assigns, if that is all that it does.
    pub assigned_next: Option<ExprId>,
    /// The update that may leave each loop condition.
    countdowns: std::cell::OnceCell<FxHashMap<ExprId, ExprId>>,
    main_is_called: OnceCell<bool>,
    /// Go rejects a type whose array's length depends on its own size, even through pointers.
    spells_sizes: bool,
    frame: function::Frame,
    bases: indexes::Bases,
    /// The variables for each member of a local that holds several results, and its place.
    tuples: FxHashMap<LocalId, Vec<(Vec<go::LocalId>, places::Place)>>,
}

impl<'a> Lowering<'a> {
    fn new(context: &'a Context<'a>, symbol: SymbolId, body: &'a Body) -> Lowering<'a> {
        let go = &context.go;
        Lowering {
            context,
            go,
            program: go.program,
            types: go.types,
            pointers: go.pointers,
            body,
            symbol,
            effects: IndexVec::new(),
            out: Vec::new(),
            locals: IndexVec::new(),
            labels: IndexVec::new(),
            variables: IndexVec::new(),
            user_labels: FxHashMap::default(),
            is_after_label: false,
            early_operands: Vec::new(),
            mentions: OnceCell::new(),
            breakable: Vec::new(),
            loops: Vec::new(),
            switch_types: Vec::new(),
            dispatch: None,
            postponable: Vec::new(),
            postponed: Vec::new(),
            large_locals: Vec::new(),
            assigned_next: None,
            countdowns: Default::default(),
            main_is_called: OnceCell::new(),
            spells_sizes: true,
            frame: function::Frame::default(),
            bases: indexes::Bases::default(),
            tuples: FxHashMap::default(),
        }
    }

    fn for_function(context: &'a Context<'a>, symbol: SymbolId, body: &'a Body) -> Lowering<'a> {
        let program = context.go.program;
        Lowering {
            effects: context.evaluations(symbol, body),
            variables: index_vec![None; body.locals.len()],
            large_locals: frames::large_locals(program, symbol, body),
            ..Lowering::new(context, symbol, body)
        }
    }

    /// Constant initialisers have none.
    fn effects(&self, expr: ExprId) -> Evaluation {
        self.effects.get(expr).copied().unwrap_or_default()
    }

    pub fn proved(&self, expr: ExprId) -> Proved {
        self.pointers.proofs.of(self.symbol, expr)
    }

    /// Whether the expression may be evaluated a second time.
    pub fn is_repeatable(&self, expr: ExprId) -> bool {
        self.effects(expr).writes_nothing()
    }

    /// Whether one of the two may write what the other touches.
    pub fn order_shows(&self, first: ExprId, second: ExprId) -> bool {
        self.effects(first).conflicts_with(self.effects(second))
    }

    /// Whether the statement at hand runs at most once in the life of the program.
    pub fn runs_once(&self) -> bool {
        let is_called = |main| self.program.uses.iter().flatten().any(|&used| used == main);
        self.loops.is_empty()
            && !self.is_after_label
            && self.program.main == Some(self.symbol)
            && !*self.main_is_called.get_or_init(|| is_called(self.symbol))
    }

    pub fn c_type(&self, expr: ExprId) -> TypeId {
        self.body.exprs[expr].ty
    }

    pub fn ty(&self, expr: ExprId) -> Ty {
        Ty { c: self.c_type(expr), slot: self.pointers.expr_slot(self.symbol, expr) }
    }

    pub fn emit(&mut self, kind: go::StmtKind) {
        self.out.push(kind.into());
    }

    /// Runs `build` on a block of its own.
    pub fn block<R>(&mut self, build: impl FnOnce(&mut Self) -> R) -> (Vec<go::Stmt>, R) {
        let outer = std::mem::take(&mut self.out);
        let result = build(self);
        (std::mem::replace(&mut self.out, outer), result)
    }

    fn new_local(&mut self, name: Name, ty: Ty) -> go::LocalId {
        let (ty, zero) = (self.go.go_type(ty), self.go.zero(ty).expr);
        self.locals.push(go::Local { name, ty, zero, addressed: false })
    }

    /// A local of a Go type that C has no name for, and whose zero is `nil`.
    fn new_go_local(&mut self, name: Name, ty: go::Type) -> go::LocalId {
        self.locals.push(go::Local { name, ty, zero: crate::builtin!("nil"), addressed: false })
    }

    /// Evaluates `value` now, into a temporary of such a type.
    pub fn declare_go(&mut self, role: Name, ty: go::Type, value: go::Expr) -> go::Expr {
        let local = self.new_go_local(role, ty);
        self.emit(go::StmtKind::Declare { local, value: Some(value), typed: true });
        go::Expr::Local(local)
    }

    /// Evaluates `value` now, into a temporary.
    pub fn spill(&mut self, value: Value, role: Name) -> Value {
        if value.constant.is_some() || !value.is_typed() || matches!(value.expr, go::Expr::Literal(_)) {
            return value;
        }
        if self.go.is_in_parts(&value) {
            return self.spill_cursor(value, role);
        }
        let local = self.new_local(role, value.ty);
        self.emit(go::StmtKind::Declare { local, value: Some(value.expr), typed: true });
        Value::new(go::Expr::Local(local), value.ty)
    }

    /// The value of `source`, in a form that may be evaluated twice.
    pub fn repeatable(&mut self, value: Value, source: ExprId, role: Name) -> Value {
        if self.effects(source).calls && !matches!(value.expr, go::Expr::Local(_)) {
            self.spill(value, role)
        } else {
            value
        }
    }
}
