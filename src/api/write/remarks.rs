//! The comments that tell callers who frees what, what is kept, and what is shared.

use rustc_hash::FxHashMap;

use super::Writer;
use super::functions::Call;
use super::names::Receiver;
use super::text::{Doc, atom};
use crate::api::conventions;
use crate::api::plan::*;
use crate::api::reach::LISTED_GLOBALS;
use crate::ast::Notes;
use crate::link::Program;

/// Of several, the one with the shortest name.
pub fn releasers(plan: &Plan, program: &Program) -> FxHashMap<ObjectId, usize> {
    let name = |position: usize| program.symbols[plan.functions[position].symbol].name.as_str();
    let mut positions: Vec<usize> =
        (0..plan.functions.len()).filter(|&position| conventions::releases(name(position))).collect();
    positions.sort_by_key(|&position| std::cmp::Reverse(name(position).len()));
    let freed = |position: usize| {
        let shapes = plan.functions[position].signature.params.iter().map(|param| &param.passage.shape);
        match shapes.filter(|shape| !matches!(shape, Shape::Cell { .. })).collect::<Vec<_>>()[..] {
            [&Shape::Object(id)] => Some((id, position)),
            _ => None,
        }
    };
    positions.into_iter().filter_map(freed).collect()
}

impl Writer<'_> {
    pub(super) fn function_comment(&self, call: &Call, name: &str) -> Doc {
        let (function, signature) = (call.function, &call.function.signature);
        let params = || signature.params.iter().map(|param| &param.passage).zip(&call.names);
        let mut remarks: Vec<String> =
            params().filter_map(|(passage, name)| self.loan_remark(passage, name)).collect();
        let cells = params().filter_map(|(passage, name)| Some((passage.content()?, name.as_str())));
        let results = signature.result.iter().map(|result| (result, "the result")).chain(cells);
        let (collected, others): (Vec<_>, Vec<_>) =
            results.partition(|(passage, _)| self.is_collected(function, passage));
        if !collected.is_empty() {
            let names: Vec<&str> = collected.iter().map(|&(_, name)| name).collect();
            remarks.push(format!("Go's collector frees {}.", names.join(" and ")));
        }
        remarks.extend(
            others.into_iter().filter_map(|(passage, name)| self.result_remark(function, passage, name)),
        );
        remarks.extend(self.globals_remark(function));
        let c_name = self.program.symbols[function.symbol].name;
        Doc::new(&format!("{name} is C's {c_name}.")).quote(&function.comment).say(&remarks.join(" "))
    }

    pub(super) fn loan_remark(&self, passage: &Passage, name: &str) -> Option<String> {
        if !matches!(passage.shape, Shape::Slice(None) | Shape::Reference) {
            return None;
        }
        let is_bytes = self.public(passage) == "[]byte";
        let unless = if is_bytes {
            format!(", unless it is from [{}]", self.names.support["NewBuffer"])
        } else {
            String::new()
        };
        match self.loans.term(passage) {
            None => self
                .loans
                .outlasts_call(passage)
                .then(|| format!("The library may keep {name}, which is not copied.")),
            Some(_) => Some(format!("The library gets a copy of {name}{unless}.")),
        }
    }

    /// Whether a result is Go's own memory, and leaves nothing else to free.
    fn is_collected(&self, function: &Function, passage: &Passage) -> bool {
        let is_managed = !self.pointers.may_be_raw(passage.far);
        let is_released = || self.release(function, passage, atom("")).is_some();
        match passage.shape {
            Shape::Text => is_managed || self.loans.is_const(passage) || is_released(),
            Shape::Slice(_) => {
                is_managed || passage.length.is_some() && self.loans.is_const(passage) || is_released()
            }
            Shape::Reference | Shape::Object(_) => is_managed,
            _ => false,
        }
    }

    fn result_remark(&self, function: &Function, passage: &Passage, name: &str) -> Option<String> {
        let is_owned = !self.loans.is_const(passage);
        Some(match passage.shape {
            Shape::Text => format!("Go gets a copy of {name}, and the original is not freed."),
            Shape::Object(id) if let Some(releaser) = self.releaser(id).filter(|_| is_owned) => {
                match self.loans.is_fresh(passage, function) {
                    true => format!("Free {name} with {releaser}."),
                    false => format!("Unless the library keeps {name}, free it with {releaser}."),
                }
            }
            Shape::Slice(_) | Shape::Reference | Shape::Object(_) | Shape::Address
                if !self.is_code(passage) =>
            {
                format!("The library owns the memory of {name}, which Go's collector does not free.")
            }
            _ => return None,
        })
    }

    /// A link to the function that frees an object.
    fn releaser(&self, id: ObjectId) -> Option<String> {
        let (receiver, name) = self.names.functions[*self.releasers.get(&id)?].as_ref()?;
        Some(match (receiver, &self.go.names.instance) {
            (Receiver::Object(id), _) => format!("[{}.{name}]", self.names.objects[*id].name),
            (Receiver::Instance, Some(instance)) => format!("[{}.{name}]", instance.type_name),
            _ => format!("[{name}]"),
        })
    }

    fn globals_remark(&self, function: &Function) -> Option<String> {
        let globals = self.api.reach.globals(function.symbol);
        let names: Vec<&str> =
            globals.iter().take(LISTED_GLOBALS).map(|&id| self.program.symbols[id].name.as_str()).collect();
        let whose = if self.api.settings.instance { "the instance's" } else { "the mutable" };
        let (plural, more) = (
            if names.len() > 1 { "s" } else { "" },
            if globals.len() > names.len() { " and more" } else { "" },
        );
        (!names.is_empty()).then(|| format!("It reaches {whose} global{plural} {}{more}.", names.join(", ")))
    }

    pub(super) fn package_comment(&self, package: &str) -> Notes {
        let headers: Vec<String> = self
            .api
            .settings
            .headers
            .iter()
            .filter_map(|path| Some(path.file_name()?.display().to_string()))
            .collect();
        let sharing = match &self.go.names.instance {
            Some(instance) => format!(
                "Goroutines that each have their own [{}] and objects can call it at once.",
                instance.type_name
            ),
            None if self.api.reach.mutable.is_empty() => {
                "Goroutines that each have their own objects can call it at once.".into()
            }
            None => {
                "A function's comment lists the mutable globals that it reaches, which all goroutines share."
                    .into()
            }
        };
        let summary =
            format!("Package {package} is the C library of {}, translated into Go.", headers.join(" and "));
        (!headers.is_empty()).then(|| Doc::new(&summary).say(&sharing))?.into_notes()
    }
}
