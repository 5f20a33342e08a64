//! Refuses the entries of the config's `api` that have no effect.

use super::plan::*;
use super::siblings::RESULT;
use super::surface::Surface;
use super::{constant_names, exports};
use crate::ir::Program;
use crate::project::api::{Settings, Wish};
use crate::source::Diagnostic;

pub fn check(
    settings: &Settings,
    plan: &Plan,
    surface: &Surface,
    program: &Program,
) -> Result<(), Vec<Diagnostic>> {
    let mut check = Check { program, errors: Vec::new() };
    check.duplicates(&settings.wishes);
    let constants = constant_names(program, surface);
    for wish in &settings.wishes {
        let function = plan
            .functions
            .iter()
            .find(|function| program.symbols[function.symbol].name.as_str() == wish.name);
        let omitted = plan.omitted.iter().find(|omitted| omitted.0.as_str() == wish.name);
        if let Some(function) = function {
            check.function(wish, function);
        } else if let Some(variable) = plan.variables.iter().find(|variable| variable.name == wish.name) {
            check.only(wish, "rename export type length parts", "it is a variable");
            check.variable(wish, variable);
        } else if let Some(&(.., omission)) = omitted {
            let keys = if wish.export == Some(false) { "export" } else { "" };
            check.only(wish, keys, &format!("it is not exported, since {}", omission.reason()));
        } else if let Some(object) = plan.objects.iter().find(|object| object.c_name.as_str() == wish.name) {
            check.object(wish, object);
        } else if constants.contains(&&*wish.name) {
            check.only(wish, "rename export", "it is a constant");
        } else if plan.enums.iter().any(|&id| exports::enum_name(program, id).as_str() == wish.name) {
            check.only(wish, "rename", "it is an enum");
        } else {
            let error = Diagnostic::error(wish.loc, format!("the API has nothing called `{}`", wish.name));
            check.errors.push(error.help("give its C name, or remove the entry"));
        }
    }
    for status in &settings.statuses {
        let applies = |function: &&Function| function.status.is_some_and(|used| std::ptr::eq(used, status));
        let names =
            || plan.functions.iter().filter(applies).map(|function| program.symbols[function.symbol].name);
        for pattern in
            status.functions.iter().filter(|pattern| !names().any(|name| pattern.is_match(name.as_str())))
        {
            let error = Diagnostic::error(
                status.loc,
                format!("`{}` applies to no function of the API", pattern.glob()),
            );
            check.errors.push(error.help("it matches none, or a later entry takes them all"));
        }
    }
    if check.errors.is_empty() { Ok(()) } else { Err(check.errors) }
}

struct Check<'c> {
    program: &'c Program,
    errors: Vec<Diagnostic>,
}

impl Check<'_> {
    fn refuse(&mut self, wish: &Wish, key: &str, reason: &str) {
        let error =
            Diagnostic::error(wish.loc, format!("`{key}` has no effect on `{}`: {reason}", wish.name));
        self.errors.push(error.help("remove it"));
    }

    /// Refuses the keys that are not among `allowed`.
    fn only(&mut self, wish: &Wish, allowed: &str, reason: &str) {
        let keys = [
            ("rename", wish.rename.is_some()),
            ("export", wish.export.is_some()),
            ("method", wish.method.is_some()),
            ("type", wish.kind.is_some()),
            ("length", wish.length.is_some()),
            ("free", wish.free.is_some()),
            ("parts", !wish.fields.is_empty()),
        ];
        for (key, _) in
            keys.iter().filter(|(key, is_given)| *is_given && !allowed.split(' ').any(|own| own == *key))
        {
            self.refuse(wish, key, reason);
        }
    }

    fn duplicates(&mut self, wishes: &[Wish]) {
        for (position, wish) in wishes.iter().enumerate() {
            if wishes[position + 1..].iter().any(|later| later.name == wish.name) {
                let error = Diagnostic::error(
                    wish.loc,
                    format!("a later entry for `{}` replaces this one", wish.name),
                );
                self.errors.push(error.help("join the two"));
            }
            self.duplicates(&wish.fields);
        }
    }

    fn function(&mut self, wish: &Wish, function: &Function) {
        self.only(wish, "rename export method parts", "it is a function, whose result is the part `return`");
        let first = function.signature.params.first().map(|param| &param.marshalling.shape);
        if wish.method == Some(true) && !matches!(first, Some(Shape::Object(_))) {
            self.refuse(wish, "method", "its first parameter is none of the library's types");
        }
        let body = self.program.body(function.symbol);
        let names: Vec<&str> = body
            .iter()
            .flat_map(|body| body.params.iter().map(|&param| body.locals[param].name.as_str()))
            .collect();
        self.signature(wish, &function.signature, &names);
    }

    fn signature(&mut self, wish: &Wish, signature: &Signature, names: &[&str]) {
        for part in &wish.fields {
            let position = names.iter().position(|&name| name == part.name).or(part.name.parse().ok());
            match (position.and_then(|position| signature.params.get(position)), &signature.result) {
                (Some(param), _) => {
                    self.only(part, "rename type length free parts", "it is a parameter");
                    self.marshalling(part, &param.marshalling);
                }
                (None, Some(result)) if part.name == RESULT => {
                    self.only(part, "type length free parts", "it is a result");
                    self.marshalling(part, result);
                }
                _ => self.only(part, "", "there is no result"),
            }
        }
    }

    fn object(&mut self, wish: &Wish, object: &Object) {
        match object.is_open {
            true => self.only(wish, "rename parts", "it is a type"),
            false => return self.only(wish, "rename", "it is a type whose members callers cannot see"),
        }
        for part in &wish.fields {
            match object.members.iter().find(|member| member.name == part.name) {
                Some(member) if member.get.is_some() || member.set.is_some() => {
                    self.only(part, "rename export type length parts", "it is a member");
                    self.variable(part, member);
                }
                _ => self.only(
                    part,
                    if part.export == Some(true) { "" } else { "export type" },
                    "it is not exported",
                ),
            }
        }
    }

    fn variable(&mut self, wish: &Wish, variable: &Variable) {
        variable
            .set
            .iter()
            .chain(&variable.get)
            .take(1)
            .for_each(|marshalling| self.marshalling(wish, marshalling));
    }

    fn marshalling(&mut self, wish: &Wish, marshalling: &Marshalling) {
        let length = marshalling.content().unwrap_or(marshalling).length;
        if wish.length.as_ref().is_some_and(|name| name != "none") && length.is_none() {
            self.refuse(wish, "length", "it is no slice or string, or its length is no plain number");
        }
        match &marshalling.shape {
            Shape::Callback(signature) => self.signature(wish, signature, &[]),
            _ if !wish.fields.is_empty() => self.refuse(wish, "parts", "it is no callback"),
            _ => {}
        }
    }
}
