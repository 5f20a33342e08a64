//! The locals that live off-heap. Their storage is taken at a site, and lasts until the function returns.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::frame_sites::{Mention, Sites};
use super::{Context, Lowering};
use crate::ctypes::TypeId;
use crate::go::{
    DeclKind, Expr, MAX_DEFERRING_RETURNS, StmtKind, Type, {self},
};
use crate::gotypes::libc_type;
use crate::ir::{Body, ExprId, ExprKind, LocalId, Node, Program, Stmt, StmtKind as C, SymbolId};
use crate::name::Name;
use crate::pointers::{Home, MAX_CLEARED_BYTES, is_plain};
use crate::{libc, name};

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
}

struct Group {
    variable: go::LocalId,
    site: Site,
    type_name: Name,
    fields: Vec<go::Field>,
    names: FxHashMap<LocalId, Name>,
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
        let graph = self.pointers.proofs.flow.graph(body);
        let sites = Sites::new(&graph);
        let statement =
            |site: Option<Mention>| site.map(|(id, _)| std::ptr::from_ref(graph.statements[id].stmt));
        let starts_early = |local: &LocalId| is_resumable || body.params.contains(local);
        locals.retain(|local| starts_early(local) || sites.mentions.contains_key(local));
        let (plan, mut chosen) = (&mut self.frame.off_heap, Vec::new());
        for local in &locals {
            let site = if starts_early(local) { None } else { sites.before(&sites.mentions[local]) };
            plan.sites.entry(statement(site)).or_default().push(*local);
            chosen.extend(site);
        }
        // Only a frame that the whole function sees can do without its `defer`.
        if count_returns(body) <= MAX_DEFERRING_RETURNS && !plan.sites.contains_key(&None) {
            plan.frame_site = statement(sites.before(&chosen));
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

    /// Whether storage is due before the statement, which can then only be lowered once.
    pub(super) fn takes_storage(&self, stmt: &Stmt) -> bool {
        self.frame.off_heap.sites.contains_key(&Some(stmt))
    }

    /// Emits what is due before a statement.
    pub(super) fn take_storage(&mut self, site: Site) {
        if self.frame.off_heap.sites.is_empty() {
            return;
        }
        if self.frame.off_heap.frame_site == site {
            self.frame.off_heap.frame = Some(self.enter_frame());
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
                    let size =
                        self.go.size_of(declared.ty, self.types.size_of(declared.ty).unwrap_or(0)).expr;
                    frame.clone().method(name!("Alloc"), [size, Expr::literal(align)]).convert(ty.pointer())
                }
                _ if is_large && is_plain(self.types, declared.ty) => allocation(libc!("Scratch"), ty),
                _ => allocation(libc!("Local"), ty),
            };
            let local = self.variable(local);
            self.emit(StmtKind::Declare { local, value: Some(storage), typed: true });
        }
    }

    fn enter_frame(&mut self) -> go::LocalId {
        let ty = libc_type(name!("Frame"), Vec::new());
        let local = self.runtime_local(name!("frame"), ty);
        let measures =
            self.body.locals.indices().any(|local| self.pointers.measures_stack(self.symbol, local));
        let enter = if measures { libc!("EnterFrameAtDepth") } else { libc!("EnterFrame") };
        self.emit(StmtKind::Declare { local, value: Some(enter.call([])), typed: true });
        self.emit(StmtKind::Defer(Expr::Local(local).method(name!("Leave"), [])));
        local
    }

    /// A frame that the whole function sees, for storage that is taken anywhere.
    pub fn off_heap_frame(&mut self) -> Expr {
        let plan = &self.frame.off_heap;
        let known = self.frame.outermost.or(plan.frame.filter(|_| plan.frame_site.is_none()));
        let frame = known.unwrap_or_else(|| {
            let (mut prologue, frame) = self.block(|this| this.enter_frame());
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
}
