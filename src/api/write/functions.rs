//! One exported function: it checks and converts its arguments, calls the translation's function, and
//! converts the results.

use super::Writer;
use super::body::{Body, Var};
use super::names::Receiver;
use crate::api::changes::Entry;
use crate::api::conventions::without_type_letters;
use crate::api::plan::*;
use crate::go::{self, Expr, Type};
use crate::source::Diagnostic;

/// An exported function while it is built.
pub(super) struct Call<'c> {
    pub function: &'c Function<'c>,
    pub signature: go::Signature,
    pub body: Body<'c>,
    /// One for each C parameter. Only those that callers pass are in `signature`.
    pub params: Vec<Var>,
    /// For each C parameter that is a number or an out-parameter, its value after the call.
    pub values: Vec<Option<Expr>>,
}

impl Writer<'_> {
    pub(super) fn function(&self, index: usize) -> Result<(), Diagnostic> {
        let (function, Some((receiver, name))) = (&self.plan.functions[index], self.names.functions[index])
        else {
            return Ok(());
        };
        let mut body = self.body();
        let instance = (receiver == Receiver::Instance).then(|| self.instance_receiver(&mut body)).flatten();
        let params = function.signature.params.iter().zip(1..).map(|(param, number)| {
            body.local(&self.param_name(param, number), self.public(&param.marshalling))
        });
        let params = params.collect();
        let mut call =
            Call { function, signature: go::Signature::default(), body, params, values: Vec::new() };
        self.check_lengths(&function.signature, &call.params, &mut call.body);
        let invocation = Expr::Name(self.go.names.symbols[function.symbol]).call(self.arguments(&mut call));
        self.results(&mut call, invocation)?;

        let doc = self.function_comment(&call, name);
        let Call { mut signature, mut body, .. } = call;
        let needs_thread = self.api.callees(function).iter().any(|id| self.needs_thread[id.index()]);
        body.blocks_sweeps |= self.loans.has_sweeps && self.may_move_loans(function);
        body.enter(instance, needs_thread, function.frees);
        let object = matches!(receiver, Receiver::Object(_)).then(|| signature.params.remove(0));
        let mut func = body.into_func(instance, name, signature);
        func.receiver = func.receiver.or(object);
        let go = self.declare(doc, func);

        let symbol = &self.program.symbols[function.symbol];
        let c = self.program.types.describe(symbol.ty);
        self.record(symbol.name, Entry { go, c, why: self.findings(function), loc: function.loc });
        Ok(())
    }

    fn param_name(&self, param: &Param, number: usize) -> String {
        match &*param.name {
            "" => format!("arg{number}"),
            // `ppDb` is no pointer to a pointer in Go.
            name if self.program.types.is_pointer(param.marshalling.c_side.c) => {
                without_type_letters(name).into()
            }
            name => name.into(),
        }
    }

    /// The reasons for the function's Go signature, which the record keeps to explain a later change.
    fn findings(&self, function: &Function) -> Vec<String> {
        let Signature { params, result, .. } = &function.signature;
        let subjects = params.iter().map(|param| (format!("`{}`", param.name), &param.marshalling));
        let subjects = subjects.chain(result.iter().map(|result| ("the result".to_owned(), result)));
        let subjects = subjects.flat_map(|(subject, value)| {
            let inner =
                if let Shape::Callback(signature) = &value.shape { &signature.params[..] } else { &[] };
            let inner: Vec<_> = inner
                .iter()
                .zip(1..)
                .map(|(param, number)| (format!("argument {number} of {subject}"), &param.marshalling))
                .collect();
            std::iter::once((subject, value)).chain(inner)
        });
        let is_raw_result = |value: &Marshalling| {
            value.direction == Direction::Out
                && matches!(self.public(value), Type::Pointer(_))
                && self.pointers.may_be_raw(value.c_side)
        };
        let finding = |(subject, value): (String, &Marshalling)| match value.length {
            _ if matches!(value.shape, Shape::Text | Shape::Slice(_)) && is_raw_result(value) => {
                format!("{subject} is raw, with no proved length or owner")
            }
            Some(Length::Folded(_)) if value.direction == Direction::Out => {
                format!("{subject} {}, and has a length", value.why)
            }
            Some(Length::Folded(count)) => {
                format!("{subject} {}, and `{}` is its length", value.why, params[count].name)
            }
            Some(Length::Named(_)) => format!("{subject} {}, and its length is not proved", value.why),
            _ => format!("{subject} {}", value.why),
        };
        subjects.filter(|(_, value)| !matches!(value.shape, Shape::Plain)).map(finding).collect()
    }
}
