//! The holders whose bases the analysis follows in one function, and what may change each.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bases::Inputs;
use super::relation::{NIL, Set, only};
use super::{Base, Function};
use crate::analysis::locals::{Definition, usages};
use crate::ctypes::TypeId;
use crate::ir::{ExprId, ExprKind, LocalId, Node, Role, StmtKind, uncast};
use crate::pointers::{Home, end_pointer};

/// The parameters and local cursors beyond these keep a base of their own, which keeps the time linear.
pub const MAX_PARAMS: usize = 24;
const MAX_CURSORS: usize = 36;

pub enum Holder {
    Nil,
    /// What the parameter is passed as. It may serve as a base.
    Argument(Option<Base>),
    Cursor(LocalId),
    /// The Go variable for the base of the cursor before it, and of any group that starts with that.
    Storage,
    Path(Base, Inputs),
}

pub struct Holders {
    pub all: Vec<Holder>,
    /// The type of the elements of each.
    pub elements: Vec<Option<TypeId>>,
    /// The local cursors that can be split into a slice and an index.
    pub cursors: Vec<LocalId>,
    pub of_locals: IndexVec<LocalId, Option<usize>>,
    of_places: FxHashMap<ExprId, usize>,
    /// The variable and the text of each `strtol(text, &end, 10)`.
    pub ends: FxHashMap<ExprId, (ExprId, ExprId)>,
    /// The paths that each store and call may change.
    pub changes: FxHashMap<ExprId, Set>,
}

pub fn argument(position: usize) -> usize {
    NIL + 1 + position
}

pub fn storage(cursor: usize) -> usize {
    cursor + 1
}

impl Holders {
    /// A function that calls `setjmp` has none, since a signal handler may jump back from any point.
    pub fn find(function: &Function) -> Holders {
        let (body, program) = (function.body, function.pointers.graph.program);
        let mut holders = Holders {
            all: vec![Holder::Nil],
            elements: vec![None],
            cursors: Vec::new(),
            of_locals: index_vec![None; body.locals.len()],
            of_places: FxHashMap::default(),
            ends: FxHashMap::default(),
            changes: FxHashMap::default(),
        };
        let exprs = body.expressions();
        if exprs.iter().any(|&expr| program.role_of_call(body, expr) == Some(Role::SetJump)) {
            return holders;
        }
        holders.ends.extend(exprs.iter().filter_map(|&expr| Some((expr, function.end_of_text(expr)?))));
        holders.add_locals(function, &exprs);
        holders.add_paths(function, &exprs);
        for expr in exprs.into_iter().filter(|&expr| function.may_change_base(expr)) {
            let changes = function.changes(expr);
            holders.changes.insert(expr, holders.paths_where(changes));
        }
        holders
    }

    fn add(&mut self, holder: Holder, element: Option<TypeId>) -> usize {
        self.all.push(holder);
        self.elements.push(element);
        self.all.len() - 1
    }

    fn add_locals(&mut self, function: &Function, exprs: &[ExprId]) {
        let (body, pointers) = (function.body, function.pointers);
        let usages = usages(function.types, body);
        let incoming = pointers.signature(pointers.symbol(function.symbol)).into_iter().skip(1);
        for (&param, ty) in body.params.iter().zip(incoming).take(MAX_PARAMS) {
            let stays = pointers.is_cursor(function.local_type(param))
                || !usages[param].is_addressed && usages[param].definitions == [Definition::Argument];
            let element = pointers.sliced_element(ty);
            let is_base = element.is_some() && !pointers.is_cursor(ty) && stays;
            self.add(Holder::Argument(is_base.then_some(Base::Argument(param))), element);
        }
        let ends = FxHashSet::from_iter(self.ends.values().map(|&(end, _)| end));
        let addressed = FxHashSet::from_iter(exprs.iter().filter_map(|&expr| match *body.kind(expr) {
            ExprKind::AddressOf(place) if !ends.contains(&place) => function.local_of(place),
            ExprKind::CompoundLiteral(local, _) => Some(local),
            _ => None,
        }));
        for local in body.locals.indices() {
            let ty = function.local_type(local);
            if pointers.is_cursor(ty)
                && !addressed.contains(&local)
                && !function.is_shared(ty.c)
                && pointers.local_home(function.symbol, local) == Home::Private
            {
                if self.cursors.len() < MAX_CURSORS {
                    self.of_locals[local] =
                        Some(self.add(Holder::Cursor(local), pointers.sliced_element(ty)));
                    self.add(Holder::Storage, None);
                }
                self.cursors.push(local);
            }
        }
    }

    /// Adds the paths that meet a cursor, and then finds the other places where each is named.
    fn add_paths(&mut self, function: &Function, exprs: &[ExprId]) {
        let (body, pointers) = (function.body, function.pointers);
        let mut values = Vec::new();
        for &expr in exprs {
            let mut has_cursor =
                function.compared_type(expr).is_some() || pointers.is_cursor(function.ty(expr));
            has_cursor |= self.ends.contains_key(&expr)
                || pointers.graph.program.callee(body, expr).is_some_and(|id| function.signatures.has(id));
            if has_cursor {
                values.push(expr);
                body.kind(expr).for_each_operand(|operand| values.push(operand));
            }
        }
        body.walk(&mut |node| {
            if let Node::Stmt(stmt) = node {
                match stmt.kind {
                    StmtKind::Declare(local, value) if pointers.is_cursor(function.local_type(local)) => {
                        values.extend(value)
                    }
                    StmtKind::Return(value) if function.signatures.has(function.symbol) => {
                        values.extend(value)
                    }
                    _ => {}
                }
            }
        });
        values.retain(|&value| function.types.is_pointer(function.ty(value).c));
        for origin in values.into_iter().flat_map(|value| function.origins(value)) {
            self.note_path(function, function.place_of(origin), true);
        }
        exprs.iter().for_each(|&expr| self.note_path(function, expr, false));
    }

    fn note_path(&mut self, function: &Function, place: ExprId, may_add: bool) {
        let local = function.local_of(place);
        if self.of_places.contains_key(&place) || local.is_some_and(|local| self.cursors.contains(&local)) {
            return;
        }
        let Some((base, element)) = function.base_at(place) else { return };
        let is_same =
            |holder: &Holder| matches!(*holder, Holder::Path(own, _) if function.is_same_base(base, own));
        let number = match self.all.iter().position(is_same) {
            Some(number) => number,
            None if may_add && self.all.len() < Set::BITS as usize => {
                self.add(Holder::Path(base, function.inputs(base)), Some(element))
            }
            None => return,
        };
        self.of_places.insert(place, number);
        local.into_iter().for_each(|local| self.of_locals[local] = Some(number));
    }

    /// The holder that an lvalue, or the target of a store, is.
    pub fn at(&self, function: &Function, origin: ExprId) -> Option<usize> {
        let local = function.local_of(origin).and_then(|local| self.of_locals[local]);
        local.or_else(|| self.of_places.get(&function.place_of(origin)).copied())
    }

    pub fn cursor_at(&self, function: &Function, origin: ExprId) -> Option<usize> {
        self.at(function, origin).filter(|&holder| matches!(self.all[holder], Holder::Cursor(_)))
    }

    pub fn paths_where(&self, test: impl Fn(&Inputs) -> bool) -> Set {
        let is_chosen = |holder: &Holder| matches!(holder, Holder::Path(_, inputs) if test(inputs));
        self.all
            .iter()
            .enumerate()
            .filter(|(_, holder)| is_chosen(holder))
            .map(|(number, _)| only(number))
            .sum()
    }
}

impl Function<'_> {
    /// The variable and the text, if this is a call such as `strtol(text, &end, 10)`.
    fn end_of_text(&self, call: ExprId) -> Option<(ExprId, ExprId)> {
        let program = self.pointers.graph.program;
        let ExprKind::Call(_, ref args) = *self.body.kind(call) else { return None };
        let mapping = program.mapping(program.callee(self.body, call)?)?;
        (0..args.len()).find_map(|position| {
            let end = end_pointer(self.types, self.body, mapping, args, position)?;
            let text = args[usize::from(mapping.params[position].into?)];
            Some((end, uncast(self.types, self.body, text)))
        })
    }

    /// A step of a cursor changes only its index, and nothing else lies in the same memory.
    fn may_change_base(&self, expr: ExprId) -> bool {
        match *self.body.kind(expr) {
            ExprKind::Update { target, .. } => !self.pointers.is_cursor(self.ty(target)),
            ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::Intrinsic(..) => true,
            _ => false,
        }
    }

    /// The common type of two cursors that `expr` compares or subtracts.
    pub(super) fn compared_type(&self, expr: ExprId) -> Option<crate::pointers::Ty> {
        let common = crate::pointers::Ty::pointer(self.ty(expr).slot);
        (matches!(self.body.kind(expr), ExprKind::Binary(..) | ExprKind::Difference(..))
            && self.pointers.is_cursor(common))
        .then_some(common)
    }
}
