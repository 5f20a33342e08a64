//! The analyses that the plan rests on.

use crate::analysis::call_graph::CallGraph;
use crate::analysis::lengths::Lengths;
use crate::analysis::out_params::OutParams;
use crate::analysis::summaries::Summaries;
use crate::analysis::truth::Truths;
use crate::ctypes::TypeId;
use crate::ir::Program;
use crate::pointers::Pointers;
use crate::project::PointerMode;

pub struct Facts<'f> {
    pub summaries: &'f Summaries,
    pub out_params: OutParams<'f>,
    pub lengths: Lengths<'f>,
    pub truths: Truths,
    /// For each symbol, whether it may allocate.
    pub allocates: Vec<bool>,
    pub mode: PointerMode,
}

impl<'f> Facts<'f> {
    pub fn new(
        program: &'f Program,
        probe: &'f Pointers,
        calls: &CallGraph,
        summaries: &'f Summaries,
        reach: &super::reach::Reach,
        mode: PointerMode,
    ) -> Facts<'f> {
        // Such as `malloc`, `strndup` and `asprintf`.
        let allocates = |id| {
            let (Some(mapping), Some(signature)) =
                (program.mapping(id), program.types.signature(program.symbols[id].ty))
            else {
                return false;
            };
            let is_bytes = |ty| {
                program
                    .types
                    .pointee(ty)
                    .is_some_and(|target| [TypeId::VOID, TypeId::UCHAR].contains(&program.bare(target)))
            };
            let mut params = signature.params.iter().zip(&mapping.params);
            is_bytes(signature.result) && !mapping.result.text && mapping.result.into.is_none()
                || params.any(|(&ty, passing)| {
                    passing.into.is_none() && program.types.pointee(ty).is_some_and(is_bytes)
                })
        };
        Facts {
            summaries,
            out_params: OutParams::new(program, &probe.proofs.flow),
            lengths: Lengths::new(program, &probe.proofs, summaries),
            truths: Truths::new(program, calls),
            allocates: reach.reaching(allocates),
            mode,
        }
    }
}
