//! Constants that have a name or a spelling: enumerators, macros and the lengths of arrays.
//!
//! Each definition is lowered once, before anything else. Its uses take their type and form from it.

use index_vec::IndexVec;

use super::{Context, Lowering};
use crate::analysis::cfg::reachable;
use crate::builtin;
use crate::ctypes::{ArrayLength, EnumId, TypeId, TypeKind};
use crate::go::{BinaryOp, Expr, Package, quote};
use crate::gotypes::{Form, Value};
use crate::integers::INT;
use crate::ir::constant::Constant;
use crate::ir::{
    ConstantId, ConstantKind, ExprId, ExprKind, NamedConstant, Program, StringLiteral, Variable, uncast,
};
use crate::name::Name;
use crate::pointers::Ty;
use crate::source::standard;

impl Context<'_> {
    pub(super) fn define_constants(&mut self) {
        let program = self.go.program;
        let in_types = constants_in_phrases(program);
        for (id, constant) in program.constants.iter_enumerated() {
            let no_symbol = program.symbols.next_idx();
            let lowering =
                Lowering { spells_sizes: !in_types[id], ..Lowering::new(self, no_symbol, &constant.body) };
            let value = { lowering }.definition(constant);
            self.go.constants.push(value);
        }
    }
}

impl Lowering<'_> {
    pub(super) fn enumerator(&mut self, id: EnumId, index: usize, ty: Ty) -> Value {
        let value = self.types.enums[id].enumerators[index].value;
        if self.go.is_wide(ty.c) {
            return self.go.literal(Constant::Int(value), ty.c);
        }
        self.go.used_enums[id].mark();
        let (ty, form) = match self.program.is_named_enum(id) {
            true if !self.go.integers.is_untyped(id) => {
                (Ty::plain(self.program.enum_types[id]), Form::TypedConstant)
            }
            _ => (Ty::plain(self.program.bare(ty.c)), Form::Untyped),
        };
        let ty = if self.holds(ty.c, value) { ty } else { Ty::plain(TypeId::LONG) };
        Value {
            expr: Expr::Name(self.go.names.enumerators[id][index]),
            ty,
            constant: Some(Constant::Int(value)),
            form,
        }
    }

    pub(super) fn named_constant(&mut self, id: ConstantId, expansion: ExprId) -> Value {
        match &self.go.constants[id] {
            Some(value) => Value { expr: self.constant_name(id), ..*value },
            None => self.natural(expansion),
        }
    }

    /// `len(a)`, where the function has the array at hand as a plain Go variable.
    pub(super) fn array_length(&mut self, array: Variable, count: u64) -> Value {
        let number = self.go.literal(Constant::Int(count.into()), TypeId::ULONG);
        let place = match array {
            Variable::Local(id) => self.local_place(id),
            Variable::Symbol(id)
                if self.program.is_defined(id) && self.program.uses[self.symbol].contains(&id) =>
            {
                self.symbol_place(id)
            }
            Variable::Symbol(_) => return number,
        };
        let is_array = matches!(*self.types.kind(place.ty.c), TypeKind::Array(_, length) if length == ArrayLength::Fixed(count));
        if !is_array || !matches!(place.expr, Expr::Local(_) | Expr::Name(_)) {
            return number;
        }
        Value {
            expr: builtin!("len").call([place.expr]),
            ty: Ty::plain(INT),
            form: Form::TypedConstant,
            ..number
        }
    }

    fn constant_name(&self, id: ConstantId) -> Expr {
        let NamedConstant { name, kind, .. } = self.program.constants[id];
        if kind != ConstantKind::Library {
            return Expr::Name(self.go.names.constants[id]);
        }
        match standard::find(name.as_str()).and_then(|listed| listed.in_math) {
            Some(in_math) => Expr::Imported(Package::math(), Name::new(in_math)),
            None => Expr::Imported(Package::std(), name),
        }
    }

    fn definition(&mut self, constant: &NamedConstant) -> Option<Value> {
        let root = constant.body.value?;
        if let ExprKind::String(text) = self.body.kind(root) {
            return Some(Value::plain(Expr::literal(quote(text)), self.c_type(root)));
        }
        let mut value = self.natural(root);
        if constant.kind == ConstantKind::Library {
            value = self.go.literal(value.constant?, self.c_type(root));
        }
        if value.constant.is_none() || value.form == Form::Computed {
            return None;
        }
        match constant.kind {
            ConstantKind::Phrase => self.phrase(value),
            _ => Some(value),
        }
    }

    /// An integer constant without conversions, which a length or an enumerator does not need.
    /// That takes typed operands of at most one type, which holds the result of every step.
    fn phrase(&mut self, mut value: Value) -> Option<Value> {
        let mut typed = None;
        for expr in self.body.exprs.indices() {
            if let ExprKind::Named(..) | ExprKind::Enumerator(..) = self.body.kind(expr)
                && let operand = self.natural(expr)
                && operand.is_typed()
                && !self.go.same_type(*typed.get_or_insert(operand.ty), operand.ty)
            {
                return None;
            }
        }
        let is_exact = |expr| {
            let c = self.c_type(expr);
            self.is_modular(c)
                && !self.go.is_plain_char(c)
                && typed.is_none_or(|ty| self.constant(expr).is_some_and(|n| self.holds(ty.c, n)))
        };
        const MAX_NODES: usize = 200;
        if self.body.exprs.len() > MAX_NODES
            || !self.body.exprs.indices().all(is_exact)
            || !self.is_modular(value.ty.c)
            || value.expr.has_call()
        {
            return None;
        }
        drop_conversions(&mut value.expr);
        (value.ty, value.form) = match typed {
            Some(ty) => (ty, Form::TypedConstant),
            None => (value.ty, Form::Untyped),
        };
        Some(value)
    }

    /// Whether a pointer is a string literal, which Go may see as a constant.
    pub fn is_string_literal(&self, expr: ExprId) -> bool {
        matches!(*self.body.kind(uncast(self.types, self.body, expr)), ExprKind::Decay(array)
            if matches!(self.body.kind(array), ExprKind::String(_)))
    }

    /// Puts the names of macros into the Go string that `value` holds for the literal.
    pub fn with_named_parts(&self, text: &StringLiteral, mut value: Value) -> Value {
        if !text.named_parts.is_empty() {
            let forms = [text.to_vec(), [&text[..], &[0]].concat()].map(|bytes| (quote(&bytes), bytes));
            self.respell(&mut value.expr, text, &forms);
        }
        value
    }

    fn respell(&self, expr: &mut Expr, text: &StringLiteral, forms: &[(String, Vec<u8>)]) {
        let Some((_, bytes)) = forms.iter().find(|(quoted, _)| expr.is_literal(quoted)) else {
            return expr.for_each_operand_mut(|operand| self.respell(operand, text, forms));
        };
        let plain = |bytes: &[u8]| (!bytes.is_empty()).then(|| Expr::literal(quote(bytes)));
        let (mut terms, mut done) = (Vec::new(), 0);
        for (range, id) in &text.named_parts {
            terms.extend(plain(&bytes[done..range.start]));
            terms.push(self.constant_name(*id));
            done = range.end;
        }
        terms.extend(plain(&bytes[done..]));
        if let Some(sum) = terms.into_iter().reduce(|sum, term| sum.binary(BinaryOp::Add, term)) {
            *expr = sum;
        }
    }
}

/// The lengths of arrays and the values of enumerators, and the constants that they use.
fn constants_in_phrases(program: &Program) -> IndexVec<ConstantId, bool> {
    let phrases =
        program.constants.indices().filter(|&id| program.constants[id].kind == ConstantKind::Phrase);
    reachable(program.constants.len(), phrases, |id| {
        program.constants[id]
            .body
            .exprs
            .iter()
            .filter_map(|expr| if let ExprKind::Named(used, _) = expr.kind { Some(used) } else { None })
    })
}

fn drop_conversions(expr: &mut Expr) {
    expr.for_each_operand_mut(drop_conversions);
    if let Expr::Convert(_, operand) = expr {
        *expr = std::mem::replace(operand, Expr::literal(0));
    }
}
