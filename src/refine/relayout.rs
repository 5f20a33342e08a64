//! Lays out anew the structs whose members have other types now, and whose layout no C can observe.

use index_vec::IndexVec;

use crate::analysis::layouts::{Exposure, Exposures, natural_layout, stored_record};
use crate::ctypes::{RecordId, Types};
use crate::ir::{Definition, ExprKind, IntStyle, Program};

pub fn renew(program: &mut Program, exposures: &Exposures) {
    fn lay_out(types: &mut Types, id: RecordId, stale: &mut IndexVec<RecordId, bool>) {
        if !std::mem::take(&mut stale[id]) {
            return;
        }
        let fields = types.records[id].fields.iter();
        for inner in Vec::from_iter(fields.filter_map(|field| stored_record(types, field.ty))) {
            crate::stack::deeper(|| lay_out(types, inner, stale));
        }
        if let Some((offsets, size, align)) = natural_layout(types, id) {
            let record = &mut types.records[id];
            record.fields.iter_mut().zip(offsets).for_each(|(field, offset)| field.offset = offset);
            (record.size, record.align) = (size, align);
        }
    }

    let types = &mut program.types;
    let is_free =
        |types: &Types, id: RecordId| exposures[id].0 < Exposure::Fixed && types.records[id].complete;
    let mut stale = types.records.indices().map(|id| is_free(types, id)).collect();
    let sizes = Vec::from_iter(types.records.iter_enumerated().map(|(id, record)| (id, record.size)));
    types.records.indices().for_each(|id| lay_out(types, id, &mut stale));
    for (id, size) in sizes.into_iter().filter(|&(id, size)| types.records[id].size != size) {
        program.declared_sizes.entry(id).or_insert(size);
    }
    for symbol in &mut program.symbols {
        let Definition::Body(body) = &mut symbol.definition else { continue };
        for expr in &mut body.exprs {
            if let ExprKind::Int(size, IntStyle::SizeOf(ty)) = &mut expr.kind
                && stored_record(types, *ty).is_some_and(|id| is_free(types, id))
            {
                *size = types.size_of(*ty).unwrap_or(*size);
            }
        }
    }
}
