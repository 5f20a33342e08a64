//! Checks what the passes take for granted. In a debug build, `translate` runs it after each of them.
//!
//! A value may have another arithmetic type than the place that it is stored in, passed to or returned
//! as, since `refine` changes the types of places. The lowering converts it.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Body, ExprId, ExprKind, LabelId, LocalId, Program, Stmt, StmtKind, SymbolId, UnaryOp};
use crate::ctypes::{TypeId, TypeKind};
use crate::source::Loc;
use crate::stack::deeper;

#[derive(Debug, PartialEq)]
pub struct Violation {
    pub symbol: SymbolId,
    pub loc: Loc,
    pub rule: &'static str,
}

/// The first one in each body.
pub fn violations(program: &Program) -> Vec<Violation> {
    let check = |symbol| {
        let body = program.body(symbol)?;
        let mut verifier = Verifier {
            program,
            body,
            uses: program.uses[symbol].iter().copied().collect(),
            is_seen: index_vec![false; body.exprs.len()],
            is_declared: index_vec![false; body.locals.len()],
            is_placed: index_vec![false; body.labels.len()],
            jumps: Vec::new(),
        };
        let (loc, rule) = verifier.body().err()?;
        Some(Violation { symbol, loc, rule })
    };
    (0..program.symbols.len()).into_par_iter().map(SymbolId::new).filter_map(check).collect()
}

type Checked = Result<(), (Loc, &'static str)>;

fn require(holds: bool, loc: Loc, rule: &'static str) -> Checked {
    holds.then_some(()).ok_or((loc, rule))
}

/// The statements around a node.
#[derive(Clone, Copy, Default)]
struct Inside {
    repetition: bool,
    switch: bool,
}

struct Verifier<'a> {
    program: &'a Program,
    body: &'a Body,
    uses: FxHashSet<SymbolId>,
    is_seen: IndexVec<ExprId, bool>,
    is_declared: IndexVec<LocalId, bool>,
    is_placed: IndexVec<LabelId, bool>,
    jumps: Vec<(LabelId, Loc)>,
}

impl Verifier<'_> {
    fn body(&mut self) -> Checked {
        self.body.params.iter().try_for_each(|&param| self.declare(param, self.body.locals[param].loc))?;
        self.statements(&self.body.stmts, Inside::default())?;
        self.body.value.into_iter().try_for_each(|value| self.expr(value, Inside::default()))?;
        self.jumps
            .iter()
            .try_for_each(|&(label, loc)| require(self.is_placed[label], loc, "a goto's label exists"))
    }

    fn declare(&mut self, local: LocalId, loc: Loc) -> Checked {
        require(!std::mem::replace(&mut self.is_declared[local], true), loc, "a local is declared once")
    }

    fn ty(&self, expr: ExprId) -> TypeId {
        self.body.exprs[expr].ty
    }

    fn statements(&mut self, stmts: &[Stmt], inside: Inside) -> Checked {
        stmts.iter().try_for_each(|stmt| deeper(|| self.statement(stmt, inside)))
    }

    fn statement(&mut self, stmt: &Stmt, mut inside: Inside) -> Checked {
        let (types, loc) = (&self.program.types, stmt.loc);
        let [mut first, second] = stmt.kind.lists();
        match stmt.kind {
            StmtKind::Declare(local, _) => self.declare(local, loc)?,
            StmtKind::For { .. } => self.statements(std::mem::take(&mut first), inside)?,
            _ => {}
        }
        let mut checked = Ok(());
        stmt.kind.for_each_expr(|expr| checked = checked.and_then(|()| self.expr(expr, inside)));
        checked?;
        match stmt.kind {
            StmtKind::Label(label) => {
                require(!std::mem::replace(&mut self.is_placed[label], true), loc, "a label stands once")?
            }
            StmtKind::Goto(label) => self.jumps.push((label, loc)),
            StmtKind::Break => {
                require(inside.repetition || inside.switch, loc, "a break is in a loop or a switch")?
            }
            StmtKind::Continue => require(inside.repetition, loc, "a continue is in a loop")?,
            StmtKind::Case(..) | StmtKind::Default => require(inside.switch, loc, "a case is in a switch")?,
            StmtKind::Switch(subject, _) => {
                require(types.is_integer(self.ty(subject)), loc, "a switch is on an integer")?
            }
            StmtKind::If(condition, ..)
            | StmtKind::DoWhile(_, condition)
            | StmtKind::For { condition: Some(condition), .. } => {
                require(types.is_scalar(self.ty(condition)), loc, "a condition is a scalar")?
            }
            _ => {}
        }
        inside.repetition |= matches!(stmt.kind, StmtKind::For { .. } | StmtKind::DoWhile(..));
        inside.switch |= matches!(stmt.kind, StmtKind::Switch(..));
        [first, second].into_iter().try_for_each(|list| self.statements(list, inside))
    }

    fn expr(&mut self, id: ExprId, inside: Inside) -> Checked {
        let (kind, loc) = (self.body.kind(id), self.body.exprs[id].loc);
        require(!std::mem::replace(&mut self.is_seen[id], true), loc, "an expression has one parent")?;
        match *kind {
            ExprKind::Statements(ref stmts, _) => self.statements(stmts, inside)?,
            ExprKind::CompoundLiteral(local, _) => self.declare(local, loc)?,
            _ => {}
        }
        let mut checked = Ok(());
        kind.for_each_operand(|operand| {
            checked = checked.and_then(|()| deeper(|| self.expr(operand, inside)))
        });
        checked?;
        let (holds, rule) = self.typing_rule(id);
        require(holds, loc, rule)
    }

    fn typing_rule(&self, id: ExprId) -> (bool, &'static str) {
        use ExprKind::*;
        let (program, types, body, own) = (self.program, &self.program.types, self.body, self.ty(id));
        let (is_pointer, is_scalar) =
            (|expr| types.is_pointer(self.ty(expr)), |expr| types.is_scalar(self.ty(expr)));
        let is_integer = |expr| types.is_integer(self.ty(expr));
        match *body.kind(id) {
            Int(..) | BigInt(_) | Enumerator(..) => {
                (is_integer(id), "an integer constant has an integer type")
            }
            Null | AddressOf(_) | LabelAddress(_) => (is_pointer(id), "an address has a pointer type"),
            Local(local) => (self.is_declared[local], "a local is declared before it is used"),
            Symbol(symbol) => (self.uses.contains(&symbol), "`uses` lists each symbol of a body"),
            Member(outer, index) => {
                let record = types.record_id(self.ty(outer)).map(|id| &types.records[id]);
                (
                    record.is_some_and(|record| (index as usize) < record.fields.len()),
                    "a member is one of its record's",
                )
            }
            Index(base, index) => {
                let has_elements = matches!(
                    types.kind(self.ty(base)),
                    TypeKind::Pointer(_) | TypeKind::Array(..) | TypeKind::Vector(..)
                );
                (has_elements && is_integer(index), "a subscript has elements and an integer")
            }
            Deref(pointer) => (is_pointer(pointer), "only a pointer is followed"),
            Decay(array) => {
                (types.is_array(self.ty(array)) && is_pointer(id), "an array decays to a pointer")
            }
            Convert(operand) => {
                (types.is_void(own) || is_scalar(id) == is_scalar(operand), "a scalar converts to a scalar")
            }
            Unary(UnaryOp::Not, operand) | Conditional(operand, ..) => {
                (is_scalar(operand), "a condition is a scalar")
            }
            Logical(_, left, right) => (is_scalar(left) && is_scalar(right), "a condition is a scalar"),
            Binary(op, left, right) if op.is_shift() => {
                (is_integer(left) && is_integer(right), "a shift has two integers")
            }
            Binary(_, left, right) | Difference(left, right) => {
                let are_alike = is_pointer(left) && is_pointer(right)
                    || program.bare(self.ty(left)) == program.bare(self.ty(right));
                (are_alike, "an operator's operands have one type")
            }
            Offset(_, base, amount) => {
                (is_pointer(base) && is_integer(amount), "a sum has a pointer and an integer")
            }
            Assign(target, _) | Update { target, .. } => {
                (body.is_lvalue(target), "only an lvalue is stored to")
            }
            Call(callee, _) => {
                let function = types.pointee(self.ty(callee)).unwrap_or(self.ty(callee));
                (types.signature(function).is_some(), "only a function is called")
            }
            _ => (true, ""),
        }
    }
}
