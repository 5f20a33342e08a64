//! Makes an `error` of a status, as the config's `errors` say.

use super::Writer;
use super::functions::Call;
use super::text::{atom, guest};
use crate::api::plan::*;
use crate::go::{BinaryOp, Expr, quote};
use crate::gotypes::Value;
use crate::project::api::Status;
use crate::source::Diagnostic;

type Results<'r> = Vec<(String, &'r Marshalling, Expr)>;

impl Writer<'_> {
    /// Returns the error. The status stays among the results only if it has more to say.
    pub(super) fn status(&self, call: &mut Call, results: &mut Results) -> Result<Option<Expr>, Diagnostic> {
        let (function, Some(status)) = (call.function, call.function.status) else { return Ok(None) };
        let (c_name, signature) = (self.program.symbols[function.symbol].name, &function.signature);
        let holder = match &status.from {
            Some(name) => signature
                .params
                .iter()
                .find(|param| param.name == *name)
                .and_then(|param| param.marshalling.content()),
            None => signature.result.as_ref(),
        };
        let is_integer =
            |marshalling: &&Marshalling| self.program.types.int_range(marshalling.c_side.c).is_some();
        let position = holder
            .filter(is_integer)
            .and_then(|holder| results.iter().position(|result| std::ptr::eq(result.1, holder)));
        let Some(position) = position else {
            let error =
                Diagnostic::error(status.loc, format!("`{c_name}` gives no integer that could be a status"));
            return Err(error.help("narrow the patterns, or name its out-parameter with `from`"));
        };
        let (_, marshalling, value) = results[position].clone();
        let code = self
            .go
            .convert_to(Value::new(value.clone(), marshalling.c_side), crate::ctypes::TypeId::LONG)
            .expr;
        let ranges = status.ok.iter().map(|text| self.range(text, status)).collect::<Result<Vec<_>, _>>()?;
        let is_failure = ranges
            .iter()
            .map(|&range| outside(&code, range))
            .reduce(|all, next| all.binary(BinaryOp::LogicalAnd, next));
        let is_failure = is_failure.unwrap_or_else(|| outside(&code, (Some(0), Some(0))));
        let failure = self.local("failure", &mut call.body);
        call.body.lines.push(format!("var {failure} error\nif {} {{", self.show(&is_failure)));
        let message = self.message(call, Value::new(value, marshalling.c_side), results)?;
        let error = guest("Failure", [Expr::literal(quote(c_name.bytes())), code, message]);
        call.body.lines.push(format!("{failure} = {}\n}}", self.show(&error)));
        if matches!(ranges[..], [] | [(Some(_), Some(_))] if ranges.iter().all(|(low, high)| low == high)) {
            results.remove(position);
        }
        Ok(Some(atom(&failure)))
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
    fn message(&self, call: &mut Call, code: Value, results: &Results) -> Result<Expr, Diagnostic> {
        let Some((status, name)) =
            call.function.status.and_then(|status| Some((status, status.message.as_ref()?)))
        else {
            return Ok(Expr::literal("\"\""));
        };
        let describer = call.function.describer.and_then(|id| self.plan.function(id));
        let Some((describer, [param], Some(text @ Marshalling { shape: Shape::Text, .. }))) = describer
            .map(|describer| (describer, &describer.signature.params[..], &describer.signature.result))
        else {
            let error = Diagnostic::error(status.loc, format!("`{name}` cannot describe a status"));
            return Err(
                error.help("name a function of the API that takes a status or an object, and gives text")
            );
        };
        let is_subject = |marshalling: &Marshalling| matches!((&marshalling.shape, &param.marshalling.shape), (Shape::Object(a), Shape::Object(b)) if a == b);
        let given = call.function.signature.params.iter().position(|param| is_subject(&param.marshalling));
        let subject =
            match (&param.marshalling.shape, given, results.iter().find(|result| is_subject(result.1))) {
                (Shape::Plain, ..) if self.go.is_arithmetic(param.marshalling.c_side.c) => {
                    self.go.convert(code, param.marshalling.c_side).expr
                }
                (_, Some(position), _) => {
                    self.inward(&param.marshalling, &call.names[position], &mut call.body)
                }
                (_, _, Some((_, marshalling, value))) => {
                    let object = self.show(&self.outward(marshalling, value.clone(), None, &call.body));
                    self.inward(&param.marshalling, &object, &mut call.body)
                }
                _ => return Ok(Expr::literal("\"\"")),
            };
        let described = self.keep(
            "message",
            Expr::Name(self.go.names.symbols[describer.symbol]).call([subject]),
            &mut call.body,
        );
        Ok(self.result(&Marshalling { is_configured: true, ..text.clone() }, described, None, &mut call.body))
    }
}

fn outside(code: &Expr, range: (Option<i64>, Option<i64>)) -> Expr {
    let test = |op, limit: i64| code.clone().binary(op, atom(&limit.to_string()));
    match range {
        (Some(low), Some(high)) if low == high => test(BinaryOp::Ne, low),
        (Some(low), Some(high)) => {
            test(BinaryOp::Lt, low).binary(BinaryOp::LogicalOr, test(BinaryOp::Gt, high))
        }
        (Some(low), None) => test(BinaryOp::Lt, low),
        (None, Some(high)) => test(BinaryOp::Gt, high),
        (None, None) => atom("false"),
    }
}
