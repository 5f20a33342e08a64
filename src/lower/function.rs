//! A function's results, the homes of its locals, and `setjmp`.

use super::{Context, Lowering};
use crate::ctypes::TypeId;
use crate::go::{self, DeclKind, Expr, StmtKind, Type};
use crate::gotypes::{Value, libc_type};
use crate::ir::{Body, ExprId, ExprKind, Holder, LocalId, Node, Role, SymbolId};
use crate::name;
use crate::name::Name;
use crate::pointers::indexes::Crossing;
use crate::pointers::{Home, Owner, Ty};

/// Go may move a larger variable to the heap, where raw pointers must not point.
const MAX_HIDDEN_SIZE: u64 = 64 << 10;

/// The parts of a function that only some need.
#[derive(Default)]
pub struct Frame {
    /// Statements that run before the body.
    pub(super) prologue: Vec<go::Stmt>,
    pub(super) off_heap: super::frames::OffHeap,
    /// The runtime's frame that the prologue enters.
    pub(super) outermost: Option<go::LocalId>,
    pub variadics: Option<go::LocalId>,
    pub jump: Option<Jump>,
}

/// A function that calls `setjmp` runs its body in a closure, which `longjmp` enters again.
pub struct Jump {
    state: go::LocalId,
    result: Option<go::LocalId>,
    sites: Vec<go::LabelId>,
}

/// The function, and any type that it needs for itself.
pub fn lower_function(context: &Context, symbol: SymbolId, body: &Body) -> Vec<DeclKind> {
    let mut lowering = Lowering::for_function(context, symbol, body);
    let is_resumable = lowering.calls_setjmp();
    lowering.plan_frame(is_resumable);
    let ty = lowering.pointers.symbol(symbol);
    let mut params = lowering.parameters();
    let variadic = lowering.types.signature(ty.c).is_some_and(|signature| signature.variadic);
    if variadic {
        lowering.frame.variadics = Some(lowering.new_go_local(
            if body.locals.iter().any(|local| local.name == name!("args")) {
                name!("rest")
            } else {
                name!("args")
            },
            Type::any().slice(),
        ));
        params.extend(lowering.frame.variadics);
    }
    let result = lowering.result_type();
    if is_resumable {
        lowering.resumable_body(result);
    } else {
        lowering.statements(&body.stmts);
    }
    let (name, locals) = (lowering.go.names.symbols[symbol], lowering.group_declaration());
    let mut type_params = lowering.go.type_params(Owner::Function(symbol));
    type_params.extend(lowering.go.text_params(ty));
    let method = lowering.go.methods.get(&symbol).copied();
    let receiver = method.map(|_| params.remove(0));
    let func = go::Func {
        type_params,
        receiver,
        ..lowering.into_func(method.unwrap_or(name), params, variadic, result)
    };
    std::iter::once(DeclKind::Func(Box::new(func))).chain(locals).collect()
}

impl Lowering<'_> {
    pub(super) fn into_func(
        mut self,
        name: Name,
        params: Vec<go::LocalId>,
        variadic: bool,
        result: Option<Ty>,
    ) -> go::Func {
        self.frame.prologue.append(&mut self.out);
        for label in &mut self.labels {
            *label = self.go.names.local(self.symbol, *label);
        }
        let whole = |ty| vec![go::FuncResult { ty: self.go.go_type(ty), zero: self.go.zero(ty).expr }];
        let pair = |ty| vec![self.go.base_type(ty).into(), Type::int().into()];
        let result = result.map_or(Vec::new(), |ty| match self.context.signatures.of_result(self.symbol) {
            Crossing::Whole if let Some(parts) = self.tuple_parts(ty) => {
                let results = |part| if self.pointers.is_cursor(part) { pair(part) } else { whole(part) };
                parts.into_iter().flat_map(results).collect()
            }
            Crossing::Whole => whole(ty),
            Crossing::Pair => pair(ty),
            Crossing::IndexInto(_) => vec![Type::int().into()],
        });
        go::Func {
            signature: go::Signature { variadic, ..go::Signature::new(params, result) },
            body: self.frame.prologue,
            locals: self.locals,
            labels: self.labels,
            ..go::Func::new(name)
        }
    }

    pub(super) fn result_type(&self) -> Option<Ty> {
        let result = *self.go.signature_of(self.symbol, self.pointers.symbol(self.symbol)).first()?;
        (!self.types.is_void(result.c)).then_some(result)
    }

    /// For an array of variable size, the type of the pointer that stands for it.
    pub(super) fn local_type(&self, local: LocalId) -> Ty {
        let (c, slot) = (self.body.locals[local].ty, self.pointers.local_slot(self.symbol, local));
        if self.program.is_open_array(c) {
            Ty::pointer(slot)
        } else {
            self.go.integers.held(Holder::Local(self.symbol, local), Ty { c, slot })
        }
    }

    pub(super) fn home(&self, local: LocalId) -> Home {
        let is_large = self.types.size_of(self.body.locals[local].ty) > Some(MAX_HIDDEN_SIZE);
        match self.pointers.local_home(self.symbol, local) {
            Home::Stack if is_large => Home::OffHeap,
            _ if self.large_locals.contains(&local)
                && !self.program.is_open_array(self.body.locals[local].ty) =>
            {
                Home::OffHeap
            }
            home => home,
        }
    }

    pub(super) fn local_name(&self, local: LocalId) -> Name {
        self.go.names.local(self.symbol, self.body.locals[local].name)
    }

    /// The Go local for a C one. For one that lives off-heap, it is a pointer.
    pub(super) fn variable(&mut self, local: LocalId) -> go::LocalId {
        if let Some(variable) = self.variables[local] {
            return variable;
        }
        let (ty, home) = (self.local_type(local), self.home(local));
        let variable = if home == Home::OffHeap {
            self.new_go_local(self.local_name(local), self.go.go_type(ty).pointer())
        } else {
            let variable = self.new_local(self.local_name(local), ty);
            self.locals[variable].addressed = home != Home::Private;
            if self.is_declared_in_prologue(local) && !self.body.params.contains(&local) {
                self.declare_in_prologue(variable);
            }
            variable
        };
        self.variables[local] = Some(variable);
        variable
    }

    pub(super) fn declare_in_prologue(&mut self, local: go::LocalId) {
        self.frame.prologue.push(StmtKind::Declare { local, value: None, typed: false }.into());
    }

    /// Whether the local has to outlast its C declaration's block.
    pub(super) fn is_declared_in_prologue(&self, local: LocalId) -> bool {
        let is_in_frame = self.program.is_open_array(self.body.locals[local].ty)
            && (!self.pointers.is_managed(self.local_type(local)) || self.large_locals.contains(&local));
        self.frame.jump.is_some() || is_in_frame || self.home(local) == Home::OffHeap
    }

    pub(super) fn runtime_local(&mut self, name: Name, ty: Type) -> go::LocalId {
        self.locals.push(go::Local {
            name,
            zero: Expr::Composite(ty.clone(), Vec::new()),
            ty,
            addressed: true,
        })
    }

    pub fn role(&self, callee: ExprId) -> Option<Role> {
        let ExprKind::Symbol(id) = *self.body.kind(callee) else {
            return None;
        };
        self.program.mapping(id)?.role
    }

    fn calls_setjmp(&self) -> bool {
        let is_setjmp =
            |&id: &SymbolId| self.program.mapping(id).is_some_and(|m| m.role == Some(Role::SetJump));
        let mut found = false;
        if self.program.uses[self.symbol].iter().any(is_setjmp) {
            self.body.walk(&mut |node| {
                found |= matches!(node, Node::Expr(e) if self.role(e) == Some(Role::SetJump))
            });
        }
        found
    }

    fn resumable_body(&mut self, result: Option<Ty>) {
        let state = self.runtime_local(name!("jump"), libc_type(name!("Jump"), Vec::new()));
        self.frame.prologue.push(StmtKind::Declare { local: state, value: None, typed: true }.into());
        let result = result.map(|ty| self.new_local(name!("result"), ty));
        result.into_iter().for_each(|local| self.declare_in_prologue(local));
        self.frame.jump = Some(Jump { state, result, sites: Vec::new() });
        let (mut body, ()) = self.block(|this| this.statements(&this.body.stmts));
        let sites = self.frame.jump.take().map_or(Vec::new(), |jump| jump.sites);
        body.insert(0, self.jump_table(Expr::Local(state).select(name!("Site")), &sites, None).into());
        let closure = Expr::closure(go::Signature::default(), body);
        let run = match self.frame.outermost {
            Some(frame) => Expr::Local(state).method(name!("RunIn"), [Expr::Local(frame).address(), closure]),
            None => Expr::Local(state).method(name!("Run"), [closure]),
        };
        self.emit(StmtKind::Expr(run));
        if let Some(result) = result {
            self.emit(StmtKind::Return(vec![Expr::Local(result)]));
        }
    }

    /// Goes to the label that `number` counts to, from 1.
    pub(super) fn jump_table(
        &mut self,
        number: Expr,
        targets: &[go::LabelId],
        otherwise: Option<StmtKind>,
    ) -> StmtKind {
        let clause = |values, kind: StmtKind| go::Clause { values, body: vec![kind.into()], notes: None };
        let jumps = targets
            .iter()
            .zip(1..)
            .map(|(&target, number)| clause(vec![Expr::literal(number)], StmtKind::Goto(target)));
        let clauses = jumps.chain(otherwise.map(|kind| clause(Vec::new(), kind))).collect();
        StmtKind::Switch(Box::new(go::Switch {
            label: self.labels.push(name!("dispatch")),
            subject: Some(number),
            clauses,
        }))
    }

    pub(super) fn set_jump(&mut self, buffer: Expr) -> Value {
        let site = self.labels.push(name!("resume"));
        let Some(jump) = &mut self.frame.jump else {
            return self.go.zero(Ty::plain(TypeId::INT));
        };
        jump.sites.push(site);
        let (state, number) = (Expr::Local(jump.state), Expr::literal(jump.sites.len()));
        self.emit(StmtKind::Expr(state.clone().method(name!("Set"), [buffer, number])));
        self.emit(StmtKind::Label(site));
        self.is_after_label = true;
        Value::plain(state.select(name!("Value")), TypeId::INT)
    }

    pub(super) fn emit_return(&mut self, value: Option<Value>) {
        match (self.frame.jump.as_ref().map(|jump| jump.result), value) {
            (Some(Some(result)), Some(value)) => {
                self.emit(StmtKind::assign(Expr::Local(result), value.expr));
                self.emit(StmtKind::Return(Vec::new()));
            }
            (_, value) => {
                let crossing = self.context.signatures.of_result(self.symbol);
                let values = value.map_or(Vec::new(), |value| match crossing {
                    Crossing::Whole => vec![value.expr],
                    Crossing::Pair => self.go.parts_of(value),
                    Crossing::IndexInto(_) => vec![self.go.index_of(value)],
                });
                self.emit(StmtKind::Return(values));
            }
        }
    }
}
