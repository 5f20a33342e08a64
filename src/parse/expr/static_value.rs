//! The initialisers of static objects (C11 6.6p7).
//!
//! An initialiser is copied into a body of its own. On the way, each read of a `const` object or a
//! temporary is replaced by the value that it was given, as gcc's folding does, and a compound
//! literal whose address is taken becomes a symbol. Whatever else reads memory is not constant.

use std::mem;

use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::constant::{Constant, evaluate};
use crate::ir::*;
use crate::parse::{Parsed, Parser};
use crate::source::Loc;
use crate::stack::deeper;

/// The error is the place of what is not constant.
type Copied = Result<ExprId, Loc>;

impl Parser<'_> {
    pub(in crate::parse) fn static_value(&mut self, value: ExprId) -> Parsed<Box<Body>> {
        self.try_static_value(value)
            .or_else(|loc| self.error(loc, "the initialiser of a static object must be constant"))
    }

    /// Also folds what only gcc takes for constant.
    pub(in crate::parse) fn evaluate_leniently(&mut self, value: ExprId) -> Option<Constant> {
        self.evaluate(value).or_else(|| {
            let body = self.try_static_value(value).ok()?;
            evaluate(&self.types, &body, body.value?)
        })
    }

    fn try_static_value(&mut self, value: ExprId) -> Result<Box<Body>, Loc> {
        let source = mem::take(&mut self.frame.body);
        let result = self.body_of(&source, value);
        self.frame.body = source;
        result
    }

    fn body_of(&mut self, source: &Body, value: ExprId) -> Result<Box<Body>, Loc> {
        let outer = mem::take(&mut self.frame.body);
        let result = self.copy_value(source, value);
        let body = mem::replace(&mut self.frame.body, outer);
        Ok(Box::new(Body { value: Some(result?), ..body }))
    }

    fn copy_value(&mut self, source: &Body, id: ExprId) -> Copied {
        use ExprKind::*;
        let Expr { ref kind, ty, loc } = source.exprs[id];
        match *kind {
            Int(count, IntStyle::LengthOf(_)) => Ok(self.integer(count.into(), ty, loc)),
            Int(..) | BigInt(_) | Float(_) | LongDouble(_) | String(_) | Null | Enumerator(..)
            | LabelAddress(_) => Ok(self.node(kind.clone(), ty, loc)),
            _ => deeper(|| self.copy_operation(source, id)),
        }
    }

    fn copy_operation(&mut self, source: &Body, id: ExprId) -> Copied {
        use ExprKind::*;
        let Expr { ref kind, ty, loc } = source.exprs[id];
        match *kind {
            Local(_) | Symbol(_) | Member(..) | Index(..) | Deref(_) | CompoundLiteral(..)
            | Statements(..) => {
                let value = self.read(source, id, &mut Vec::new(), ty).map_err(|_| loc)?;
                Ok(self.folded(value))
            }
            AddressOf(_) | Decay(_) => self.copy_with(source, id, Self::copy_place),
            Conditional(condition, then, otherwise) => {
                let condition = self.copy_value(source, condition)?;
                let kind = match self.truth(condition) {
                    Some(holds) => {
                        return self.copy_value(source, if holds { then } else { otherwise });
                    }
                    None => Conditional(
                        condition,
                        self.copy_value(source, then)?,
                        self.copy_value(source, otherwise)?,
                    ),
                };
                Ok(self.node(kind, ty, loc))
            }
            Logical(op, left, right) => {
                let left = self.copy_value(source, left)?;
                let decisive = op == LogicalOp::Or;
                if self.truth(left) == Some(decisive) {
                    return Ok(self.integer(decisive.into(), ty, loc));
                }
                let kind = Logical(op, left, self.copy_value(source, right)?);
                let both = self.node(kind, ty, loc);
                Ok(self.folded(both))
            }
            Call(callee, ref arguments) => {
                let Symbol(function) = source.exprs[callee].kind else {
                    return Err(loc);
                };
                let arguments: Result<Vec<_>, _> =
                    arguments.iter().map(|&argument| self.copy_value(source, argument)).collect();
                self.fold_call(self.unit.symbols[function].name, &arguments?, ty, loc).ok_or(loc)
            }
            ComplexPart(which, operand) => {
                let operand = self.copy_value(source, operand)?;
                self.checked_part(which, operand, loc).map_err(|_| loc)
            }
            Binary(op, ..) => {
                let copy = self.copy_with(source, id, Self::copy_value)?;
                let divides = matches!(op, BinaryOp::Div | BinaryOp::Rem);
                match *self.kind_of(copy) {
                    Binary(_, _, right) if divides && self.evaluate(right) == Some(Constant::Int(0)) => {
                        Err(loc)
                    }
                    _ => Ok(copy),
                }
            }
            Named(..)
            | Aggregate(_)
            | Convert(_)
            | Bitcast(_)
            | Unary(..)
            | Offset(..)
            | Difference(..)
            | Intrinsic(self::Intrinsic::MakeComplex, _) => self.copy_with(source, id, Self::copy_value),
            _ => Err(loc),
        }
    }

    fn copy_with(
        &mut self,
        source: &Body,
        id: ExprId,
        mut copy_operand: impl FnMut(&mut Self, &Body, ExprId) -> Copied,
    ) -> Copied {
        let mut expr = source.exprs[id].clone();
        let mut outcome = Ok(());
        expr.kind.for_each_operand_mut(|operand| {
            outcome = outcome.and_then(|()| copy_operand(self, source, *operand).map(|copy| *operand = copy))
        });
        outcome.map(|()| self.frame.body.exprs.push(expr))
    }

    /// `None` for an address, which may be that of a missing weak symbol.
    fn truth(&self, condition: ExprId) -> Option<bool> {
        Some(!self.evaluate(condition)?.is_zero())
    }

    fn copy_place(&mut self, source: &Body, id: ExprId) -> Copied {
        use ExprKind::*;
        let Expr { ref kind, ty, loc } = source.exprs[id];
        match *kind {
            Symbol(symbol) if !self.unit.symbols[symbol].flags.contains(SymbolFlags::THREAD_LOCAL) => {
                Ok(self.node(kind.clone(), ty, loc))
            }
            String(_) | Deref(_) => self.copy_with(source, id, Self::copy_value),
            Member(..) | ComplexPart(..) => deeper(|| self.copy_with(source, id, Self::copy_place)),
            Index(base, _) => self.copy_with(source, id, |parser, source, operand| {
                if operand == base && !parser.types.is_pointer(source.exprs[base].ty) {
                    deeper(|| parser.copy_place(source, operand))
                } else {
                    parser.copy_value(source, operand)
                }
            }),
            CompoundLiteral(_, value) => {
                let body = self.body_of(source, value)?;
                Ok(self.static_literal(body, ty, loc))
            }
            _ => Err(loc),
        }
    }

    /// The subobject of type `ty` that `path` selects, from its last index to its first.
    fn read(&mut self, source: &Body, mut id: ExprId, path: &mut Vec<u64>, ty: TypeId) -> Copied {
        use ExprKind::*;
        loop {
            let Expr { ref kind, ty: own_ty, loc } = source.exprs[id];
            id = match (kind, path.last().copied()) {
                (&Member(record, index), _) => {
                    let record_id = self.types.record_id(source.exprs[record].ty).ok_or(loc)?;
                    if self.types.records[record_id].fields[index as usize].bits.is_some() {
                        return Err(loc);
                    }
                    path.push(index.into());
                    record
                }
                (&Index(base, index), _) if !self.types.is_pointer(source.exprs[base].ty) => {
                    let index = self.copy_value(source, index)?;
                    path.push(self.evaluate(index).and_then(Constant::as_int).ok_or(loc)? as u64);
                    base
                }
                (&Deref(pointer), _) => match source.exprs[pointer].kind {
                    AddressOf(place) => place,
                    Decay(array) => {
                        path.push(0);
                        array
                    }
                    _ => return Err(loc),
                },
                (&CompoundLiteral(_, value), _) => value,
                (Local(local), _) => *self.frame.known.get(local).filter(|&&value| value < id).ok_or(loc)?,
                (&Statements(ref stmts, Some(value)), _)
                    if stmts.iter().all(|stmt| matches!(stmt.kind, StmtKind::Declare(..))) =>
                {
                    value
                }
                (Statements(..) | Index(..), _) => return Err(loc),
                (&Symbol(symbol), _) => return self.read_symbol(symbol, path, ty, loc),
                (_, None) => return self.copy_value(source, id),
                (&Conditional(condition, then, otherwise), _) => {
                    let condition = self.copy_value(source, condition)?;
                    if self.truth(condition).ok_or(loc)? { then } else { otherwise }
                }
                (String(bytes), Some(index)) => return Ok(self.string_unit(bytes, index, ty, loc)),
                (Aggregate(values), Some(index)) => {
                    match values.binary_search_by_key(&index, |value| value.0) {
                        Ok(position) => {
                            path.pop();
                            values[position].1
                        }
                        Err(_) if self.is_union(own_ty) && !values.is_empty() => return Err(loc),
                        Err(_) => return Ok(self.zero(ty, loc)),
                    }
                }
                _ => return Err(loc),
            };
        }
    }

    fn read_symbol(&mut self, id: SymbolId, path: &mut Vec<u64>, ty: TypeId, loc: Loc) -> Copied {
        let symbol = &mut self.unit.symbols[id];
        if self.types.qualifiers(symbol.ty) - Qualifiers::RESTRICT != Qualifiers::CONST {
            return Err(loc);
        }
        let definition = mem::replace(&mut symbol.definition, Definition::None);
        let result = match &definition {
            Definition::Body(body) => {
                body.value.ok_or(loc).and_then(|value| self.read(body, value, path, ty))
            }
            _ => Err(loc),
        };
        self.unit.symbols[id].definition = definition;
        result
    }
}
