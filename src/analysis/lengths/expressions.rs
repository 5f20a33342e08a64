//! The values of expressions, and the accesses that they make.

use super::polynomial::{Polynomial, Unknown};
use super::state::{State, Value};
use super::{MAX_STEPS, Need, Run};
use crate::ctypes::TypeId;
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, ExprId, ExprKind, Mapping, Role, SymbolId, UnaryOp};

impl Run<'_> {
    pub fn constant(&self, expr: ExprId) -> Option<i128> {
        evaluate(&self.program.types, self.body, expr)?.as_int()
    }

    fn size_of(&self, ty: TypeId) -> Option<i128> {
        let types = &self.program.types;
        if types.is_void(ty) { Some(1) } else { types.size_of(ty).map(i128::from) }
    }

    fn element_size(&self, pointer: ExprId) -> Option<i128> {
        let (types, ty) = (&self.program.types, self.body.exprs[pointer].ty);
        self.size_of(types.pointee(ty).or(types.element(ty))?)
    }

    pub fn value(&mut self, expr: ExprId, state: &mut State) -> Value {
        self.steps += 1;
        if self.steps >= MAX_STEPS {
            state.certainty = None;
            return Value::Other;
        }
        // A condition inside another expression does not decide whether a loop goes on.
        let tested_loop = self.tested_loop.take();
        let value = crate::stack::deeper(|| self.evaluate(expr, state));
        self.tested_loop = tested_loop;
        self.note_step_before(&value, state);
        if value.amount().is_some_and(Polynomial::is_small) {
            return value;
        }
        self.lose(&value);
        self.any(self.body.exprs[expr].ty, state)
    }

    fn evaluate(&mut self, expr: ExprId, state: &mut State) -> Value {
        use ExprKind::*;
        let ty = self.body.exprs[expr].ty;
        match *self.body.kind(expr) {
            Int(..) | Enumerator(..) | Named(..) => {
                self.constant(expr).map_or(Value::Other, |value| Value::Number(Polynomial::constant(value)))
            }
            Local(local) => state.values.get(&local).cloned().unwrap_or(Value::Other),
            Member(..) | Index(..) | Deref(_) | ComplexPart(..) => self.access_place(expr, state),
            AddressOf(place) | Decay(place) => self.address(place, state),
            Convert(operand) => {
                let value = self.value(operand, state);
                self.converted(value, self.body.exprs[operand].ty, ty, state)
            }
            Offset(op, base, amount) => {
                let [pointer, amount] = [base, amount].map(|operand| self.value(operand, state));
                self.moved(&pointer, op, &amount, self.element_size(base))
            }
            Difference(left, right) => match [left, right].map(|operand| self.value(operand, state)) {
                [Value::Pointer(a, x), Value::Pointer(b, y)] if a == b => self
                    .element_size(left)
                    .and_then(|size| x.minus(&y).divided(size))
                    .map_or(Value::Other, Value::Number),
                // A distance from another object can lead back into this one.
                values => values.iter().fold(Value::Other, |other, value| (self.lose(value), other).1),
            },
            Unary(UnaryOp::Negate, operand) => {
                let value = self.value(operand, state);
                self.arithmetic(BinaryOp::Sub, &Value::Number(Polynomial::default()), &value, ty, state)
            }
            Binary(op, left, right) if !op.is_comparison() => {
                let [a, b] = [left, right].map(|operand| self.value(operand, state));
                self.arithmetic(op, &a, &b, ty, state)
            }
            Binary(..) | Logical(..) | Unary(UnaryOp::Not, _) => self.choice(expr, None, state),
            Conditional(condition, then, otherwise) => self.choice(condition, Some([then, otherwise]), state),
            Assign(target, value) => {
                let value = self.value(value, state);
                self.assign(target, value, state)
            }
            Update { op, target, value, yields_old } => {
                let [old, amount] = [target, value].map(|operand| self.value(operand, state));
                let new = match self.program.types.is_pointer(ty) {
                    true => self.moved(&old, op, &amount, self.element_size(target)),
                    false => self.arithmetic(op, &old, &amount, ty, state),
                };
                // Any other place has been evaluated and accessed already.
                if matches!(self.body.kind(target), Local(_)) {
                    self.assign(target, new.clone(), state);
                }
                if yields_old { old } else { new }
            }
            Comma(left, right) => {
                self.value(left, state);
                self.value(right, state)
            }
            Call(callee, ref args) => self.call(callee, args, state),
            Statements(ref stmts, value) => {
                match self.statements(stmts, Some(state.clone())) {
                    Some(after) => *state = after,
                    None => state.certainty = None,
                }
                value.map_or(Value::Other, |value| self.value(value, state))
            }
            ref other => {
                other.for_each_operand(|operand| {
                    let value = self.value(operand, state);
                    self.lose(&value);
                });
                Value::Other
            }
        }
    }

    /// The value of one of `branches`, or without them, of the condition itself.
    fn choice(&mut self, condition: ExprId, branches: Option<[ExprId; 2]>, state: &mut State) -> Value {
        let mut outcomes = self.test(condition, Some(state.clone()));
        let values = [0, 1].map(|side| match (&mut outcomes[side], branches) {
            (Some(state), Some(branches)) => self.value(branches[side], state),
            _ => Value::Number(Polynomial::constant(1 - side as i128)),
        });
        let (certainty, [holds, fails]) = (state.certainty.take(), outcomes);
        *state = self.meet(holds.clone(), fails.clone()).unwrap_or_else(|| state.clone());
        let may_jump =
            |&part: &ExprId| self.body.contains(part, |kind| matches!(kind, ExprKind::Statements(..)));
        state.certainty = certainty.filter(|_| !branches.iter().flatten().any(may_jump));
        match (&holds, &fails) {
            (Some(a), Some(b)) => self.either([(&values[0], a), (&values[1], b)], &mut state.facts),
            _ => values[usize::from(holds.is_none())].clone(),
        }
    }

    fn assign(&mut self, target: ExprId, value: Value, state: &mut State) -> Value {
        match *self.body.kind(target) {
            ExprKind::Local(local) => self.set(local, value.clone(), state),
            _ => {
                self.lose(&value);
                self.access_place(target, state);
            }
        }
        // A bit-field may cut the number.
        if matches!(self.body.kind(target), ExprKind::Member(..)) { Value::Other } else { value }
    }

    fn is_array_of(&self, param: usize, element: TypeId) -> bool {
        let target = self.program.types.pointee(self.body.locals[self.body.params[param]].ty);
        target.is_some_and(|target| self.program.bare(target) == self.program.bare(element))
    }

    fn access_place(&mut self, place: ExprId, state: &mut State) -> Value {
        let (types, mut whole) = (&self.program.types, place);
        // A caller may cut a struct short behind the member, and a bit-field may end in its first byte.
        let mut end = if matches!(self.body.kind(place), ExprKind::Member(..)) {
            Some(1)
        } else {
            self.size_of(self.body.exprs[place].ty)
        };
        while let ExprKind::Member(outer, index) = *self.body.kind(whole) {
            let offset = types
                .record_id(self.body.exprs[outer].ty)
                .map(|id| types.records[id].fields[index as usize].offset);
            (end, whole) = (end.zip(offset).map(|(end, offset)| end + i128::from(offset)), outer);
        }
        let address = self.address(whole, state);
        self.note_step_before(&address, state);
        match self.size_of(self.body.exprs[whole].ty).zip(end) {
            Some((size, end)) => {
                // An element of an array of structs is there as a whole.
                let is_element = matches!(address, Value::Pointer(param, _) if self.is_array_of(param, self.body.exprs[whole].ty));
                let bytes = Polynomial::constant(if is_element { size } else { end });
                self.may_access(&address, &Polynomial::constant(size), state);
                self.must_access(&address, Need { bytes, conditions: Vec::new() }, state);
            }
            None => self.lose(&address),
        }
        if let (Value::Pointer(param, _), true) =
            (address, self.program.types.is_integer(self.body.exprs[place].ty))
        {
            self.loads.insert(self.next_unknown, param);
            return self.any(self.body.exprs[place].ty, state);
        }
        Value::Other
    }

    fn address(&mut self, place: ExprId, state: &mut State) -> Value {
        let types = &self.program.types;
        match *self.body.kind(place) {
            ExprKind::Deref(pointer) => self.value(pointer, state),
            ExprKind::Index(base, index) => {
                let is_pointer = types.is_pointer(self.body.exprs[base].ty);
                let start = if is_pointer { self.value(base, state) } else { self.address(base, state) };
                let index = self.value(index, state);
                self.moved(&start, BinaryOp::Add, &index, self.element_size(base))
            }
            ExprKind::Member(outer, index) => {
                let (start, record) =
                    (self.address(outer, state), types.record_id(self.body.exprs[outer].ty));
                let offset = record.map(|id| i128::from(types.records[id].fields[index as usize].offset));
                self.moved(&start, BinaryOp::Add, &Value::Number(Polynomial::constant(1)), offset)
            }
            ExprKind::ComplexPart(_, whole) => {
                let start = self.address(whole, state);
                self.moved(&start, BinaryOp::Add, &Value::Other, None)
            }
            ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::String(_) => Value::Other,
            _ => (self.value(place, state), Value::Other).1,
        }
    }

    fn moved(&mut self, pointer: &Value, op: BinaryOp, amount: &Value, size: Option<i128>) -> Value {
        let Value::Pointer(_, offset) = pointer else { return Value::Other };
        pointer.with(match (amount, size) {
            (Value::Number(amount), Some(size)) => {
                offset.plus(&amount.scaled(if op == BinaryOp::Add { size } else { -size }))
            }
            _ => self.unknown(),
        })
    }

    fn converted(&mut self, value: Value, from: TypeId, to: TypeId, state: &mut State) -> Value {
        let types = &self.program.types;
        match (&value, types.int_range(from), types.int_range(to)) {
            (Value::Pointer(..), ..) if types.is_pointer(to) || types.is_void(to) => value,
            (Value::Number(number), Some(from), Some(to)) => {
                let fits = to.bits >= from.bits.min(32)
                    && (to.bits > from.bits || to.bits >= 32 || to.signed == from.signed);
                // A large unsigned number may be a negative one in disguise, unless it is a count.
                let may_turn =
                    to.signed && to.bits <= from.bits && !from.signed && !number.precedes(self.first_local());
                let keeps_sign = to.signed || !from.signed || self.relies_on(number, state);
                if to.bits - u32::from(to.signed) < from.bits - u32::from(from.signed)
                    && number.as_constant().is_none()
                {
                    self.relies_on_width(number, to.bits - u32::from(to.signed), state);
                }
                if fits && keeps_sign && !may_turn { value } else { Value::Other }
            }
            _ => (self.lose(&value), Value::Other).1,
        }
    }

    fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: &Value,
        right: &Value,
        ty: TypeId,
        state: &mut State,
    ) -> Value {
        let range = self.program.types.int_range(ty).filter(|range| range.bits >= 32);
        let (Value::Number(a), Value::Number(b), Some(range)) = (left, right, range) else {
            return Value::Other;
        };
        let power = b.as_constant().filter(|shift| (0..32).contains(shift)).map(|shift| 1 << shift);
        let divisor =
            if op == BinaryOp::Shr { power } else { b.as_constant().filter(|&divisor| divisor > 0) };
        let (result, bounds) = match op {
            BinaryOp::Add => (a.plus(b), Vec::new()),
            BinaryOp::Sub if range.signed || self.relies_on(&a.minus(b), state) => (a.minus(b), Vec::new()),
            BinaryOp::Mul => (a.times(b), Vec::new()),
            BinaryOp::Shl if let Some(power) = power => (a.scaled(power), Vec::new()),
            BinaryOp::Div | BinaryOp::Shr
                if let Some(divisor) = divisor
                    && self.relies_on(a, state) =>
            {
                let quotient = self.unknown();
                let rest = a.minus(&quotient.scaled(divisor));
                (quotient.clone(), vec![quotient, rest.scaled(-1).shifted(divisor - 1), rest])
            }
            // Nothing follows a division by zero.
            BinaryOp::Rem if self.relies_on(a, state) && self.relies_on(b, state) => {
                let rest = self.unknown();
                (rest.clone(), vec![a.minus(&rest), b.minus(&rest).shifted(-1), rest])
            }
            BinaryOp::And if b.as_constant() >= Some(0) || !range.signed => {
                let part = self.unknown();
                let below_left = state.facts.proves(a).then(|| a.minus(&part));
                (part.clone(), below_left.into_iter().chain([b.minus(&part), part]).collect())
            }
            _ => return Value::Other,
        };
        bounds.iter().for_each(|bound| state.facts.add(bound));
        if !range.signed
            && matches!(op, BinaryOp::Add | BinaryOp::Mul | BinaryOp::Shl)
            && result.as_constant().is_none()
        {
            self.relies_on_width(&result, range.bits, state);
        }
        // A constant that overflows has wrapped.
        let wraps = result.as_constant().is_some_and(|value| value.abs() >> (range.bits - 1).min(62) != 0);
        if wraps { Value::Other } else { Value::Number(result) }
    }

    fn call(&mut self, callee: ExprId, args: &[ExprId], state: &mut State) -> Value {
        let values: Vec<Value> = args.iter().map(|&arg| self.value(arg, state)).collect();
        let has_pointers = values.iter().any(|value| matches!(value, Value::Pointer(..)));
        match *self.body.kind(callee) {
            ExprKind::Symbol(_) if !has_pointers || self.trials > 0 => {}
            ExprKind::Symbol(id) if let Some(mapping) = self.program.mapping(id) => {
                return self.library_call(id, mapping, &values, state);
            }
            ExprKind::Symbol(id)
                if self.program.is_function(id) && !self.lengths.calls.share_cycle(id, self.symbol) =>
            {
                self.direct_call(id, &values, state)
            }
            _ => {
                self.value(callee, state);
                values.iter().for_each(|value| self.lose(value));
            }
        }
        Value::Other
    }

    fn library_call(
        &mut self,
        id: SymbolId,
        mapping: &Mapping,
        values: &[Value],
        state: &mut State,
    ) -> Value {
        let types = &self.program.types;
        let params =
            types.signature(self.program.symbols[id].ty).map_or(&[][..], |signature| &signature.params);
        for (position, pointer) in values.iter().enumerate() {
            if let &Value::Pointer(param, _) = pointer {
                let target = params.get(position).and_then(|&ty| types.pointee(ty));
                self.findings[param].stops_at_nul |= target.is_none_or(|target| !types.is_void(target));
            }
            let mut sizes =
                mapping.params.get(position).into_iter().flat_map(|passing| passing.sizes()).peekable();
            let one = sizes.peek().map(|_| Polynomial::constant(1));
            match sizes.fold(one, |product, size| Some(product?.times(values.get(size)?.amount()?))) {
                Some(bytes) if matches!(mapping.role, Some(Role::Copy | Role::Fill)) => {
                    self.access(pointer, bytes, state)
                }
                Some(bytes) => self.may_access(pointer, &bytes, state),
                None => self.lose(pointer),
            }
        }
        match mapping.result.into.and_then(|source| values.get(usize::from(source))) {
            Some(source) => self.moved(source, BinaryOp::Add, &Value::Other, None),
            None => Value::Other,
        }
    }

    fn direct_call(&mut self, callee: SymbolId, values: &[Value], state: &mut State) {
        let extents = self.lengths.of(callee);
        let argument = |position: Unknown| match values.get(position as usize)? {
            Value::Number(number) => Some(number.clone()),
            _ => None,
        };
        let is_natural =
            |&param: &Unknown| argument(param).is_some_and(|number| self.proves(&state.facts, &number));
        let limits_hold = extents.assumed.iter().all(is_natural);
        for (position, pointer) in values.iter().enumerate() {
            let extent = extents.params.get(position).cloned().unwrap_or_default();
            match extent.limit.and_then(|limit| limit.substituted(&argument)).filter(|_| limits_hold) {
                Some(limit) if limit.as_constant() == Some(0) => {}
                Some(limit) if extent.is_range => self.may_access(pointer, &limit, state),
                Some(limit) => {
                    let last = self.moved(pointer, BinaryOp::Add, &Value::Number(limit.shifted(-1)), Some(1));
                    self.may_access(pointer, &Polynomial::default(), state);
                    self.may_access(&last, &Polynomial::constant(1), state);
                }
                None => self.lose(pointer),
            }
            for need in &extent.needs {
                let conditions = need.conditions.iter().cloned().chain([need.bytes.shifted(-1)]);
                let conditions = conditions.map(|condition| condition.substituted(&argument)).collect();
                if let (Some(bytes), Some(conditions)) = (need.bytes.substituted(&argument), conditions) {
                    self.must_access(pointer, Need { bytes, conditions }, state);
                }
            }
            if let &Value::Pointer(param, ref offset) = pointer {
                self.findings[param].steps_before |= extent.steps_before && offset.as_constant() == Some(0);
                self.findings[param].is_optional |= extent.is_optional;
                self.findings[param].stops_at_nul |= extent.stops_at_nul;
            }
        }
    }
}
