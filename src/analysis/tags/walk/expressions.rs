//! The tags that each expression may have, and its accesses to the union.

use super::*;

impl Walk<'_, '_> {
    /// For a value that is at most compared, so that a new object stays unseen.
    pub(super) fn discard(&mut self, expr: ExprId) {
        self.evaluate(expr);
    }

    /// For a value that goes somewhere.
    pub(super) fn value(&mut self, expr: ExprId) -> Known {
        let known = self.evaluate(expr);
        let target = |pointer: ExprId| self.types.pointee(self.body.exprs[pointer].ty);
        let holds_subject = |ty| holds(self.types, ty, self.context.subject.holder);
        self.findings.is_replaced |= self.context.copies_untyped
            && self.given_back != Some(expr)
            && matches!(self.body.kind(expr), ExprKind::Convert(_))
            && target(expr).is_some_and(|ty| !holds_subject(ty))
            && target(uncast(self.types, self.body, expr)).is_some_and(holds_subject);
        if self.context.program.role_of_call(self.body, uncast(self.types, self.body, expr))
            == Some(Role::Fill)
        {
            self.expose_new_objects();
        }
        let source = match *self.body.kind(uncast(self.types, self.body, expr)) {
            ExprKind::AddressOf(place) | ExprKind::Assign(place, _) => place,
            _ => uncast(self.types, self.body, expr),
        };
        match self.path(source).filter(|_| known.is_new) {
            Some(path) => {
                self.learn(path, Known { is_new: false, ..known.clone() });
                Known { is_new: false, ..known }
            }
            None => known,
        }
    }

    /// C does not say which of these goes first.
    pub(super) fn unordered(&mut self, operands: &[ExprId]) {
        let body = self.body;
        let with_effects = Vec::from_iter(
            operands.iter().copied().filter(|&operand| body.contains(operand, ExprKind::has_effect)),
        );
        let has_other = |own: ExprId| {
            operands.iter().any(|&other| {
                other != own
                    && (self.is_subject(body.exprs[other].ty)
                        && self.types.is_pointer(body.exprs[other].ty)
                        && body.contains(own, |kind| matches!(kind, ExprKind::Call(..)))
                        || body.contains(other, |kind| matches!(kind, ExprKind::Member(..))))
            })
        };
        for operand in Vec::from_iter(with_effects.into_iter().filter(|&operand| has_other(operand))) {
            body.walk_expr(operand, &mut |node| self.forget(node));
        }
    }

    pub(super) fn evaluate(&mut self, expr: ExprId) -> Known {
        deeper(|| self.by_kind(expr))
    }

    pub(super) fn by_kind(&mut self, expr: ExprId) -> Known {
        let (ty, unknown) = (self.body.exprs[expr].ty, Known::of(Tags::all()));
        match *self.body.kind(expr) {
            ExprKind::Null => Known::default(),
            ExprKind::Convert(operand)
                if self.types.is_pointer(ty) && self.types.is_pointer(self.body.exprs[operand].ty) =>
            {
                self.evaluate(operand)
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                self.unordered(&[left, right]);
                [left, right].into_iter().for_each(|operand| self.discard(operand));
                unknown
            }
            ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _) => {
                let failed = self.test(expr);
                self.join(failed);
                unknown
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                let failed = self.test(condition);
                let first = self.value(then);
                let after = std::mem::replace(&mut self.facts, failed);
                let second = self.value(otherwise);
                self.join(after);
                first.merge(&second)
            }
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.value(second)
            }
            ExprKind::Statements(ref stmts, value) => {
                self.statements(stmts);
                value.map_or(unknown, |value| self.value(value))
            }
            ExprKind::Assign(target, value) => self.assignment(expr, target, value),
            ExprKind::Update { target, value, .. } => {
                self.unordered(&[target, value]);
                self.value(value);
                self.place(target, [true, true]);
                self.forget(Node::Expr(expr));
                unknown
            }
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => {
                let has_member = self.place(place, [true, true]);
                self.findings.has_member_address |= has_member;
                // A struct can be found from any of its members.
                if self.body.root(self.types, place) != place {
                    self.expose_new_objects();
                }
                if self.types.is_pointer(self.body.exprs[place].ty)
                    || !self.is_subject(self.body.exprs[place].ty)
                {
                    unknown
                } else {
                    self.known(self.path(place))
                }
            }
            ExprKind::Call(callee, ref args) => self.call(expr, callee, args),
            ExprKind::Aggregate(ref entries) if self.is_subject(ty) => self.initialiser(entries),
            ExprKind::CompoundLiteral(_, value) => {
                let known = self.value(value);
                self.forget(Node::Expr(expr));
                known
            }
            ExprKind::Local(_)
            | ExprKind::Symbol(_)
            | ExprKind::Member(..)
            | ExprKind::Deref(_)
            | ExprKind::Index(..) => {
                self.place(expr, [true, false]);
                let mut known = if self.is_subject(ty) { self.known(self.path(expr)) } else { unknown };
                // A struct that is replaced may get another tag, whatever leads to it.
                if let Some(link) = self.link(expr).filter(|_| !self.findings.is_replaced) {
                    known.tags = known.tags.intersection(self.findings.links.entry(link).or_default());
                }
                Known { is_new: known.is_new && self.types.is_pointer(ty), ..known }
            }
            ref other => {
                let mut operands = Vec::new();
                other.for_each_operand(|operand| operands.push(operand));
                self.unordered(&operands);
                operands.into_iter().for_each(|operand| _ = self.value(operand));
                self.forget(Node::Expr(expr));
                unknown
            }
        }
    }

    /// Notes that an lvalue is read, written or both, and says whether it lies in the union.
    pub(super) fn place(&mut self, place: ExprId, [reads, writes]: [bool; 2]) -> bool {
        let Subject { union, tag, .. } = self.context.subject;
        self.findings.is_refuted |= writes && self.holder_of(place, tag).is_some();
        if let Some(link) = self.link(place).filter(|_| reads && writes) {
            self.note_link(link, &Known::of(Tags::all()));
        }
        match *self.body.kind(place) {
            ExprKind::Member(outer, member) if let Some(whole) = self.holder_of(outer, union) => {
                let known = self.object(whole);
                for (tags, _) in [(&mut self.findings.reads, reads), (&mut self.findings.writes, writes)]
                    .into_iter()
                    .filter(|access| access.1)
                {
                    let tags = tags.entry(member).or_default();
                    *tags = tags.union(&known.tags);
                }
                match self.path(whole) {
                    Some(path) => self.learn(path, Known { is_new: false, ..known }),
                    None => self.expose_new_objects(),
                }
                true
            }
            ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => {
                deeper(|| self.place(outer, [reads, writes]))
            }
            ExprKind::Index(base, index) => {
                self.unordered(&[base, index]);
                self.value(index);
                if self.types.is_pointer(self.body.exprs[base].ty) {
                    self.value(base);
                    return false;
                }
                deeper(|| self.place(base, [reads, writes]))
            }
            ExprKind::Deref(pointer) => {
                self.discard(pointer);
                false
            }
            ExprKind::Local(_) | ExprKind::Symbol(_) => false,
            _ => {
                self.value(place);
                false
            }
        }
    }

    /// The position of `place` in the struct, if it is a pointer to another of its kind.
    fn link(&self, place: ExprId) -> Option<u32> {
        let ExprKind::Member(_, index) = *self.body.kind(place) else { return None };
        self.holder_of(place, index).filter(|_| self.is_subject(self.body.exprs[place].ty)).map(|_| index)
    }

    /// A new object has yet to get its tag, which may be any.
    fn note_link(&mut self, link: u32, target: &Known) {
        let tags = self.findings.links.entry(link).or_default();
        *tags = if target.is_new { Tags::all() } else { tags.union(&target.tags) };
    }

    /// What is known of the struct whose member is accessed.
    pub(super) fn object(&mut self, whole: ExprId) -> Known {
        match *self.body.kind(whole) {
            ExprKind::Deref(pointer) => self.evaluate(pointer),
            _ if self.body.is_lvalue(whole)
                && !matches!(self.body.kind(whole), ExprKind::CompoundLiteral(..)) =>
            {
                self.place(whole, [true, false]);
                self.known(self.path(whole))
            }
            _ => self.evaluate(whole),
        }
    }

    /// The values of an integer, once it is stored in the tag.
    pub(super) fn tag_value(&self, value: ExprId) -> Known {
        let tag = &self.types.records[self.context.subject.holder].fields[self.context.subject.tag as usize];
        let range = self.types.int_range(tag.ty);
        let bits = tag.bits.map_or(range.map_or(0, |range| range.bits), |bits| bits.width.into());
        let known = self.number(value);
        let fits = |value: i128| {
            value >> bits.saturating_sub(u32::from(range.is_some_and(|range| range.signed))).min(64) == 0
        };
        if known.tags.each(fits) { known } else { Known::of(Tags::all()) }
    }

    pub(super) fn number(&self, mut value: ExprId) -> Known {
        let mut limit = i128::MAX;
        while let ExprKind::Convert(operand) = *self.body.kind(value)
            && self.constant(value).is_none()
            && let Some(range) = self.types.int_range(self.body.exprs[value].ty)
        {
            (value, limit) = (operand, limit.min(1 << (range.bits.min(64) - 1)));
        }
        let known = match *self.body.kind(value) {
            _ if let Some(constant) = self.constant(value) => Known::of(Tags::only([constant])),
            ExprKind::Local(local)
                if let Usage { is_addressed: false, ref definitions, .. } = self.usages[local]
                    && definitions[..] == [Definition::Argument]
                    && self.types.is_integer(self.body.locals[local].ty)
                    && let Some(position) = self.body.params.iter().position(|&param| param == local) =>
            {
                Known { param: Some(position), ..Known::of(self.passed(position)) }
            }
            ExprKind::Conditional(_, then, otherwise) => {
                Known::of(self.number(then).tags.union(&self.number(otherwise).tags))
            }
            _ => Known::of(Tags::all()),
        };
        if known.tags.each(|value| value < limit) { known } else { Known::of(Tags::all()) }
    }

    pub(super) fn assignment(&mut self, expr: ExprId, target: ExprId, value: ExprId) -> Known {
        let (ty, subject) = (self.body.exprs[target].ty, self.context.subject);
        self.unordered(&[target, value]);
        let known = self.value(value);
        if let Some(whole) = self.holder_of(target, subject.tag) {
            let is_new = self.object(whole).is_new && self.path(whole).is_some() || self.facts.is_none();
            self.findings.is_refuted |= !is_new;
            let tags = self.tag_value(value);
            self.path(whole).into_iter().for_each(|path| self.learn(path, tags.clone()));
            return Known::of(Tags::all());
        }
        let is_private =
            self.body.root_local(self.types, target).is_some_and(|local| !self.usages[local].is_addressed);
        let is_new =
            self.is_subject(ty) && !self.types.is_pointer(ty) && self.known(self.path(target)).is_new;
        self.findings.is_replaced |= !is_private && !is_new && holds(self.types, ty, subject.holder);
        self.place(target, [false, true]);
        self.link(target).into_iter().for_each(|link| self.note_link(link, &known));
        self.forget(Node::Expr(expr));
        // A store through a path that it changes says nothing of what that path now leads to.
        let is_steady = match *self.body.kind(self.body.root(self.types, target)) {
            ExprKind::Deref(pointer) => matches!(self.path(pointer), Some(Path::Local(_))),
            ref root => matches!(root, ExprKind::Local(_) | ExprKind::Symbol(_)),
        } && !self.body.contains(target, |kind| matches!(kind, ExprKind::Index(..)));
        if let Some(path) = self.path(target).filter(|_| self.is_subject(ty) && is_steady) {
            // Other pointers may lead to a struct that is cleared.
            let is_unseen = matches!(path, Path::Local(_)) && (is_new || is_private);
            self.learn(path, Known { is_new: known.is_new && is_unseen, ..known.clone() });
        }
        known
    }

    pub(super) fn initialiser(&mut self, entries: &[(u64, ExprId)]) -> Known {
        let Subject { union, tag, .. } = self.context.subject;
        let entry =
            |index: u32| entries.iter().find(|entry| entry.0 == u64::from(index)).map(|entry| entry.1);
        self.unordered(&Vec::from_iter(entries.iter().map(|entry| entry.1)));
        for &(index, value) in entries {
            let known = self.value(value);
            self.note_link(index as u32, &known);
        }
        let known = entry(tag).map_or(Known::of(Tags::only([0])), |value| self.tag_value(value));
        match entry(union).map(|value| self.body.kind(value)) {
            None => {}
            Some(ExprKind::Aggregate(members)) => {
                let is_zero = |value| {
                    matches!(self.body.kind(value), ExprKind::Null) || self.constant(value) == Some(0)
                };
                for member in
                    Vec::from_iter(members.iter().filter(|member| !is_zero(member.1)).map(|member| member.0))
                {
                    let tags = self.findings.writes.entry(member as u32).or_default();
                    *tags = tags.union(&known.tags);
                }
            }
            Some(_) => self.findings.is_refuted = true,
        }
        // A struct that is all zeros can still be given its tag.
        let is_blank = entries.iter().all(|&(index, value)| {
            index != u64::from(union) && (index != u64::from(tag) || self.constant(value) == Some(0))
        });
        Known { is_new: is_blank, ..known }
    }

    pub(super) fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) -> Known {
        let (program, body, holder) = (self.context.program, self.body, self.context.subject.holder);
        let function = program.callee(body, expr);
        let allocator = function.and_then(|id| self.context.allocators.get(&id));
        let role = program.role_of_call(body, expr).or(allocator.map(|allocator| allocator.role));
        self.unordered(&[args, &[callee]].concat());
        self.discard(callee);
        let target = args.first().map(|&arg| uncast(self.types, body, arg));
        if role == Some(Role::Fill)
            && let (Some(target), &[_, value, size]) = (target, args)
            && self.constant(value) == Some(0)
            && !body.contains(size, ExprKind::has_effect)
            && !body.contains(target, ExprKind::has_effect)
            && self.evaluate(target).is_new
        {
            self.discard(size);
            return Known::of(Tags::all());
        }
        let passed = Vec::from_iter(args.iter().map(|&arg| {
            self.given_back = Some(arg).filter(|_| matches!(role, Some(Role::Release | Role::Reallocate)));
            let known = self.value(arg);
            if self.types.is_integer(body.exprs[arg].ty) { self.number(arg) } else { known }
        }));
        // Through a `void *`, any object may be copied.
        let may_hold = |target: ExprId| {
            self.types
                .pointee(body.exprs[target].ty)
                .is_some_and(|ty| self.types.is_void(ty) || holds(self.types, ty, holder))
        };
        self.findings.is_replaced |=
            matches!(role, Some(Role::Copy | Role::Fill | Role::Sort)) && target.is_some_and(may_hold);
        if let Some(id) = function.filter(|id| self.context.users.contains(id)) {
            let params =
                self.types.signature(program.symbols[id].ty).map_or(&[][..], |signature| &signature.params);
            for (position, &param) in params.iter().enumerate() {
                let is_own_type = args
                    .get(position)
                    .is_some_and(|&arg| program.bare(body.exprs[arg].ty) == program.bare(param));
                let tags = self.findings.arguments.entry((id, position)).or_default();
                *tags = if is_own_type { tags.union(&passed[position].tags) } else { Tags::all() };
            }
        }
        for (position, (&arg, known)) in args.iter().zip(&passed).enumerate() {
            if function.is_none() && self.is_subject(body.exprs[arg].ty) {
                let tags = self.findings.indirect_arguments.entry(position).or_default();
                *tags = tags.union(&known.tags);
            }
        }
        self.forget(Node::Expr(expr));
        if matches!(role, Some(Role::Allocate | Role::AllocateZeroed)) {
            return Known { is_new: true, ..Known::of(Tags::all()) };
        }
        match function.filter(|id| self.context.users.contains(id)).map(|id| self.findings.results.get(&id)) {
            Some(Some(Known { param: Some(position), tags, .. }))
                if let Some(argument) = passed.get(*position) =>
            {
                Known { tags: tags.intersection(&argument.tags), is_new: false, param: argument.param }
            }
            Some(result) => Known::of(result.map_or(Tags::default(), |result| result.tags.clone())),
            None => Known::of(Tags::all()),
        }
    }
}
