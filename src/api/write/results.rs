//! The results of an exported function: C's own, its out-parameters, and an `error`.

use super::Writer;
use super::body::{Body, Var};
use super::functions::Call;
use crate::api::plan::*;
use crate::go::{Expr, Results, Type};
use crate::ir::SymbolId;
use crate::source::Diagnostic;

/// One result, before it is converted.
#[derive(Clone)]
pub(super) struct Output<'o> {
    /// Names it in a signature that has several.
    var: Var,
    pub marshalling: &'o Marshalling,
    /// As the translation gives it.
    pub value: Expr,
}

impl Writer<'_> {
    /// Writes the call of the translation's function, and all that follows it.
    pub(super) fn results(&self, call: &mut Call, invocation: Expr) -> Result<(), Diagnostic> {
        let own = call.function.signature.result.as_ref().filter(|result| !result.is_absent());
        let returned = own.map(|own| call.body.local("returned", self.ty(own.c_side)));
        call.body.receive(returned.as_slice(), invocation.clone());
        let after_call = call.body.stmts.len();

        let mut outputs = self.out_parameters(call);
        if let Some((own, returned)) = own.zip(returned) {
            // A number, which may be a status, goes last.
            let position = if matches!(own.shape, Shape::Plain | Shape::Truth) { outputs.len() } else { 0 };
            let var = call.body.local("result", self.public(own));
            outputs.insert(position, Output { var, marshalling: own, value: returned.expr() });
        }
        let error = self.status(call, &mut outputs)?;
        let mut results: Vec<_> = outputs.iter().map(|output| output.var.id).collect();
        let mut values: Vec<Expr> =
            outputs.into_iter().map(|output| self.convert_output(output, call)).collect();
        if let Some(error) = error {
            results.push(call.body.local("err", Type::error()).id);
            values.push(error.expr());
        }

        let body = &mut call.body;
        if let (Some(returned), [only]) = (returned, &mut values[..])
            && body.stmts.len() == after_call
            && own.is_some_and(|own| own.length.is_none())
        {
            inline_call(only, returned, invocation, body);
        }
        call.signature.results = match results[..] {
            [only] => Results::Unnamed(vec![body.locals[only].ty.clone().into()]),
            _ => Results::Named(results),
        };
        if !values.is_empty() {
            body.ret(values);
        }
        Ok(())
    }

    fn out_parameters<'c>(&self, call: &mut Call<'c>) -> Vec<Output<'c>> {
        let (signature, mut outputs) = (&call.function.signature, Vec::new());
        for (position, param) in signature.params.iter().enumerate() {
            if let (Some(inner), Some(value)) = (param.marshalling.content(), &call.values[position])
                && !inner.is_absent()
                && !signature.measures_result(position)
            {
                let var = match call.params[position] {
                    old if signature.is_input(position) => {
                        call.body.local(&format!("new_{old}"), self.public(inner))
                    }
                    var => var,
                };
                outputs.push(Output { var, marshalling: inner, value: value.clone() });
            }
        }
        outputs
    }

    fn convert_output(&self, Output { marshalling, value, .. }: Output, call: &mut Call) -> Expr {
        let count = match marshalling.length {
            Some(Length::Computed(id)) => self.computed_length(id, call),
            _ => marshalling.count().and_then(|count| call.values[count].clone()),
        };
        let holds_it =
            |param: &Param| param.marshalling.content().is_some_and(|inner| std::ptr::eq(inner, marshalling));
        let given = call.function.signature.params.iter().position(holds_it);
        let given =
            given.filter(|_| marshalling.goes_both_ways && count.is_none() && marshalling.free.is_none());
        let (position, count) = match (given, marshalling.length) {
            (_, Some(Length::Within(position))) => (position, None),
            (Some(position), Some(Length::Named(count))) => (position, call.values[count].clone()),
            (Some(position), _) => (position, None),
            (None, _) => return self.result(marshalling, value, count, &mut call.body),
        };
        self.returned(marshalling, call.params[position], value, count, &mut call.body)
    }

    /// Calls the function that gives a result's length, with the same leading arguments.
    fn computed_length(&self, id: SymbolId, call: &mut Call) -> Option<Expr> {
        let params = self.plan.function(id)?.signature.params.iter().zip(&call.params);
        let args: Vec<Expr> =
            params.map(|(param, &var)| self.inward(&param.marshalling, var, &mut call.body)).collect();
        Some(call.body.define("length", Expr::Name(self.go.names.symbols[id]).call(args)).expr())
    }
}

/// `returned := f(); return g(returned)` becomes `return g(f())`, if `value` uses `returned` once.
fn inline_call(value: &mut Expr, returned: Var, invocation: Expr, body: &mut Body) {
    let (mut uses, mut has_closure) = (0, false);
    value.walk(&mut |part| {
        uses += usize::from(*part == returned.expr());
        has_closure |= matches!(part, Expr::Closure(_));
    });
    if uses == 1 && !has_closure {
        body.stmts.pop();
        value.walk_mut(&mut |part| {
            if *part == returned.expr() {
                *part = invocation.clone();
            }
        });
    }
}
