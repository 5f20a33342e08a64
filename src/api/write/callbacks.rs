//! A caller's function, inside one that the translation can call.

use super::Writer;
use super::text::{Body, Heading, atom};
use crate::api::plan::*;
use crate::go::Expr;
use crate::gotypes::Value;
use crate::libc;

impl Writer<'_> {
    /// Whether the caller's function has the parameter at `position`.
    fn is_passed_on(&self, signature: &Signature, position: usize) -> bool {
        let marshalling = &signature.params[position].marshalling;
        !marshalling.is_absent()
            && !matches!(marshalling.shape, Shape::Cell { reads: false, .. })
            && signature.counted_by(position).is_none()
    }

    /// The cells, then the result.
    fn callback_results<'p>(&self, signature: &'p Signature) -> impl Iterator<Item = &'p Marshalling> {
        let cells = signature.params.iter().filter_map(|param| param.marshalling.content());
        cells.chain(&signature.result).filter(|marshalling| !marshalling.is_absent())
    }

    pub(super) fn callback_heading(&self, signature: &Signature) -> Heading {
        let passed = (0..signature.params.len()).filter(|&position| self.is_passed_on(signature, position));
        let unnamed = |marshalling| (String::new(), self.public(marshalling));
        Heading {
            params: passed.map(|position| unnamed(&signature.params[position].marshalling)).collect(),
            results: self.callback_results(signature).map(unnamed).collect(),
        }
    }

    /// The heading that the translation calls, and the names of its parameters.
    fn adapter_heading(&self, marshalling: &Marshalling, body: &mut Body) -> Heading {
        let parts = self.pointers.signature(self.element(marshalling));
        let params = (1..parts.len())
            .map(|position| (self.local(&format!("arg{position}"), body), self.ty(parts[position])));
        let result = Some(parts[0]).filter(|result| !self.program.types.is_void(result.c));
        Heading {
            params: params.collect(),
            results: result.map(|ty| (String::new(), self.ty(ty))).into_iter().collect(),
        }
    }

    pub(super) fn callback(
        &self,
        marshalling: &Marshalling,
        signature: &Signature,
        name: &str,
        body: &mut Body,
    ) -> Expr {
        let adapter = self.local(&format!("{name}_adapter"), body);
        let mut inner = body.nested();
        let heading = self.adapter_heading(marshalling, &mut inner);
        let params: Vec<&str> = heading.params.iter().map(|(name, _)| name.as_str()).collect();
        self.call_back(signature, name, &params, &mut inner);
        let has_thread = self.needs_thread.contains(&true) || self.go.names.instance.is_some();
        if has_thread {
            inner.lines.insert(0, "defer guest.CallBack().Return()".into());
        }
        let is_same = !has_thread
            && self.callback_heading(signature).types() == heading.types()
            && signature.marshallings().all(|part| matches!(part.shape, Shape::Plain | Shape::Object(_)));
        let mut function = atom(name);
        if !is_same {
            body.lines.push(format!("var {adapter} func{}", heading.types()));
            let literal = inner.into_function(&format!("func{}", heading.text()));
            body.lines.push(format!("if {name} != nil {{\n{adapter} = {literal}\n}}"));
            function = atom(&adapter);
        }
        let function = self.lent_pointer(marshalling, "KeepOpaque", name, function, body);
        self.function_pointer(marshalling, function)
    }

    fn function_pointer(&self, marshalling: &Marshalling, function: Expr) -> Expr {
        match self.pointers.properties(marshalling.go_side).is_callable {
            true => {
                self.go.convert_pointer(Value::new(function, marshalling.go_side), marshalling.c_side).expr
            }
            false => {
                self.go.pointer_from_word((libc!("FuncWord").call([function]), true), marshalling.c_side).expr
            }
        }
    }

    fn call_back(&self, signature: &Signature, name: &str, params: &[&str], body: &mut Body) {
        let cell = |position: usize| {
            let marshalling = &signature.params[position].marshalling;
            self.go
                .convert_pointer(Value::new(atom(params[position]), marshalling.c_side), marshalling.go_side)
        };
        let is_given = |position: usize| self.show(&self.go.null_test(cell(position)).negated());
        let mut args = Vec::new();
        for position in (0..params.len()).filter(|&position| self.is_passed_on(signature, position)) {
            let marshalling = &signature.params[position].marshalling;
            args.push(match marshalling.content() {
                Some(content) => {
                    let old = self.local("old", body);
                    let value =
                        self.show(&self.outward(content, self.go.dereference(cell(position)), None, body));
                    body.lines.push(format!(
                        "var {old} {}\nif {} {{\n{old} = {value}\n}}",
                        self.public(content),
                        is_given(position)
                    ));
                    atom(&old)
                }
                None => self.outward(
                    marshalling,
                    atom(params[position]),
                    marshalling.count().map(|count| atom(params[count])),
                    body,
                ),
            });
        }
        let call = self.show(&atom(name).call(args));
        let wish = |marshalling: &Marshalling| {
            if signature.result.as_ref().is_some_and(|own| std::ptr::eq(own, marshalling)) {
                "result"
            } else {
                "output"
            }
        };
        let results: Vec<String> =
            self.callback_results(signature).map(|marshalling| self.local(wish(marshalling), body)).collect();
        body.lines.push(if results.is_empty() { call } else { format!("{} := {call}", results.join(", ")) });
        let mut results = results.iter();
        let mut next = |marshalling: &Marshalling, body: &mut Body| {
            let name = if marshalling.is_absent() { None } else { results.next() };
            self.show(&self.inward(marshalling, name.map_or("", String::as_str), body))
        };
        for (position, param) in signature.params.iter().enumerate() {
            let Some(content) = param.marshalling.content() else { continue };
            let (value, place) = (next(content, body), self.show(&self.go.dereference(cell(position))));
            body.lines.push(format!("if {} {{\n{place} = {value}\n}}", is_given(position)));
        }
        if let Some(result) = &signature.result {
            let value = next(result, body);
            body.lines.push(format!("return {value}"));
        }
    }
}
