//! Package-level declarations.

use super::align::CELL;
use super::comment;
use super::expr::Context;
use super::printer::{Gap, Printer};
use crate::go::{
    Decl, DeclKind, Field, Func, LocalId, Results, Signature, TypeName, TypeParam, ValueSpec, join_notes,
};
use crate::source::Notes;

/// A declaration's notes, with those of its only value.
pub fn all_notes(decl: &Decl) -> Notes {
    let specs = match &decl.kind {
        DeclKind::Const(specs) => specs,
        DeclKind::Var(spec) => std::slice::from_ref(spec),
        _ => &[],
    };
    match specs {
        [only] => join_notes(decl.notes.clone(), only.notes.clone()),
        _ => decl.notes.clone(),
    }
}

impl Printer<'_> {
    /// Returns the keyword of a declaration that may stand among others of its kind.
    pub fn decl(&mut self, kind: &DeclKind) -> Option<&'static str> {
        match kind {
            DeclKind::Notes => None,
            DeclKind::Const(specs) => self.values("const", specs),
            DeclKind::Var(spec) => self.values("var", std::slice::from_ref(spec)),
            DeclKind::Alias(name, ty) | DeclKind::Defined(name, ty) => {
                let between = if matches!(kind, DeclKind::Alias(..)) { " = " } else { " " };
                self.type_name(name);
                self.text(between);
                self.ty(ty);
                Some("type")
            }
            DeclKind::Struct(name, fields) => {
                self.type_name(name);
                self.text(" struct");
                self.fields(fields);
                Some("type")
            }
            DeclKind::Func(func) => {
                self.function(func);
                None
            }
        }
    }

    fn type_name(&mut self, declared: &TypeName) {
        self.text("type ");
        self.name(declared.name);
        self.type_params(&declared.params);
    }

    /// Neighbours with one constraint share it.
    fn type_params(&mut self, params: &[TypeParam]) {
        if params.is_empty() {
            return;
        }
        self.text("[");
        self.separated(params.chunk_by(|a, b| a.constraint == b.constraint), |p, run| {
            p.separated(run, |p, param| p.name(param.name));
            p.text(" ");
            p.ty(&run[0].constraint);
        });
        self.text("]");
    }

    fn values(&mut self, keyword: &'static str, specs: &[ValueSpec]) -> Option<&'static str> {
        if let [spec] = specs {
            self.out.extend([keyword, " ", spec.name.as_str()]);
            if let Some(ty) = &spec.ty {
                self.text(" ");
                self.ty(ty);
            }
            if let Some(value) = &spec.value {
                self.text(" = ");
                self.expr(value, Context::TOP);
            }
        } else if !specs.is_empty() {
            self.out.extend([keyword, " ("]);
            self.indented(|p| p.value_group(specs));
            self.text("\n)");
        }
        (!specs.is_empty()).then_some(keyword)
    }

    /// Among neighbours with values, one type gives them all a column for it. Comments come third
    /// or later, after empty cells.
    fn value_group(&mut self, specs: &[ValueSpec]) {
        let mut gap = Gap::Unwanted;
        for run in specs.chunk_by(|a, b| a.value.is_some() && b.value.is_some()) {
            let type_column = run.iter().any(|spec| spec.ty.is_some());
            for spec in run {
                self.notes_above(&spec.notes, &mut gap);
                self.item_line(&mut gap);
                let start = self.out.len();
                self.name(spec.name);
                self.out.extend(type_column.then_some(CELL));
                if let Some(ty) = &spec.ty {
                    self.ty(ty);
                }
                if let Some(value) = &spec.value {
                    self.out.extend([CELL, '=', ' ']);
                    self.unbroken(|p| p.expr(value, Context::TOP));
                }
                if comment::trailing(&spec.notes).is_some() {
                    let missing = usize::from(!type_column) + usize::from(spec.value.is_none());
                    self.out.extend(std::iter::repeat_n(CELL, missing));
                    self.trailing_comment(&spec.notes, start);
                }
            }
        }
    }

    fn fields(&mut self, fields: &[Field]) {
        if fields.is_empty() {
            return self.text("{}");
        }
        self.text(" {");
        let mut gap = Gap::Unwanted;
        self.indented(|p| {
            for field in fields {
                p.notes_above(&field.notes, &mut gap);
                p.item_line(&mut gap);
                let start = p.out.len();
                if !field.name.bytes().is_empty() {
                    p.name(field.name);
                    p.out.push(CELL);
                }
                p.ty(&field.ty);
                p.trailing_comment(&field.notes, start);
            }
        });
        self.text("\n}");
    }

    fn function(&mut self, func: &Func) {
        self.text("func ");
        if let Some(receiver) = func.receiver {
            self.variables(&[receiver], false);
            self.text(" ");
        }
        self.name(func.name);
        self.type_params(&func.type_params);
        self.signature(&func.signature);
        self.text(" {");
        self.rest_of_block(&func.body);
    }

    /// `func (*T) Name(int, int) (int, error)`
    pub fn function_summary(&mut self, func: &Func) {
        self.text("func ");
        if let Some(receiver) = func.receiver {
            self.text("(");
            self.ty(&func.locals[receiver].ty);
            self.text(") ");
        }
        self.name(func.name);
        self.type_params(&func.type_params);
        self.func_type(&func.signature.ty(&func.locals));
    }

    pub fn signature(&mut self, signature: &Signature) {
        self.variables(&signature.params, signature.variadic);
        match &signature.results {
            Results::Named(results) if results.is_empty() => {}
            Results::Named(results) => {
                self.text(" ");
                self.variables(results, false);
            }
            Results::Unnamed(results) => self.unnamed_results(results.iter().map(|result| &result.ty)),
        }
    }

    /// Neighbours of one type share it.
    fn variables(&mut self, params: &[LocalId], variadic: bool) {
        let locals = &self.func().locals;
        let fixed = params.len().saturating_sub(usize::from(variadic));
        self.text("(");
        self.separated(params.iter().enumerate(), |p, (position, &param)| {
            p.local(param);
            let ty = &locals[param].ty;
            if position + 1 >= fixed || *ty != locals[params[position + 1]].ty {
                p.text(" ");
                p.parameter_type(ty, position == fixed);
            }
        });
        self.text(")");
    }
}
