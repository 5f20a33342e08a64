//! Wraps a caller's function in an adapter that has the signature the translation calls.

use super::Writer;
use super::body::{self, Body, Var, guest};
use crate::api::plan::*;
use crate::go::{BinaryOp, Expr, Type};
use crate::gotypes::Value;
use crate::{builtin, libc};

/// What the caller's function gives: the out-parameters, then C's result.
fn results(signature: &Signature) -> impl Iterator<Item = &Marshalling> {
    let cells = signature.params.iter().filter_map(|param| param.marshalling.content());
    cells.chain(&signature.result).filter(|result| !result.is_absent())
}

impl Writer<'_> {
    /// The type of the caller's function.
    pub(super) fn callback_type(&self, signature: &Signature) -> Type {
        let inputs = || signature.inputs().map(|(_, input)| input);
        let variadic = inputs().last().is_some_and(|last| matches!(last.shape, Shape::Arguments));
        let public = |marshalling| self.public(marshalling);
        Type::func(inputs().map(public).collect(), variadic, results(signature).map(public).collect())
    }

    /// `inward` for a function.
    pub(super) fn callback(
        &self,
        marshalling: &Marshalling,
        signature: &Signature,
        given: Var,
        body: &mut Body,
    ) -> Expr {
        let parts = self.pointers.signature(self.element(marshalling));
        let params: Vec<Type> = parts[1..].iter().map(|&param| self.ty(param)).collect();
        let result = (!self.program.types.is_void(parts[0].c)).then(|| self.ty(parts[0]));
        let ty = Type::func(params.clone(), false, result.iter().cloned().collect());
        let has_thread = self.needs_thread.contains(&true) || self.go.names.instance.is_some();
        let needs_adapter = has_thread
            || self.callback_type(signature) != ty
            || signature.marshallings().any(|part| !matches!(part.shape, Shape::Plain | Shape::Object(_)));

        let mut function = given;
        if needs_adapter {
            function = body.local(&format!("{given}_adapter"), ty);
            // The adapter runs during another call, so its loans say nothing about this one.
            let blocks_sweeps = body.blocks_sweeps;
            let adapter = body.closure(|body| {
                let params =
                    params.into_iter().zip(1..).map(|(ty, number)| body.local(&format!("arg{number}"), ty));
                let params: Vec<Var> = params.collect();
                self.call_back(signature, given, &params, body);
                if has_thread {
                    body.bracket(guest("CallBack", []), "Return");
                }
                body::signature(&params, result)
            });
            body.blocks_sweeps = blocks_sweeps;
            body.declare(function, None);
            body.when(given.expr().binary(BinaryOp::Ne, builtin!("nil")), |body| {
                body.assign(function.expr(), adapter)
            });
        }

        let lent = self.lent_pointer(marshalling, "KeepOpaque", given, function.expr(), body);
        let Marshalling { go_side, c_side, .. } = *marshalling;
        match self.pointers.properties(go_side).is_callable {
            true => self.go.convert_pointer(Value::new(lent, go_side), c_side).expr,
            false => self.go.pointer_from_word((libc!("FuncWord").call([lent]), true), c_side).expr,
        }
    }

    /// The adapter's statements. C may pass a null pointer for an out-parameter.
    fn call_back(&self, signature: &Signature, given: Var, params: &[Var], body: &mut Body) {
        let cell = |position: usize| {
            let Marshalling { go_side, c_side, .. } = signature.params[position].marshalling;
            self.go.convert_pointer(Value::new(params[position].expr(), c_side), go_side)
        };
        let is_present = |position: usize| self.go.null_test(cell(position)).negated();
        let args = signature.inputs().map(|(position, input)| match input.content() {
            Some(content) => {
                let old = body.local("old", self.public(content));
                let value = self.outward(content, self.go.dereference(cell(position)), None, body);
                body.declare(old, None);
                body.when(is_present(position), |body| body.assign(old.expr(), value));
                old.expr()
            }
            None => self.outward(
                input,
                params[position].expr(),
                input.count().map(|count| params[count].expr()),
                body,
            ),
        });
        let call = given.expr().call(args.collect::<Vec<_>>());

        let is_own =
            |result: &Marshalling| signature.result.as_ref().is_some_and(|own| std::ptr::eq(own, result));
        let received: Vec<Var> = results(signature)
            .map(|result| body.local(if is_own(result) { "result" } else { "output" }, self.public(result)))
            .collect();
        body.receive(&received, call);

        let mut received = received.into_iter();
        let mut next =
            |result: &Marshalling, body: &mut Body| match (!result.is_absent()).then(|| received.next()) {
                Some(Some(var)) => self.inward(result, var, body),
                _ => self.go.zero(result.c_side).expr,
            };
        for (position, param) in signature.params.iter().enumerate() {
            let Some(content) = param.marshalling.content() else { continue };
            let value = next(content, body);
            body.when(is_present(position), |body| body.assign(self.go.dereference(cell(position)), value));
        }
        if let Some(result) = &signature.result {
            let value = next(result, body);
            body.ret([value]);
        }
    }
}
