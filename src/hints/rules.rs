//! The user's rewrite rules, applied to the typed C tree.
//!
//! A rule's pattern and replacement are parsed as two functions of one more unit, so linking gives
//! them the program's own types and symbols. The parameters are the wildcards. Rules apply before
//! the pointer analysis, which sees the result as any other C: no rule can break its invariant.

use std::fmt::Write;
use std::mem::discriminant;

use crate::ir::constant::evaluate;
use crate::ir::{
    Body, Definition, ExprId, ExprKind, LocalId, Program, StmtKind, SymbolFlags, SymbolId, Unit,
};
use crate::project::{Project, Rewrite, UnitSpec};
use crate::source::{BUNDLED_ROOT, Diagnostic, Loc, Sources};

const PREFIX: &str = "__cxgo_rule_";

/// The unit of each rule, with the flags of the first file.
pub fn unit_specs(project: &Project, sources: &Sources) -> Vec<UnitSpec> {
    let spec = |(number, rule): (usize, &Rewrite)| {
        let place = sources.position(rule.loc);
        let path = place.path.to_string_lossy().replace(['"', '\\', '\n'], "_");
        let Rewrite { declare, with, pattern, new, .. } = rule;
        // `$0` is a call, since no parameter can be `void`.
        let new = new.replace("$0", "$0()");
        let whole = match (new.contains("$0"), with.trim()) {
            (false, _) => String::new(),
            (true, "") => format!("__typeof__({pattern}) $0(void)"),
            (true, _) => format!(", __typeof__({pattern}) $0(void)"),
        };
        let mut text = project.units[0].predef.clone() + "\n#include <cxgo.h>";
        for part in [
            declare,
            &format!("void {PREFIX}{number}_match({with}) {{ ({pattern}); }}"),
            &format!("void {PREFIX}{number}_new({with}{whole}) {{ (__typeof__({pattern}))({new}); }}"),
        ] {
            _ = write!(text, "\n#line {} \"{path}\"\n{part}", place.line.max(1));
        }
        let mut spec = project.units[0].clone();
        spec.quote_dirs.splice(0..0, spec.path.parent().map(Into::into));
        UnitSpec { path: [BUNDLED_ROOT, "cxgo.h"].iter().collect(), predef: text, ..spec }
    };
    project.rewrites.iter().enumerate().map(spec).collect()
}

/// Makes the link keep a rule's functions and what they use.
pub fn export(unit: &mut Unit) {
    let is_rule = |name: &str| name.starts_with(PREFIX);
    for symbol in unit.symbols.iter_mut().filter(|symbol| is_rule(symbol.name.as_str())) {
        symbol.flags.remove(SymbolFlags::BUNDLED);
    }
}

/// One side of a rule.
struct Shape {
    body: Body,
    root: ExprId,
    /// How often each wildcard occurs.
    counts: Vec<usize>,
    uses: Vec<SymbolId>,
}

struct Rule {
    pattern: Shape,
    new: Shape,
}

/// Returns a warning for each rule that matches nothing.
pub fn apply(program: &mut Program, rewrites: &[Rewrite]) -> Result<Vec<Diagnostic>, Diagnostic> {
    let take = |(number, rewrite): (usize, &Rewrite)| {
        let [pattern, new] =
            ["match", "new"].map(|side| Shape::take(program, &format!("{PREFIX}{number}_{side}")));
        let rule = pattern.zip(new).map(|(pattern, new)| Rule { pattern, new });
        let fault = |message| Diagnostic::error(rewrite.loc, message);
        let rule =
            rule.ok_or_else(|| fault("`match` and `new` must each be one expression without temporaries"))?;
        rule.fault().map_or(Ok(rule), |message| Err(fault(message)))
    };
    let rules: Vec<Rule> = rewrites.iter().enumerate().map(take).collect::<Result<_, _>>()?;
    let mut warnings = Vec::new();
    for (rule, rewrite) in rules.iter().zip(rewrites) {
        let mut matches = 0;
        for id in program.symbols.indices() {
            // A function that the replacement calls may well hold the pattern.
            if program.is_function(id) && !rule.new.uses.contains(&id) {
                matches += rule.apply_in(program, id, rewrite.before_operands);
            }
        }
        if matches == 0 {
            warnings.push(Diagnostic::warning(rewrite.loc, "this rule matches nothing"));
        }
    }
    Ok(warnings)
}

impl Shape {
    fn take(program: &mut Program, name: &str) -> Option<Shape> {
        let id = program.symbols.position(|symbol| symbol.name.as_str() == name)?;
        let Definition::Body(body) = std::mem::replace(&mut program.symbols[id].definition, Definition::None)
        else {
            return None;
        };
        let StmtKind::Expr(root) = body.stmts.first()?.kind else {
            return None;
        };
        let mut counts = vec![0; body.locals.len()];
        for id in body.expressions() {
            if let ExprKind::Local(local) = body.kind(id) {
                counts[local.index()] += 1;
            }
        }
        let is_plain = body.locals.len() == body.params.len()
            && !body.contains(root, |kind| matches!(kind, ExprKind::Statements(..)));
        let uses = std::mem::take(&mut program.uses[id]);
        is_plain.then_some(Shape { body: *body, root, counts, uses })
    }
}

impl Rule {
    fn fault(&self) -> Option<&'static str> {
        use ExprKind::*;
        let (pattern, new) = (&self.pattern, &self.new);
        let needs_object = |kind: &ExprKind| match *kind {
            AddressOf(target) | Assign(target, _) | Update { target, .. } => {
                matches!(new.body.kind(target), Local(_))
            }
            _ => false,
        };
        let root = pattern.body.kind(pattern.root);
        if matches!(
            root,
            Local(_) | Symbol(_) | Member(..) | Index(..) | Deref(_) | String(_) | ComplexPart(..)
        ) {
            Some("`match` must be a value such as a call or a sum, not something that can be assigned to")
        } else if pattern.counts.contains(&0) {
            Some("`match` must use every parameter of `with`")
        } else if new.body.contains(new.root, needs_object) {
            Some("`new` cannot assign to a wildcard or take its address")
        } else {
            None
        }
    }

    fn apply_in(&self, program: &mut Program, function: SymbolId, before_operands: bool) -> usize {
        let mut candidates = program.body(function).map(Body::expressions).unwrap_or_default();
        if before_operands {
            candidates.reverse();
        }
        let mut matches = 0;
        for id in candidates {
            let bound = program.body(function).and_then(|body| self.bind(program, body, id));
            if let (Some(bound), Definition::Body(body)) = (bound, &mut program.symbols[function].definition)
            {
                self.replace(body, id, &bound);
                matches += 1;
            }
        }
        if matches > 0 {
            let uses = &mut program.uses[function];
            let added = Vec::from_iter(self.new.uses.iter().filter(|id| !uses.contains(id)).copied());
            uses.extend(added);
        }
        matches
    }

    /// What each wildcard stands for, if the rule applies to `id`.
    fn bind(&self, program: &Program, body: &Body, id: ExprId) -> Option<Vec<ExprId>> {
        let mut matcher = Matcher { program, body, bound: vec![None; self.pattern.counts.len()] };
        // C may need a constant where one stands.
        if !matcher.matches(Some(&self.pattern.body), self.pattern.root, id)
            || evaluate(&program.types, body, id).is_some()
        {
            return None;
        }
        let bound: Vec<ExprId> = matcher.bound.into_iter().collect::<Option<_>>()?;
        let wholes = self.new.counts.get(bound.len()).copied().unwrap_or(0);
        let counts = self.pattern.counts.iter().zip(&self.new.counts);
        let keeps_effects = counts.zip(&bound).all(|((&before, &after), &operand)| {
            before == 1 && after + wholes == 1 || !body.contains(operand, has_effect)
        });
        keeps_effects.then_some(bound)
    }

    fn replace(&self, body: &mut Body, id: ExprId, bound: &[ExprId]) {
        let uses_whole = self.new.counts.len() > bound.len();
        let whole = body.exprs.push(body.exprs[id].clone());
        // Nodes are never shared, so only the first use of a wildcard can take the original.
        let mut operands = Vec::from_iter(bound.iter().map(|&id| (id, !uses_whole)));
        operands.push((whole, true));
        let loc = body.exprs[id].loc;
        let made = self.instantiate(body, self.new.root, &mut operands, loc);
        body.exprs[id] = body.exprs[made].clone();
    }

    fn instantiate(&self, body: &mut Body, id: ExprId, operands: &mut [(ExprId, bool)], loc: Loc) -> ExprId {
        let mut expr = self.new.body.exprs[unnamed(&self.new.body, id)].clone();
        if let ExprKind::Call(callee, _) = expr.kind
            && matches!(self.new.body.kind(callee), ExprKind::Local(local) if local.index() == self.pattern.counts.len())
        {
            return self.instantiate(body, callee, operands, loc);
        }
        if let ExprKind::Local(wildcard) = expr.kind {
            let (operand, is_free) = &mut operands[wildcard.index()];
            return if std::mem::take(is_free) { *operand } else { body.duplicate(*operand) };
        }
        expr.loc = loc;
        expr.kind.for_each_operand_mut(|operand| *operand = self.instantiate(body, *operand, operands, loc));
        body.exprs.push(expr)
    }
}

struct Matcher<'a> {
    program: &'a Program,
    body: &'a Body,
    bound: Vec<Option<ExprId>>,
}

impl Matcher<'_> {
    /// Without a `pattern`, `wanted` is an expression of the body itself.
    fn matches(&mut self, pattern: Option<&Body>, wanted: ExprId, found: ExprId) -> bool {
        let source = pattern.unwrap_or(self.body);
        let wanted = &source.exprs[unnamed(source, wanted)];
        if self.program.bare(wanted.ty) != self.program.bare(self.body.exprs[found].ty) {
            return false;
        }
        if let (ExprKind::Local(wildcard), Some(_)) = (&wanted.kind, pattern) {
            return self.bind(*wildcard, found);
        }
        let found = self.body.kind(unnamed(self.body, found));
        if !is_same_operation(&wanted.kind, found) {
            return false;
        }
        let [wanted, found] = [&wanted.kind, found].map(|kind| {
            let mut operands = Vec::new();
            kind.for_each_operand(|operand| operands.push(operand));
            operands
        });
        wanted.len() == found.len() && wanted.into_iter().zip(found).all(|(a, b)| self.matches(pattern, a, b))
    }

    fn bind(&mut self, wildcard: LocalId, found: ExprId) -> bool {
        let first = *self.bound[wildcard.index()].get_or_insert(found);
        first == found || self.matches(None, first, found)
    }
}

fn is_same_operation(a: &ExprKind, b: &ExprKind) -> bool {
    use ExprKind::*;
    match (a, b) {
        (Int(a, _), Int(b, _)) => a == b,
        (Float(a), Float(b)) => a.to_bits() == b.to_bits(),
        (BigInt(a), BigInt(b)) | (LongDouble(a), LongDouble(b)) => a == b,
        (String(a), String(b)) => a.units == b.units,
        (Enumerator(a, i), Enumerator(b, j)) => (a, i) == (b, j),
        (Local(a), Local(b)) => a == b,
        (Symbol(a), Symbol(b)) => a == b,
        (Member(_, a), Member(_, b)) => a == b,
        (Unary(a, _), Unary(b, _)) => a == b,
        (Binary(a, ..), Binary(b, ..)) | (Offset(a, ..), Offset(b, ..)) => a == b,
        (Logical(a, ..), Logical(b, ..)) => a == b,
        (Update { op: a, yields_old: i, .. }, Update { op: b, yields_old: j, .. }) => (a, i) == (b, j),
        (
            Null | Index(..) | Deref(_) | AddressOf(_) | Decay(_) | Convert(_) | Difference(..) | Assign(..)
            | Conditional(..) | Comma(..) | Call(..),
            _,
        ) => discriminant(a) == discriminant(b),
        _ => false,
    }
}

fn has_effect(kind: &ExprKind) -> bool {
    use ExprKind::*;
    matches!(
        kind,
        Assign(..) | Update { .. } | Call(..) | Statements(..) | Intrinsic(..) | CompoundLiteral(..)
    )
}

/// Looks through the names of macros.
fn unnamed(body: &Body, mut id: ExprId) -> ExprId {
    while let ExprKind::Named(_, expansion) = *body.kind(id) {
        id = expansion;
    }
    id
}
