//! The Go function that starts a C program, and the functions that run around its `main`.

use super::{Context, Lowering};
use crate::ctypes::TypeId;
use crate::go::{self, BinaryOp, Expr, StmtKind};
use crate::gotypes::Value;
use crate::ir::{Body, Symbol, SymbolId};
use crate::name::Name;
use crate::pointers::Ty;
use crate::{builtin, libc, name};

/// `None` for a library that has nothing to run when it is loaded.
pub fn entry_point(context: &Context, is_command: bool) -> Option<go::Func> {
    let (program, empty) = (context.go.program, Body::default());
    let mut lowering = Lowering::new(context, program.main.unwrap_or(SymbolId::new(0)), &empty);
    let name = match program.main {
        Some(main) => {
            lowering.emit(StmtKind::Expr(libc!("Start").call([])));
            lowering.run_attributed_functions();
            lowering.run_main(main);
            if is_command { name!("main") } else { name!("Main") }
        }
        None => {
            lowering.run_attributed_functions();
            context
                .go
                .names
                .instance
                .as_ref()
                .and_then(|instance| instance.constructor)
                .unwrap_or(name!("init"))
        }
    };
    (!lowering.out.is_empty()).then(|| lowering.into_func(name, Vec::new(), false, None))
}

impl Lowering<'_> {
    /// Lowest priority first. Destructors are registered in that order, and run in reverse.
    fn by_priority(&self, priority: fn(&Symbol) -> Option<u32>) -> Vec<Expr> {
        let mut ids: Vec<SymbolId> =
            self.program.symbols.indices().filter(|&id| self.program.is_defined(id)).collect();
        ids.retain(|&id| priority(&self.program.symbols[id]).is_some());
        ids.sort_by_key(|&id| priority(&self.program.symbols[id]));
        let call = |id: SymbolId| {
            let params = self.go.signature_of(id, self.pointers.symbol(id)).into_iter().skip(1);
            Expr::Name(self.go.names.symbols[id])
                .call(params.map(|param| self.go.zero(param).expr).collect::<Vec<_>>())
        };
        ids.into_iter().map(call).collect()
    }

    fn run_attributed_functions(&mut self) {
        for call in self.by_priority(|symbol| symbol.destructor) {
            let closure = Expr::closure(go::Signature::default(), vec![StmtKind::Expr(call).into()]);
            self.emit(StmtKind::Expr(libc!("Destructor").call([closure])));
        }
        for call in self.by_priority(|symbol| symbol.constructor) {
            self.emit(StmtKind::Expr(call));
        }
    }

    fn run_main(&mut self, main: SymbolId) {
        let signature = self.go.signature_of(main, self.pointers.symbol(main));
        let mut args: Vec<Value> = signature[1..].iter().map(|&param| self.go.zero(param)).collect();
        if let Some(&count) = signature.get(1) {
            let list = self.text_list(libc!("Arguments"), name!("args"), signature.get(2).copied());
            let length = builtin!("len").call([list.expr.clone()]).binary(BinaryOp::Sub, Expr::literal(1));
            if self.go.is_arithmetic(count.c) {
                args[0] = self.go.convert(Value::plain(length, crate::integers::INT), count);
            }
            let lists = [
                Some(list),
                signature.get(3).map(|&ty| self.text_list(libc!("Environment"), name!("env"), Some(ty))),
            ];
            for (arg, list) in args[1..].iter_mut().zip(lists.into_iter().flatten()) {
                if self.types.is_pointer(arg.ty.c) {
                    *arg = self.go.pointer_from_slice(list.expr, list.ty, arg.ty);
                }
            }
        }
        let call = Expr::Name(self.go.names.symbols[main])
            .call(args.into_iter().map(|arg| arg.expr).collect::<Vec<_>>());
        let status = if self.go.is_arithmetic(signature[0].c) {
            self.go.convert_to(Value::new(call, signature[0]), TypeId::INT).expr
        } else {
            self.emit(StmtKind::Expr(call));
            Expr::literal(0)
        };
        self.emit(StmtKind::Expr(libc!("Exit").call([status])));
    }

    /// A slice of the strings that `source` lists, with the type of one string.
    fn text_list(&mut self, source: Expr, name: Name, param: Option<Ty>) -> Value {
        let text =
            param.map(|param| self.pointers.pointee(param)).filter(|text| self.types.is_pointer(text.c));
        let text = text.unwrap_or(Ty::foreign(TypeId::CHAR_POINTER));
        let local = self.new_go_local(name, go::Type::Slice(Box::new(self.go.go_type(text))));
        self.emit(StmtKind::Declare {
            local,
            value: Some(source.instance(self.go.go_type(text)).call([])),
            typed: true,
        });
        Value::new(Expr::Local(local), text)
    }
}
