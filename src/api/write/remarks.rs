//! The comments that tell callers who frees what, what is kept, and what is shared.

use rustc_hash::FxHashMap;

use super::Writer;
use super::body::Var;
use super::doc::Doc;
use super::functions::Call;
use super::loans::Term;
use super::names::Receiver;
use crate::api::conventions;
use crate::api::plan::*;
use crate::api::reach::LISTED_GLOBALS;
use crate::ir::Program;
use crate::name::Name;
use crate::source::Notes;

/// The position of the function that frees each object, judged by its name. Of several, the shortest name wins.
pub fn releasers(plan: &Plan, program: &Program) -> FxHashMap<ObjectId, usize> {
    let name = |position: usize| program.symbols[plan.functions[position].symbol].name.as_str();
    let mut positions: Vec<usize> =
        (0..plan.functions.len()).filter(|&position| conventions::releases(name(position))).collect();
    positions.sort_by_key(|&position| std::cmp::Reverse(name(position).len()));
    let freed = |position: usize| {
        let shapes = plan.functions[position].signature.params.iter().map(|param| &param.marshalling.shape);
        match shapes.filter(|shape| !matches!(shape, Shape::Cell { .. })).collect::<Vec<_>>()[..] {
            [&Shape::Object(id)] => Some((id, position)),
            _ => None,
        }
    };
    positions.into_iter().filter_map(freed).collect()
}

impl Writer<'_> {
    pub(super) fn function_comment(&self, call: &Call, name: Name) -> Doc {
        let (function, signature) = (call.function, &call.function.signature);
        let params =
            || signature.params.iter().map(|param| &param.marshalling).zip(call.params.iter().copied());
        let mut remarks: Vec<String> =
            params().flat_map(|(marshalling, name)| self.loan_remark(marshalling.value(), name)).collect();
        let cells =
            params().filter_map(|(marshalling, name)| Some((marshalling.content()?, name.name.as_str())));
        let results = signature.result.iter().map(|result| (result, "the result")).chain(cells);
        let (collected, others): (Vec<_>, Vec<_>) =
            results.partition(|(marshalling, _)| self.is_collected(marshalling));
        let collected: Vec<_> =
            collected.into_iter().filter(|(marshalling, _)| !marshalling.goes_both_ways).collect();
        if !collected.is_empty() {
            let names: Vec<&str> = collected.iter().map(|&(_, name)| name).collect();
            remarks.push(format!("Go's collector frees {}.", names.join(" and ")));
        }
        remarks.extend(
            others.into_iter().filter_map(|(marshalling, name)| self.result_remark(marshalling, name)),
        );
        remarks.extend(self.globals_remark(function));
        let c_name = self.program.symbols[function.symbol].name;
        Doc::new(&format!("{name} is C's {c_name}.")).quote(&function.comment).say(&remarks.join(" "))
    }

    /// What a caller has to ensure, and what becomes of the argument.
    pub(super) fn loan_remark(&self, marshalling: &Marshalling, name: Var) -> Vec<String> {
        let mut remarks = Vec::new();
        match &marshalling.shape {
            _ if !marshalling.goes_in() => return remarks,
            Shape::Slice(None) if matches!(marshalling.length, Some(Length::Named(_))) => {
                remarks.push(format!("The length of {name} is checked by name only."))
            }
            Shape::Slice(_) if !marshalling.is_confined && marshalling.length != Some(Length::Ended) => {
                let each = if matches!(&marshalling.shape, Shape::Slice(Some(inner)) if matches!(inner.shape, Shape::Slice(_)))
                {
                    ", and each slice in it,"
                } else {
                    ""
                };
                remarks.push(format!("Make sure that {name}{each} holds all that the C function uses."));
            }
            Shape::Address if self.loans.has_sweeps && self.loans.is_workspace(marshalling) => {
                remarks.push(format!(
                    "If the library keeps its own data in {name}, take that from [{}].",
                    self.names.support["NewBuffer"]
                ))
            }
            Shape::Callback(signature)
                if signature.params.iter().any(|param| self.lacks_length(&param.marshalling)) =>
            {
                remarks.push(format!("The lengths of what {name} is given are as the C documentation says."));
            }
            _ => {}
        }
        match (&marshalling.shape, self.loans.term(marshalling)) {
            (_, Some(Term::Lasting)) => remarks.push(format!("Go's collector will never free {name}.")),
            (Shape::Slice(Some(_)), _) if marshalling.is_kept => {
                remarks.push(format!("The library may keep a copy of the list {name}."))
            }
            (Shape::Slice(None) | Shape::Reference, _) if marshalling.is_kept => {
                remarks.push(format!("The library may keep {name}, which is not copied."))
            }
            _ => {}
        }
        remarks
    }

    fn lacks_length(&self, given: &Marshalling) -> bool {
        matches!(given.shape, Shape::Slice(_))
            && !matches!(given.length, Some(Length::Folded(_) | Length::Within(_) | Length::Computed(_)))
    }

    /// Whether a result is Go's own memory, and leaves nothing else to free.
    fn is_collected(&self, marshalling: &Marshalling) -> bool {
        let is_managed = !self.pointers.may_be_raw(marshalling.c_side)
            || matches!(marshalling.length, Some(Length::Within(_)));
        let is_released = || self.frees_original(marshalling);
        match marshalling.shape {
            Shape::Text => {
                !self.loans.stays_pointer(marshalling)
                    && (marshalling.owner == Owner::Library || is_managed || is_released())
            }
            Shape::Slice(_) => {
                is_managed
                    || !self.lacks_length(marshalling) && self.loans.is_const(marshalling)
                    || is_released()
            }
            Shape::Reference | Shape::Object(_) => is_managed,
            _ => false,
        }
    }

    fn result_remark(&self, marshalling: &Marshalling, name: &str) -> Option<String> {
        let is_owned = marshalling.owner != Owner::Library;
        Some(match marshalling.shape {
            _ if marshalling.goes_both_ways => return None,
            Shape::Text if self.loans.stays_pointer(marshalling) => format!(
                "Read {name} with [{}], and free it if the C documentation says so: C's free is [{}].",
                self.names.support["GoString"], self.names.support["Free"]
            ),
            Shape::Text => format!("Go gets a copy of {name}, and the original is not freed."),
            Shape::Object(id) if let Some(releaser) = self.releaser(id).filter(|_| is_owned) => {
                match self.loans.is_fresh(marshalling) {
                    true => format!("Free {name} with {releaser}."),
                    false => {
                        format!("If the C documentation says that you own {name}, free it with {releaser}.")
                    }
                }
            }
            Shape::Slice(_) | Shape::Reference | Shape::Address if self.loans.is_fresh(marshalling) => {
                format!(
                    "Free {name} as the C documentation says: C's free is [{}].",
                    self.names.support["Free"]
                )
            }
            Shape::Slice(_) | Shape::Reference | Shape::Object(_) | Shape::Address
                if !self.is_code(marshalling) =>
            {
                format!("Go's collector does not free {name}, whose owner is as the C documentation says.")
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
