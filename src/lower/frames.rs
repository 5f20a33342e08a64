//! The locals that live off-heap, and where a function pays for them.
//!
//! Often only a slow path needs one. Statements are numbered in source order, and storage is taken
//! at the last statement that control must pass, once, before any mention of the local. It lasts
//! until the function returns.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Context, Lowering};
use crate::ctypes::TypeId;
use crate::go::{
    DeclKind, Expr, StmtKind, Type, {self},
};
use crate::gotypes::libc_type;
use crate::ir::{
    Body, ExprId, ExprKind, IntStyle, LocalId, Node, Program, Role, Stmt, StmtKind as C, SymbolId, Variable,
};
use crate::name::Name;
use crate::pointers::{Home, MAX_CLEARED_BYTES, is_plain};
use crate::{libc, name};

/// In a function with more returns, Go runs deferred calls through its slow general path.
const MAX_DEFERRING_RETURNS: usize = 14;
/// Each local's pointer competes for a register, so this many at one site share a struct.
const MIN_GROUP: usize = 4;
/// Half of what the runtime cuts from a thread's stack of frames.
const MAX_GROUP_BYTES: u64 = 8 << 10;

/// The statement that storage is taken before, or `None` for the function's start.
type Site = Option<*const Stmt>;

#[derive(Default)]
pub struct OffHeap {
    frame: Option<go::LocalId>,
    frame_site: Site,
    sites: FxHashMap<Site, Vec<LocalId>>,
    group: Option<Group>,
    /// Each return leaves the frame, in place of a `defer`.
    leaves_at_returns: bool,
}

struct Group {
    variable: go::LocalId,
    site: Site,
    type_name: Name,
    fields: Vec<go::Field>,
    names: FxHashMap<LocalId, Name>,
}

pub fn uses_setjmp(program: &Program) -> bool {
    let is_setjmp = |&id| program.mapping(id).is_some_and(|mapping| mapping.role == Some(Role::SetJump));
    program.uses.iter().flatten().any(is_setjmp)
}

/// The locals without an initialiser that are or may be large, and whose declaration may run many times.
pub fn large_locals(program: &Program, function: SymbolId, body: &Body) -> Vec<LocalId> {
    let is_large = |local: LocalId| {
        let ty = body.locals[local].ty;
        match program.is_open_array(ty) {
            true => is_plain(&program.types, ty),
            false => program.types.size_of(ty) > Some(MAX_CLEARED_BYTES),
        }
    };
    let mut found = Vec::new();
    if body.locals.indices().any(is_large) {
        let runs_once = |stmt: &Stmt| {
            program.main == Some(function) && body.stmts.as_ptr_range().contains(&std::ptr::from_ref(stmt))
        };
        body.walk(&mut |node| match node {
            Node::Stmt(stmt @ &Stmt { kind: C::Declare(local, None), .. })
                if is_large(local) && !runs_once(stmt) =>
            {
                found.push(local)
            }
            _ => {}
        });
    }
    found
}

/// A statement's place among the others, which are known by their numbers.
struct Position<'a> {
    stmt: &'a Stmt,
    parent: Option<usize>,
    /// The first number after its list.
    list_end: usize,
    /// The next case of the switch around it.
    next_case: usize,
    in_loop: bool,
}

#[derive(Default)]
struct Outline<'a> {
    positions: Vec<Position<'a>>,
    /// The first and the last statement that mention each local.
    spans: FxHashMap<LocalId, (usize, usize)>,
    first_label: Option<usize>,
}

impl<'a> Outline<'a> {
    /// `open` lists the statements since the innermost switch's last case.
    fn add(&mut self, body: &Body, stmts: &'a [Stmt], parent: Option<usize>, open: &mut Vec<usize>) {
        let in_loop = parent.map(|parent| &self.positions[parent]).is_some_and(|parent| {
            parent.in_loop || matches!(parent.stmt.kind, C::For { .. } | C::DoWhile(..))
        });
        let mut numbers = Vec::new();
        for stmt in stmts {
            let number = self.positions.len();
            if matches!(stmt.kind, C::Case(..) | C::Default) {
                open.drain(..).for_each(|earlier| self.positions[earlier].next_case = number);
            }
            self.positions.push(Position { stmt, parent, list_end: 0, next_case: usize::MAX, in_loop });
            numbers.push(number);
            open.push(number);
            self.note(body, Node::Stmt(stmt), number);
            stmt.kind.for_each_expr(|expr| body.walk_expr(expr, &mut |node| self.note(body, node, number)));
            let open = if matches!(stmt.kind, C::Switch(..)) { &mut Vec::new() } else { &mut *open };
            for list in stmt.kind.lists() {
                crate::stack::deeper(|| self.add(body, list, Some(number), open));
            }
        }
        let end = self.positions.len();
        numbers.into_iter().for_each(|number| self.positions[number].list_end = end);
    }

    fn note(&mut self, body: &Body, node: Node, number: usize) {
        let local = match node {
            Node::Stmt(Stmt { kind: C::Label(_), .. }) => {
                self.first_label.get_or_insert(number);
                return;
            }
            Node::Stmt(&Stmt { kind: C::Declare(local, Some(_)), .. }) => local,
            Node::Stmt(_) => return,
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Local(local)
                | ExprKind::CompoundLiteral(local, _)
                | ExprKind::Int(_, IntStyle::LengthOf(Variable::Local(local))) => local,
                _ => return,
            },
        };
        self.spans.entry(local).or_insert((number, number)).1 = number;
    }

    /// The site for storage that the statements from `first` to `last` need.
    fn site(&self, (first, last): (usize, usize)) -> Site {
        let mut outward = std::iter::successors(Some(first), |&number| self.positions[number].parent);
        let found = outward.find(|&number| {
            let position = &self.positions[number];
            !position.in_loop && last < position.list_end.min(position.next_case)
        });
        // A label may lead into the middle of the statements, or back to before them.
        let found = found.filter(|_| self.first_label.is_none_or(|label| label > last))?;
        Some(self.positions[found].stmt)
    }
}

/// `return a ? b : c` is two in Go.
fn count_returns(body: &Body) -> usize {
    let mut count = 0;
    body.walk(&mut |node| {
        if let Node::Stmt(&Stmt { kind: C::Return(value), .. }) = node {
            count +=
                1 + usize::from(value.is_some_and(|v| matches!(body.kind(v), ExprKind::Conditional(..))));
        }
    });
    count
}

impl Context<'_> {
    /// Names are handed out before the functions are lowered in parallel.
    pub(super) fn name_frame_types(&mut self) {
        let (program, pointers, names) = (self.go.program, self.go.pointers, &mut self.go.names);
        for (id, body) in program.symbols.indices().filter_map(|id| Some((id, program.body(id)?))) {
            let off_heap =
                body.locals.indices().filter(|&local| pointers.local_home(id, local) == Home::OffHeap);
            if off_heap.count() >= MIN_GROUP {
                let name = names.helper_type(names.symbols[id], "locals");
                names.frame_types.insert(id, name);
            }
        }
    }
}

impl Lowering<'_> {
    /// Whether an array of variable size is better taken from the frame, uncleared, than from Go's heap.
    pub fn is_scratch(&self, element: TypeId, bytes: Option<ExprId>) -> bool {
        let limit = bytes.and_then(|bytes| self.pointers.proofs.max(self.symbol, bytes));
        is_plain(self.types, element) && limit.is_none_or(|limit| limit as u64 > MAX_CLEARED_BYTES)
    }

    /// Finds the sites, and takes the storage that the function's start needs.
    pub(super) fn plan_frame(&mut self, is_resumable: bool) {
        let body = self.body;
        let mut locals: Vec<LocalId> = body.locals.indices().collect();
        locals.retain(|&local| self.home(local) == Home::OffHeap);
        if locals.is_empty() {
            return;
        }
        let mut outline = Outline::default();
        outline.add(body, &body.stmts, None, &mut Vec::new());
        let starts_early = |local: &LocalId| is_resumable || body.params.contains(local);
        locals.retain(|local| starts_early(local) || outline.spans.contains_key(local));
        let plan = &mut self.frame.off_heap;
        for local in &locals {
            let site = if starts_early(local) { None } else { outline.site(outline.spans[local]) };
            plan.sites.entry(site).or_default().push(*local);
        }
        // `longjmp` runs only deferred calls.
        plan.leaves_at_returns = !self.context.uses_setjmp && count_returns(body) > MAX_DEFERRING_RETURNS;
        if !plan.leaves_at_returns && !plan.sites.contains_key(&None) {
            let spans = locals.iter().map(|local| outline.spans[local]);
            let whole = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
            plan.frame_site = whole.and_then(|span| outline.site(span));
        }
        self.plan_group();
        if !locals.is_empty() {
            let (mut prologue, ()) = self.block(|this| this.take_storage(None));
            self.frame.prologue.append(&mut prologue);
        }
    }

    fn plan_group(&mut self) {
        let sites = self.frame.off_heap.sites.iter();
        let busiest = sites.max_by_key(|(_, locals)| (locals.len(), locals[0]));
        let (Some((&site, locals)), Some(&type_name)) =
            (busiest, self.go.names.frame_types.get(&self.symbol))
        else {
            return;
        };
        let mut room = MAX_GROUP_BYTES;
        let mut members = locals.clone();
        members.retain(|&local| {
            let declared = &self.body.locals[local];
            let size = self.types.size_of(declared.ty).unwrap_or(0);
            // An array may be used as a buffer of any alignment.
            let is_plain = declared.align.is_none()
                && self.types.align_of(declared.ty) <= 8
                && (!self.types.is_array(declared.ty) || size.is_multiple_of(8))
                && !self.body.params.contains(&local);
            let fits = is_plain && (1..=room).contains(&size);
            room -= if fits { size } else { 0 };
            fits
        });
        if members.len() < MIN_GROUP {
            return;
        }
        // In this order each offset is a multiple of C's alignment, whatever Go's is.
        let size = |local: LocalId| self.types.size_of(self.body.locals[local].ty).unwrap_or(0);
        members.sort_by_key(|&local| Reverse(size(local).trailing_zeros().min(3)));
        let (mut scope, mut fields, mut names) = (go::Scope::default(), Vec::new(), FxHashMap::default());
        for local in members {
            let name = scope.claim(self.local_name(local).as_str(), "");
            fields.push(go::Field { name, ty: self.go.go_type(self.local_type(local)), notes: None });
            names.insert(local, name);
        }
        let variable = self.new_go_local(name!("locals"), Type::Named(type_name).pointer());
        self.frame.off_heap.group = Some(Group { variable, site, type_name, fields, names });
    }

    /// Emits what is due before a statement.
    pub(super) fn take_storage(&mut self, site: Site) {
        if self.frame.off_heap.sites.is_empty() {
            return;
        }
        if self.frame.off_heap.frame_site == site {
            self.frame.off_heap.frame = Some(self.enter_frame(!self.frame.off_heap.leaves_at_returns));
        }
        let plan = &mut self.frame.off_heap;
        let (Some(frame), Some(mut locals)) = (plan.frame.map(Expr::Local), plan.sites.remove(&site)) else {
            return;
        };
        let allocation = |function: Expr, ty| function.instance(ty).call([frame.clone().address()]);
        if let Some(group) = plan.group.as_ref().filter(|group| group.site == site) {
            locals.retain(|local| !group.names.contains_key(local));
            let (local, value) =
                (group.variable, Some(allocation(libc!("Local"), Type::Named(group.type_name))));
            self.emit(StmtKind::Declare { local, value, typed: true });
        }
        for local in locals {
            let (declared, ty) = (&self.body.locals[local], self.go.go_type(self.local_type(local)));
            let is_raw =
                !matches!(self.pointers.local_home(self.symbol, local), Home::Private | Home::Addressed);
            let is_large = self.large_locals.contains(&local);
            let storage = match declared.align.unwrap_or(1).max(self.types.align_of(declared.ty)) {
                _ if !is_raw && !is_plain(self.types, declared.ty) => allocation(libc!("Recycled"), ty),
                align @ 17.. => {
                    let size = Expr::literal(self.types.size_of(declared.ty).unwrap_or(0));
                    frame.clone().method(name!("Alloc"), [size, Expr::literal(align)]).convert(ty.pointer())
                }
                _ if is_large && is_plain(self.types, declared.ty) => allocation(libc!("Scratch"), ty),
                _ => allocation(libc!("Local"), ty),
            };
            let local = self.variable(local);
            self.emit(StmtKind::Declare { local, value: Some(storage), typed: true });
        }
    }

    fn enter_frame(&mut self, defers: bool) -> go::LocalId {
        let ty = libc_type(name!("Frame"), Vec::new());
        let local = self.runtime_local(name!("frame"), ty);
        let measures =
            self.body.locals.indices().any(|local| self.pointers.measures_stack(self.symbol, local));
        let enter = if measures { libc!("EnterFrameAtDepth") } else { libc!("EnterFrame") };
        self.emit(StmtKind::Declare { local, value: Some(enter.call([])), typed: true });
        if defers {
            self.emit(StmtKind::Defer(Expr::Local(local).method(name!("Leave"), [])));
        }
        local
    }

    /// A frame that the whole function sees, for storage that is taken anywhere.
    pub fn off_heap_frame(&mut self) -> Expr {
        let plan = &self.frame.off_heap;
        let known = self.frame.outermost.or(plan.frame.filter(|_| plan.frame_site.is_none()));
        let frame = known.unwrap_or_else(|| {
            let (mut prologue, frame) = self.block(|this| this.enter_frame(true));
            self.frame.prologue.append(&mut prologue);
            frame
        });
        self.frame.outermost = Some(frame);
        Expr::Local(frame)
    }

    /// The Go variable of an off-heap local.
    pub(super) fn off_heap_variable(&mut self, local: LocalId) -> Expr {
        let group = self.frame.off_heap.group.as_ref();
        let field =
            group.and_then(|group| Some(Expr::Local(group.variable).select(*group.names.get(&local)?)));
        field.unwrap_or_else(|| Expr::Local(self.variable(local)).dereference())
    }

    pub(super) fn group_declaration(&mut self) -> Option<DeclKind> {
        self.frame.off_heap.group.take().map(|group| DeclKind::Struct(group.type_name.into(), group.fields))
    }

    /// Emits what a return of `value` needs first, and gives what is left to return.
    pub(super) fn leave_frame(&mut self, value: Option<Expr>) -> Option<Expr> {
        let plan = &self.frame.off_heap;
        let Some(frame) = plan.frame.filter(|_| plan.leaves_at_returns) else {
            return value;
        };
        // A name may be that of a variable, but leaving changes none.
        let reads_memory = |expr: &Expr| {
            matches!(
                expr,
                Expr::Call(..) | Expr::Select(..) | Expr::Index(..) | Expr::Unary(go::UnaryOp::Deref, _)
            )
        };
        let value = value.zip(self.result_type()).map(|(value, ty)| {
            if !value.any(&mut { reads_memory }) {
                return value;
            }
            let local = self.new_local(name!("result"), ty);
            self.emit(StmtKind::Declare { local, value: Some(value), typed: true });
            Expr::Local(local)
        });
        self.emit(StmtKind::Expr(Expr::Local(frame).method(name!("Leave"), [])));
        value
    }
}
