//! Makes an `error` of a status, as the config's `errors` say.

use super::Writer;
use super::body::{Body, Var, guest, string_literal};
use super::functions::Call;
use super::results::Output;
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::{BinaryOp, Expr, Type, UnaryOp};
use crate::gotypes::Value;
use crate::project::api::Status;
use crate::source::Diagnostic;
use crate::{builtin, name};

impl Writer<'_> {
    /// Returns the error. The status stays among the outputs only if several of its values mean success.
    pub(super) fn status(
        &self,
        call: &mut Call,
        outputs: &mut Vec<Output>,
    ) -> Result<Option<Var>, Diagnostic> {
        let Call { function, params, body, .. } = call;
        let Some(status) = function.status else { return Ok(None) };
        let (c_name, signature) = (self.program.symbols[function.symbol].name, &function.signature);
        let holder = match &status.from {
            Some(name) => signature
                .params
                .iter()
                .find(|param| param.name == *name)
                .and_then(|param| param.marshalling.content()),
            None => signature.result.as_ref(),
        };
        let position = holder
            .filter(|holder| self.program.types.int_range(holder.c_side.c).is_some())
            .and_then(|holder| outputs.iter().position(|output| std::ptr::eq(output.marshalling, holder)));
        let Some(position) = position else {
            let error =
                Diagnostic::error(status.loc, format!("`{c_name}` gives no integer that could be a status"));
            return Err(error.help("narrow the patterns, or name its out-parameter with `from`"));
        };
        let value = Value::new(outputs[position].value.clone(), outputs[position].marshalling.c_side);
        let code = self.go.convert_to(value.clone(), TypeId::LONG).expr;
        let ranges = status.ok.iter().map(|text| self.range(text, status)).collect::<Result<Vec<_>, _>>()?;
        let is_failure = ranges
            .iter()
            .map(|&range| outside(&code, range))
            .reduce(|all, next| all.binary(BinaryOp::LogicalAnd, next));
        let is_failure = is_failure.unwrap_or_else(|| outside(&code, (Some(0), Some(0))));
        let failure = body.local("failure", Type::error());
        body.declare(failure, None);
        body.when(is_failure, |body| {
            let message = self.message(function, params, value, outputs, body)?;
            let message = message.unwrap_or_else(|| string_literal(name!("")));
            body.assign(failure.expr(), guest("Failure", [string_literal(c_name), code, message]));
            Ok(())
        })?;
        if matches!(ranges[..], [] | [(Some(_), Some(_))] if ranges.iter().all(|(low, high)| low == high)) {
            outputs.remove(position);
        }
        Ok(Some(failure))
    }

    /// The ends of `low..high`, which belong to it.
    fn range(&self, text: &str, status: &Status) -> Result<(Option<i64>, Option<i64>), Diagnostic> {
        let number = |text: &str| match text.trim() {
            "" => Ok(None),
            text => {
                text.parse().ok().or_else(|| self.constant_value(text)?.try_into().ok()).map(Some).ok_or_else(
                    || {
                        Diagnostic::error(
                            status.loc,
                            format!("`{text}` is neither a number nor an integer constant of the API"),
                        )
                    },
                )
            }
        };
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        Ok((number(low)?, number(high)?))
    }

    /// Asks the library to describe the status, or the object that failed.
    fn message(
        &self,
        function: &Function,
        params: &[Var],
        code: Value,
        outputs: &[Output],
        body: &mut Body,
    ) -> Result<Option<Expr>, Diagnostic> {
        let Some(Status { message: Some(name), loc, .. }) = function.status else { return Ok(None) };
        let describer = function.describer.and_then(|id| self.plan.function(id));
        let Some((
            describer,
            [Param { marshalling: taken, .. }],
            Some(text @ Marshalling { shape: Shape::Text, .. }),
        )) = describer
            .map(|describer| (describer, &describer.signature.params[..], &describer.signature.result))
        else {
            let error = Diagnostic::error(*loc, format!("`{name}` cannot describe a status"));
            return Err(
                error.help("name a function of the API that takes a status or an object, and gives text")
            );
        };
        let is_subject = |value: &Marshalling| match (&value.shape, &taken.shape) {
            (Shape::Object(one), Shape::Object(other)) => one == other,
            _ => false,
        };
        let given = function.signature.params.iter().position(|param| is_subject(&param.marshalling));
        let subject =
            match (&taken.shape, given, outputs.iter().find(|output| is_subject(output.marshalling))) {
                (Shape::Plain, ..) if self.go.is_arithmetic(taken.c_side.c) => {
                    self.go.convert(code, taken.c_side).expr
                }
                (_, Some(position), _) => self.inward(taken, params[position], body),
                (_, _, Some(output)) => {
                    let object = self.outward(output.marshalling, output.value.clone(), None, body);
                    self.inward(taken, body.variable_for("object", object), body)
                }
                _ => return Ok(None),
            };
        let described =
            body.define("message", Expr::Name(self.go.names.symbols[describer.symbol]).call([subject]));
        Ok(Some(self.result(
            &Marshalling { is_configured: true, ..text.clone() },
            described.expr(),
            None,
            body,
        )))
    }
}

fn outside(code: &Expr, range: (Option<i64>, Option<i64>)) -> Expr {
    let test = |op, limit: i64| {
        let magnitude = Expr::literal(limit.unsigned_abs());
        code.clone().binary(op, if limit < 0 { magnitude.unary(UnaryOp::Negate) } else { magnitude })
    };
    match range {
        (Some(low), Some(high)) if low == high => test(BinaryOp::Ne, low),
        (Some(low), Some(high)) => {
            test(BinaryOp::Lt, low).binary(BinaryOp::LogicalOr, test(BinaryOp::Gt, high))
        }
        (Some(low), None) => test(BinaryOp::Lt, low),
        (None, Some(high)) => test(BinaryOp::Gt, high),
        (None, None) => builtin!("false"),
    }
}
