//! One exported function: its heading, its arguments and its results.

use super::Writer;
use super::names::Receiver;
use super::text::{Body, Heading, atom, guest};
use crate::api::changes::Entry;
use crate::api::conventions::without_type_letters;
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::Expr;
use crate::gotypes::Value;
use crate::ir::{BinaryOp, SymbolId};
use crate::pointers::Ty;
use crate::source::Diagnostic;
use crate::{gosource, libc};

/// A function of the API while it is written.
pub(super) struct Call<'c> {
    pub function: &'c Function<'c>,
    pub heading: Heading,
    pub body: Body,
    /// For each C parameter, the caller's name for it, which a hidden one has too.
    pub names: Vec<String>,
    /// For each, its value after the call, if it is a number or an out-parameter.
    pub values: Vec<Option<Expr>>,
}

impl Writer<'_> {
    pub(super) fn function(&self, index: usize) -> Result<(), Diagnostic> {
        let (function, Some((receiver, name))) = (&self.plan.functions[index], &self.names.functions[index])
        else {
            return Ok(());
        };
        let mut body = Body::default();
        let instance = self.instance_receiver(*receiver, &mut body);
        let params = function.signature.params.iter().zip(1..);
        let names =
            params.map(|(param, number)| self.local(&self.param_name(param, number), &mut body)).collect();
        let mut call = Call { function, heading: Heading::default(), body, names, values: Vec::new() };
        self.check_lengths(&function.signature, &call.names, &mut call.body);
        let invocation = Expr::Name(self.go.names.symbols[function.symbol]).call(self.arguments(&mut call));
        self.results(&mut call, invocation)?;
        let doc = self.function_comment(&call, name);
        let Call { mut heading, mut body, .. } = call;
        let needs_thread = self.api.callees(function).iter().any(|id| self.needs_thread[id.index()]);
        body.keeps |= self.loans.has_sweeps && self.may_move_loans(function);
        self.enter(instance.as_ref(), needs_thread, function.frees, &mut body);
        let receiver = instance.or_else(|| (*receiver != Receiver::None).then(|| heading.params.remove(0)));
        let go = self.declare_function(doc, receiver, name, &heading, body);
        let symbol = &self.program.symbols[function.symbol];
        let entry = Entry {
            go,
            c: self.program.types.describe(symbol.ty),
            why: findings(function, &|marshalling| {
                marshalling.direction == Direction::Out
                    && self.public(marshalling).starts_with('*')
                    && self.pointers.may_be_raw(marshalling.c_side)
            }),
            loc: function.loc,
        };
        self.record(symbol.name, entry);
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

    pub(super) fn instance_receiver(&self, receiver: Receiver, body: &mut Body) -> Option<(String, String)> {
        let instance = self.go.names.instance.as_ref().filter(|_| receiver == Receiver::Instance)?;
        Some((self.local("instance", body), format!("*{}", instance.type_name)))
    }

    /// Returns the signature as the record of the API has it.
    pub(super) fn declare_function(
        &self,
        doc: super::text::Doc,
        receiver: Option<(String, String)>,
        name: &str,
        heading: &Heading,
        body: Body,
    ) -> String {
        let (named, unnamed) =
            receiver.map(|(name, ty)| (format!("({name} {ty}) "), format!("({ty}) "))).unwrap_or_default();
        self.declare(doc, &body.into_function(&format!("func {named}{name}{}", heading.text())));
        format!("func {unnamed}{name}{}", heading.types())
    }

    fn arguments(&self, call: &mut Call) -> Vec<Expr> {
        let Call { function, heading, body, names, values } = call;
        let (signature, mut args) = (&function.signature, Vec::new());
        // The pointer to the start of the latest range.
        let mut start = None;
        for (position, Param { marshalling, .. }) in signature.params.iter().enumerate() {
            let name = &names[position];
            let number = marshalling.content().unwrap_or(marshalling);
            let folded = signature.counted_by(position).map(|list| {
                let marshalling = &signature.params[list].marshalling;
                self.length_of(marshalling.content().unwrap_or(marshalling), &names[list], number.c_side)
            });
            if signature.is_input(position) {
                heading.params.push((name.clone(), self.public(marshalling)));
            }
            if let Some(Length::Named(count)) = marshalling.length.filter(|_| signature.is_input(position))
                && signature.is_input(count)
                && self.may_be_unknown(&signature.params[count].marshalling)
            {
                self.terminate_if_uncounted(marshalling, name, &names[count], body);
            }
            let (value, arg) = match &marshalling.shape {
                Shape::Cell { inner, reads } => {
                    let first = folded.or_else(|| reads.then(|| self.inward(inner, name, body)));
                    let (place, arg) = self.cell(marshalling, name, first, body);
                    (Some(place), arg)
                }
                Shape::Arguments => (None, libc!("VaStart").call([self.variadics(function, name, body)])),
                Shape::End | Shape::Position(_) => {
                    (None, self.place_in_range(signature, names, position, start.clone(), body))
                }
                _ if marshalling.length == Some(Length::Ended) => {
                    let first = self.inward(
                        &Marshalling { c_side: marshalling.go_side, ..marshalling.clone() },
                        name,
                        body,
                    );
                    let first =
                        Value::new(self.keep(&format!("{name}_pointer"), first, body), marshalling.go_side);
                    (None, self.go.convert_pointer(start.insert(first).clone(), marshalling.c_side).expr)
                }
                Shape::Text
                    if let (true, Some(Length::Named(count))) =
                        (marshalling.is_counted_text, marshalling.length) =>
                {
                    let count =
                        if signature.is_input(count) { atom(&names[count]) } else { Expr::literal(0) };
                    (
                        None,
                        self.lent_elements(
                            marshalling,
                            name,
                            guest("CountedText", [atom(name), count]),
                            body,
                        ),
                    )
                }
                _ => {
                    let arg = folded.unwrap_or_else(|| self.inward(marshalling, name, body));
                    (matches!(marshalling.shape, Shape::Plain).then(|| arg.clone()), arg)
                }
            };
            values.push(value);
            args.push(arg);
        }
        if signature.is_variadic {
            let name = self.local("args", body);
            args.push(Expr::Spread(Box::new(self.variadics(function, &name, body))));
            heading.params.push((name, "...any".into()));
        }
        args
    }

    /// The pointer to the end of a slice or string, or to an index in it.
    fn place_in_range(
        &self,
        signature: &Signature,
        names: &[String],
        position: usize,
        start: Option<Value>,
        body: &mut Body,
    ) -> Expr {
        let place = &signature.params[position].marshalling;
        let Some(start) = start else { return self.go.zero(place.c_side).expr };
        let index = if let Shape::Position(range) = place.shape {
            body.lines.push(format!("_ = {}[{}:]", names[range], names[position]));
            atom("int64").call([atom(&names[position])])
        } else {
            self.length_of(
                &signature.params[position - 1].marshalling,
                &names[position - 1],
                Ty::plain(TypeId::LONG),
            )
        };
        let index = (Value::plain(index, TypeId::LONG), crate::analysis::Proved::WITHIN);
        self.go.offset(start, BinaryOp::Add, index, place.c_side).expr
    }

    fn variadics(&self, function: &Function, name: &str, body: &mut Body) -> Expr {
        let keeps = self.loans.keeps_arguments(function);
        body.keeps |= keeps;
        guest(if keeps { "KeepArguments" } else { "Arguments" }, [atom(name)])
    }

    /// Whether a count can be -1.
    fn may_be_unknown(&self, count: &Marshalling) -> bool {
        self.program.types.int_range(count.c_side.c).is_some_and(|range| range.signed || range.bits == 64)
    }

    fn results(&self, call: &mut Call, invocation: Expr) -> Result<(), Diagnostic> {
        let signature = &call.function.signature;
        let is_number = |marshalling: &Marshalling| matches!(marshalling.shape, Shape::Plain | Shape::Truth);
        let own = signature.result.as_ref().filter(|result| !result.is_absent());
        let variable = own.map(|_| self.local("returned", &mut call.body));
        let (invocation, start) = (self.show(&invocation), call.body.lines.len());
        call.body
            .lines
            .push(variable.as_ref().map_or(invocation.clone(), |name| format!("{name} := {invocation}")));

        // Each is a name, a marshalling and the translation's value. A number, as a status is, goes last.
        let mut results: Vec<(String, &Marshalling, Expr)> = Vec::new();
        for (position, param) in
            signature.params.iter().enumerate().filter(|&(position, _)| !signature.measures_result(position))
        {
            if let (Some(inner), Some(value)) =
                (param.marshalling.content().filter(|inner| !inner.is_absent()), &call.values[position])
            {
                let name = &call.names[position];
                let name = if signature.is_input(position) {
                    self.local(&format!("new_{name}"), &mut call.body)
                } else {
                    name.clone()
                };
                results.push((name, inner, value.clone()));
            }
        }
        if let Some((result, variable)) = own.zip(variable.as_ref()) {
            let position = if is_number(result) { results.len() } else { 0 };
            results.insert(position, (self.local("result", &mut call.body), result, atom(variable)));
        }
        let error = self.status(call, &mut results)?;
        let mut returned = Vec::new();
        for (name, marshalling, value) in results {
            let count = match marshalling.length {
                Some(Length::Computed(id)) => self.call_beside(id, call),
                _ => marshalling.count().and_then(|count| call.values[count].clone()),
            };
            let given = signature.params.iter().position(|param| {
                param.marshalling.content().is_some_and(|inner| std::ptr::eq(inner, marshalling))
            });
            let given =
                given.filter(|_| marshalling.goes_both_ways && count.is_none() && marshalling.free.is_none());
            let result = match (given, marshalling.length) {
                (_, Some(Length::Within(position))) => {
                    self.returned(marshalling, &call.names[position], value, None, &call.body)
                }
                (Some(position), length) => {
                    let named = if let Some(Length::Named(count)) = length {
                        call.values[count].clone()
                    } else {
                        None
                    };
                    self.returned(marshalling, &call.names[position], value, named, &call.body)
                }
                (None, _) => self.result(marshalling, value, count, &mut call.body),
            };
            returned.push(self.show(&result));
            call.heading.results.push((name, self.public(marshalling)));
        }
        if let Some(error) = error {
            returned.push(self.show(&error));
            call.heading.results.push((self.local("err", &mut call.body), "error".into()));
        }
        let is_direct = |variable: &&String| {
            call.body.lines.len() == start + 1
                && returned.len() == 1
                && !returned[0].contains('\n')
                && uses_once(&returned[0], variable).is_some()
        };
        if let Some(variable) =
            variable.as_ref().filter(is_direct).filter(|_| own.is_some_and(|own| own.length.is_none()))
        {
            let offset = uses_once(&returned[0], variable).unwrap_or_default();
            returned[0].replace_range(offset..offset + variable.len(), &invocation);
            call.body.lines.pop();
        }
        if !returned.is_empty() {
            call.body.lines.push(format!("return {}", returned.join(", ")));
        }
        Ok(())
    }

    /// Calls another function of the API with the same leading arguments.
    fn call_beside(&self, id: SymbolId, call: &mut Call) -> Option<Expr> {
        let other = self.plan.function(id)?;
        let params = other.signature.params.iter().zip(&call.names);
        let args: Vec<Expr> =
            params.map(|(param, name)| self.inward(&param.marshalling, name, &mut call.body)).collect();
        Some(self.keep("length", Expr::Name(self.go.names.symbols[id]).call(args), &mut call.body))
    }
}

/// Where `variable` stands in `code`, if that is one place.
fn uses_once(code: &str, variable: &str) -> Option<usize> {
    let offsets: Vec<usize> =
        gosource::tokens(code).filter(|token| token.text == variable).map(|token| token.offset).collect();
    (offsets.len() == 1).then(|| offsets[0])
}

fn findings(function: &Function, is_raw_result: &dyn Fn(&Marshalling) -> bool) -> Vec<String> {
    let params = &function.signature.params;
    let subjects = params.iter().map(|param| (format!("`{}`", param.name), &param.marshalling));
    let subjects =
        subjects.chain(function.signature.result.iter().map(|result| ("the result".to_owned(), result)));
    let subjects = subjects.flat_map(|(subject, marshalling)| {
        let inner =
            if let Shape::Callback(signature) = &marshalling.shape { &signature.params[..] } else { &[] };
        let inner: Vec<_> = inner
            .iter()
            .zip(1..)
            .map(|(param, number)| (format!("argument {number} of {subject}"), &param.marshalling))
            .collect();
        std::iter::once((subject, marshalling)).chain(inner)
    });
    let finding = |(subject, marshalling): (String, &Marshalling)| match marshalling.length {
        _ if matches!(marshalling.shape, Shape::Text | Shape::Slice(_)) && is_raw_result(marshalling) => {
            format!("{subject} is raw, with no proved length or owner")
        }
        Some(Length::Folded(_)) if marshalling.direction == Direction::Out => {
            format!("{subject} {}, and has a length", marshalling.why)
        }
        Some(Length::Folded(count)) => {
            format!("{subject} {}, and `{}` is its length", marshalling.why, params[count].name)
        }
        Some(Length::Named(_)) => format!("{subject} {}, and its length is not proved", marshalling.why),
        _ => format!("{subject} {}", marshalling.why),
    };
    subjects.filter(|(_, marshalling)| !matches!(marshalling.shape, Shape::Plain)).map(finding).collect()
}
