//! Builds the declarations of the API's file as Go trees.
//!
//! Each exported function wraps one of the translation's. `inward` and `outward` convert one value
//! as its `Marshalling` says, with the pointer conversions of `gotypes`, and `body` has the vocabulary
//! for the statements around them.

mod arguments;
mod body;
mod callbacks;
mod checks;
mod constants;
mod doc;
mod entry;
mod functions;
mod instance;
mod inward;
mod loans;
mod names;
mod outward;
mod remarks;
mod results;
mod status;
mod support;
mod types;
mod variables;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Api;
use super::changes::{self, Entry, Record};
use super::plan::{ObjectId, Plan};
use crate::emit;
use crate::go::{Decl, DeclKind};
use crate::gotypes::GoTypes;
use crate::ir::Program;
use crate::pointers::Pointers;
use crate::source::{Diagnostic, Notes};

#[derive(Default)]
pub struct Written {
    /// The package's comment.
    pub doc: Notes,
    pub decls: Vec<Decl>,
    pub warnings: Vec<Diagnostic>,
    pub(super) record: Record,
}

impl Written {
    pub fn record_text(&self) -> String {
        changes::to_text(&self.record)
    }
}

struct Writer<'w> {
    api: &'w Api<'w>,
    plan: &'w Plan<'w>,
    go: &'w GoTypes<'w>,
    program: &'w Program,
    pointers: &'w Pointers<'w>,
    loans: loans::Loans<'w>,
    /// The position of the function that, by its name, frees each object.
    releasers: FxHashMap<ObjectId, usize>,
    names: names::ApiNames,
    /// For each symbol, whether it needs to run as a C thread.
    needs_thread: Vec<bool>,
    /// For each symbol, whether a call of it may change memory.
    may_store: Vec<bool>,
    written: RefCell<Written>,
}

pub fn write(api: &Api, go: &GoTypes, package: &str) -> Result<Written, Vec<Diagnostic>> {
    let loans = loans::Loans::new(&api.plan, go.pointers, go.program);
    let writer = Writer {
        api,
        plan: &api.plan,
        go,
        program: go.program,
        pointers: go.pointers,
        releasers: remarks::releasers(&api.plan, go.program),
        loans,
        names: names::ApiNames::new(api, go),
        needs_thread: api.reach.reaching(|id| entry::uses_thread(go, id)),
        may_store: api.reach.reaching(|id| entry::stores(go.program, id)),
        written: RefCell::default(),
    };
    writer.constants();
    writer.types();
    let errors: Vec<Diagnostic> =
        (0..api.plan.functions.len()).filter_map(|index| writer.function(index).err()).collect();
    writer.variables();
    writer.support();
    let doc = writer.package_comment(package);
    if errors.is_empty() { Ok(Written { doc, ..writer.written.into_inner() }) } else { Err(errors) }
}

impl Writer<'_> {
    fn body(&self) -> body::Body<'_> {
        body::Body::new(&self.api.spelling, &self.names.referenced)
    }

    /// Returns the declaration as the record of the API describes it.
    fn declare(&self, doc: doc::Doc, kind: impl Into<DeclKind>) -> String {
        let decl = Decl { kind: kind.into(), notes: doc.into_notes() };
        let summary = emit::summary(&decl.kind);
        self.written.borrow_mut().decls.push(decl);
        summary
    }

    fn record(&self, c_name: impl ToString, entry: Entry) {
        self.written.borrow_mut().record.insert(c_name.to_string(), entry);
    }
}
