//! Expressions and types, with only the parentheses that Go's grammar needs.

use super::binary::{PRIMARY, UNARY, precedence};
use super::printer::Printer;
use crate::go::{Closure, Expr, FuncType, Type, UnaryOp};
use crate::stack::deeper;

/// What surrounds an expression.
#[derive(Clone, Copy)]
pub struct Context {
    /// `gofmt`'s measure of nesting, from 1, which decides the spacing of operators.
    pub depth: u32,
    /// Outside all brackets in the header of an `if`, `for` or `switch`, where `T{` opens the body.
    header: bool,
}

impl Context {
    pub const TOP: Context = Context { depth: 1, header: false };
    pub const HEADER: Context = Context { depth: 1, header: true };

    pub fn nested(self) -> Context {
        Context { depth: self.depth + 1, ..self }
    }

    fn restarted(self) -> Context {
        Context { depth: 1, ..self }
    }

    fn bracketed(self) -> Context {
        Context { header: false, ..self }
    }
}

fn binding(expr: &Expr, context: Context) -> u8 {
    match expr {
        Expr::Binary(op, ..) => precedence(*op),
        Expr::Unary(..) | Expr::Type(Type::Pointer(_) | Type::Func(_)) => UNARY,
        Expr::Composite(Type::Named(_) | Type::Generic(..) | Type::Imported(..), _) if context.header => 0,
        _ => PRIMARY,
    }
}

impl Printer<'_> {
    pub fn expr(&mut self, expr: &Expr, context: Context) {
        self.operand(expr, 1, context);
    }

    /// In parentheses, if it binds less tightly than `least`.
    pub fn operand(&mut self, expr: &Expr, least: u8, context: Context) {
        match expr {
            Expr::Local(local) => self.local(*local),
            Expr::Name(name) => self.reference(*name),
            Expr::Imported(package, name) => self.imported(*package, *name),
            Expr::Literal(text) => self.literal(text),
            _ if self.overflowed() => {}
            _ if binding(expr, context) >= least => deeper(|| self.compound(expr, context)),
            _ => {
                self.text("(");
                let inside = Context { depth: (context.depth - 1).max(1), header: false };
                deeper(|| self.compound(expr, inside));
                self.text(")");
            }
        }
    }

    fn compound(&mut self, expr: &Expr, context: Context) {
        match expr {
            Expr::Local(_) | Expr::Name(_) | Expr::Imported(..) | Expr::Literal(_) => {
                self.expr(expr, context)
            }
            Expr::Type(ty) => self.ty(ty),
            Expr::Unary(op, operand) => self.unary(*op, operand, context),
            Expr::Binary(op, left, right) => self.binary(*op, left, right, context),
            Expr::Convert(ty, operand) => {
                let ambiguous = matches!(ty, Type::Pointer(_)) || ends_in_func(ty);
                self.text(if ambiguous { "(" } else { "" });
                self.ty(ty);
                self.text(if ambiguous { ")(" } else { "(" });
                self.expr(operand, context.bracketed());
                self.text(")");
            }
            Expr::Call(callee, arguments) => {
                let context = if arguments.len() > 1 { context.nested() } else { context };
                self.operand(callee, PRIMARY, context);
                self.text("(");
                self.wrapped_list(arguments, context.bracketed());
                self.text(")");
            }
            Expr::Spread(slice) => {
                self.operand(slice, PRIMARY, context);
                self.text("...");
            }
            Expr::Instance(generic, arguments) => {
                self.operand(generic, PRIMARY, context.restarted());
                self.type_arguments(arguments);
            }
            Expr::Select(base, name) => {
                self.operand(base, PRIMARY, context);
                self.text(".");
                self.name(*name);
            }
            Expr::Index(base, index) => {
                self.operand(base, PRIMARY, context.restarted());
                self.text("[");
                self.unbroken(|p| p.expr(index, context.nested().bracketed()));
                self.text("]");
            }
            Expr::Slice(base, low, high) => {
                self.operand(base, PRIMARY, context.restarted());
                self.unbroken(|p| p.bounds([low.as_deref(), high.as_deref()], context));
            }
            Expr::Composite(ty, elements) => {
                self.ty(ty);
                self.elements(ty, elements);
            }
            Expr::Closure(closure) => self.with_lines(|p| p.closure(closure)),
        }
    }

    /// `gofmt` writes a number's base and exponent marks in lower case.
    fn literal(&mut self, text: &str) {
        let start = self.out.len();
        self.text(text);
        if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let hexadecimal = matches!(text.get(..2), Some("0x" | "0X"));
            let marks: &[char] = if hexadecimal { &['X', 'P'] } else { &['B', 'O', 'E'] };
            for (offset, _) in text.match_indices(marks) {
                self.out[start + offset..][..1].make_ascii_lowercase();
            }
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: &Expr, context: Context) {
        self.text(match op {
            UnaryOp::Negate => "-",
            UnaryOp::Complement => "^",
            UnaryOp::Not => "!",
            UnaryOp::Deref => "*",
            UnaryOp::Address => "&",
        });
        let fuses = matches!(
            (op, operand),
            (UnaryOp::Negate, Expr::Unary(UnaryOp::Negate, _))
                | (UnaryOp::Address, Expr::Unary(UnaryOp::Address | UnaryOp::Complement, _))
        );
        let context = if op == UnaryOp::Deref { context.restarted() } else { context };
        self.operand(operand, if fuses { PRIMARY } else { UNARY }, context);
    }

    fn bounds(&mut self, bounds: [Option<&Expr>; 2], context: Context) {
        let spaced = context.depth == 1
            && bounds.iter().all(Option::is_some)
            && bounds.iter().any(|bound| matches!(bound, Some(Expr::Binary(..))));
        self.text("[");
        for (bound, after) in bounds.into_iter().zip([if spaced { " : " } else { ":" }, "]"]) {
            if let Some(bound) = bound {
                self.expr(bound, context.nested().bracketed());
            }
            self.text(after);
        }
    }

    /// Fills lines. `gofmt` indents all that follows the first break by one step.
    pub fn wrapped_list(&mut self, list: &[Expr], context: Context) {
        let Some((first, rest)) = list.split_first() else {
            return;
        };
        let indent = self.indent;
        self.expr(first, context);
        for expr in rest {
            if self.overflowed() {
                break;
            }
            self.text(",");
            let on_this_line = |p: &mut Self| {
                p.text(" ");
                p.expr(expr, context);
            };
            if matches!(expr, Expr::Closure(_)) {
                on_this_line(self);
            } else if !self.fits(on_this_line) {
                self.indent = indent + 1;
                self.new_line();
                self.expr(expr, context);
            }
        }
        self.indent = indent;
    }

    fn closure(&mut self, closure: &Closure) {
        self.text("func");
        self.signature(&closure.signature);
        self.text(" {");
        self.rest_of_block(&closure.body);
    }

    pub fn unnamed_results<'t>(&mut self, types: impl ExactSizeIterator<Item = &'t Type>) {
        let (open, close) = match types.len() {
            0 => return,
            1 => (" ", ""),
            _ => (" (", ")"),
        };
        self.text(open);
        self.separated(types, Self::ty);
        self.text(close);
    }

    pub fn parameter_type(&mut self, ty: &Type, is_variadic: bool) {
        match ty {
            _ if !is_variadic => self.ty(ty),
            Type::Slice(element) => {
                self.text("...");
                self.ty(element);
            }
            _ => unreachable!("a variadic parameter is a slice"),
        }
    }

    pub fn ty(&mut self, ty: &Type) {
        let element = match ty {
            Type::Named(name) => return self.reference(*name),
            Type::Inferred => unreachable!("only `:=` declares a local of an inferred type"),
            Type::Generic(name, arguments) => {
                self.reference(*name);
                return deeper(|| self.type_arguments(arguments));
            }
            Type::Imported(package, name, arguments) => {
                self.imported(*package, *name);
                return deeper(|| self.type_arguments(arguments));
            }
            Type::Func(signature) => {
                self.text("func");
                return deeper(|| self.func_type(signature));
            }
            Type::Pointer(target) => {
                self.text("*");
                target
            }
            Type::Slice(element) => {
                self.text("[]");
                element
            }
            Type::Array(length, element) => {
                self.text("[");
                match &length.spelling {
                    Some(spelling) => self.unbroken(|p| p.expr(spelling, Context::TOP)),
                    None => self.text(&length.value.to_string()),
                }
                self.text("]");
                element
            }
        };
        deeper(|| self.ty(element));
    }

    fn type_arguments(&mut self, arguments: &[Type]) {
        if !arguments.is_empty() {
            self.text("[");
            self.separated(arguments, Self::ty);
            self.text("]");
        }
    }

    /// What follows `func`.
    pub fn func_type(&mut self, signature: &FuncType) {
        self.text("(");
        self.separated(signature.params.iter().zip(1..), |p, (ty, number)| {
            p.parameter_type(ty, signature.variadic && number == signature.params.len())
        });
        self.text(")");
        if signature.result_names.is_empty() {
            return self.unnamed_results(signature.results.iter());
        }
        self.text(" (");
        self.separated(signature.result_names.iter().zip(&signature.results), |p, (&name, ty)| {
            p.name(name);
            p.text(" ");
            p.ty(ty);
        });
        self.text(")");
    }
}

/// In `[]func()(x)` the parentheses would be read as a result.
fn ends_in_func(mut ty: &Type) -> bool {
    while let Type::Pointer(inner) | Type::Slice(inner) | Type::Array(_, inner) = ty {
        ty = inner;
    }
    matches!(ty, Type::Func(_))
}
