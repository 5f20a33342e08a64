//! Go's side of the program: the Go type of each C type, and Go's rules for using values.
//!
//! The lowering builds `Value`s only through this module, which inserts the conversions that Go
//! demands and no others. `representations` is the one place that spells each pointer representation.

mod accessors;
mod arithmetic;
mod convert;
mod exports;
mod globals;
mod layout;
mod literals;
mod methods;
mod namer;
mod names;
mod pointer_casts;
mod pointer_ops;
mod representations;
mod sizes;
mod unions;

use std::sync::atomic::{AtomicBool, Ordering};

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::ctypes::{ArrayLength, EnumId, FloatKind, IntKind, RecordId, TypeId, TypeKind, Types};
use crate::go::{Expr, Length, Package, Type, TypeParam};
use crate::integers::Integers;
use crate::ir::constant::Constant;
use crate::ir::{ConstantId, Holder, Program, SymbolId};
use crate::name::Name;
use crate::pointers::{Owner, Pointers, Slot, Ty};
use crate::vectors::Vectors;
use crate::{builtin, name};

pub use arithmetic::go_operator;
pub use exports::{Exports, Instance};
pub use layout::{Access, Layout};
pub use names::{Names, imported};
pub use pointer_ops::Purpose;

/// A Go expression, and the C type whose value it holds.
#[derive(Clone, Debug)]
pub struct Value {
    pub expr: Expr,
    pub ty: Ty,
    pub constant: Option<Constant>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// No constant to Go, even where C knows the value.
    Computed,
    /// Computed: a floating product, inside the conversion that rounds it.
    Product,
    /// Computed: a pointer that is put together from a slice and an index.
    Indexed(representations::Indexed),
    TypedConstant,
    /// `nil`, or an untyped constant that Go sees as an integer.
    Untyped,
    /// An untyped constant with a point. Go computes with all its digits, and C only if `exact`.
    UntypedFloat {
        exact: bool,
    },
}

impl Value {
    pub fn new(expr: Expr, ty: Ty) -> Value {
        Value { expr, ty, constant: None, form: Form::Computed }
    }

    pub fn plain(expr: Expr, c: TypeId) -> Value {
        Value::new(expr, Ty::plain(c))
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.form, Form::Computed | Form::Product | Form::Indexed(_) | Form::TypedConstant)
    }

    pub fn int(&self) -> Option<i128> {
        self.constant?.as_int()
    }
}

/// Set by any thread that mentions a declaration, so that only those are written.
#[derive(Default)]
pub struct Used(AtomicBool);

impl Used {
    pub fn mark(&self) {
        if !self.get() {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub fn get(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct GoTypes<'a> {
    pub program: &'a Program,
    pub types: &'a Types,
    pub pointers: &'a Pointers<'a>,
    pub integers: Integers,
    pub vectors: Vectors,
    pub names: Names,
    pub layouts: IndexVec<RecordId, Layout>,
    /// The names of each declaration's first type parameter, its second and so on.
    type_parameters: Vec<Name>,
    /// The same for the type parameters that stand for texts.
    text_parameters: Vec<Name>,
    /// The functions that are methods of their first parameter.
    pub methods: FxHashMap<SymbolId, Name>,
    pub used_records: IndexVec<RecordId, Used>,
    pub used_enums: IndexVec<EnumId, Used>,
    /// What each constant is defined as, if Go has such a constant. The lowering fills this first.
    pub constants: IndexVec<ConstantId, Option<Value>>,
}

impl<'a> GoTypes<'a> {
    pub fn new(
        program: &'a Program,
        pointers: &'a Pointers<'a>,
        (integers, vectors): (Integers, Vectors),
        mut names: Names,
    ) -> GoTypes<'a> {
        let types = &program.types;
        for (typedef, alias) in types.typedefs.iter().zip(&mut names.typedefs) {
            alias.take_if(|_| pointers.holds_instance(typedef.ty));
        }
        for id in program.symbols.indices().filter(|&id| pointers.is_pair_variable(id)) {
            let position = names.scope.claim(&format!("{}Pos", names.symbols[id]), "");
            names.positions.insert(id, position);
        }
        names.variables = names.symbols.iter().chain(names.positions.values()).copied().collect();
        let numbered = (1..).map(|number| format!("T{number}"));
        let spellings =
            ["T", "U", "V"].map(str::to_owned).into_iter().chain(numbered).map(|name| Name::new(&name));
        let texts = std::iter::once("S".to_owned()).chain((2..).map(|number| format!("S{number}")));
        let texts = texts.map(|name| Name::new(&name)).filter(|&name| !names.is_taken(name));
        let go = GoTypes {
            methods: FxHashMap::default(),
            text_parameters: texts.take(pointers.most_text_parameters()).collect(),
            type_parameters: spellings
                .filter(|&name| !names.is_taken(name))
                .take(pointers.most_type_parameters())
                .collect(),
            program,
            types,
            pointers,
            integers,
            layouts: layout::lay_out_all(program, pointers, &vectors, &mut names),
            vectors,
            names,
            constants: IndexVec::new(),
            used_records: types.records.iter().map(|_| Used::default()).collect(),
            used_enums: types.enums.iter().map(|_| Used::default()).collect(),
        };
        GoTypes { methods: go.find_methods(), ..go }
    }

    /// The type of a variable with static storage.
    pub fn variable_type(&self, id: SymbolId) -> Ty {
        self.integers.held(Holder::Symbol(id), self.pointers.symbol(id))
    }

    /// The result and the parameters of one of the program's functions, which has the type `ty`.
    pub fn signature_of(&self, id: SymbolId, ty: Ty) -> Vec<Ty> {
        let mut parts = self.pointers.signature(ty);
        let params = self.program.body(id).into_iter().flat_map(|body| &body.params);
        let holders = [Holder::Symbol(id)].into_iter().chain(params.map(|&param| Holder::Local(id, param)));
        parts.iter_mut().zip(holders).for_each(|(part, holder)| *part = self.integers.held(holder, *part));
        parts
    }

    /// The type of a member in the instance `record`.
    pub fn member(&self, record: Slot, id: RecordId, index: usize) -> Ty {
        self.integers.held(Holder::Member(id, index), self.pointers.member(record, id, index))
    }

    pub fn go_type(&self, ty: Ty) -> Type {
        // Go's type checker dies on an alias that is a type argument within its own definition.
        let alias = self.types[ty.c]
            .typedef
            .filter(|_| self.types.record_id(ty.c).is_none())
            .and_then(|typedef| self.names.typedefs[typedef]);
        match alias {
            Some(alias) => Type::Named(alias),
            None => self.spelled_out(ty),
        }
    }

    /// The type without its typedef's name.
    pub fn spelled_out(&self, ty: Ty) -> Type {
        let cnum = |name| Type::Imported(Package::cnum(), name, Vec::new());
        Type::Named(match *self.types.kind(ty.c) {
            TypeKind::Void => name!("byte"),
            TypeKind::Bool => name!("bool"),
            TypeKind::Int(kind) => match kind {
                IntKind::Char | IntKind::UChar => name!("byte"),
                IntKind::SChar => name!("int8"),
                IntKind::Short => name!("int16"),
                IntKind::UShort => name!("uint16"),
                IntKind::Int => name!("int32"),
                IntKind::UInt => name!("uint32"),
                IntKind::Long | IntKind::LongLong => name!("int64"),
                IntKind::ULong | IntKind::ULongLong => name!("uint64"),
                IntKind::Int128 => return cnum(name!("Int128")),
                IntKind::UInt128 => return cnum(name!("Uint128")),
            },
            TypeKind::Enum(id) if self.program.is_named_enum(id) => {
                self.used_enums[id].mark();
                self.names.enums[id]
            }
            TypeKind::BitInt { bits: 64, signed: true } => name!("int"),
            TypeKind::BitInt { bits: 64, signed: false } => name!("uint"),
            TypeKind::Enum(_) | TypeKind::BitInt { .. } => {
                return self.spelled_out(Ty::plain(self.program.bare(ty.c)));
            }
            TypeKind::Float(FloatKind::Float) => name!("float32"),
            TypeKind::Float(FloatKind::Double) => name!("float64"),
            TypeKind::Float(FloatKind::LongDouble) => return cnum(name!("Float80")),
            TypeKind::Complex(FloatKind::Float) => name!("complex64"),
            TypeKind::Complex(_) => name!("complex128"),
            TypeKind::Pointer(_) | TypeKind::NullPointer => return self.pointer_type(ty),
            TypeKind::Array(element, length) => {
                let length = if let ArrayLength::Fixed(length) = length { length } else { 0 };
                let written = self.types[ty.c].written_length;
                let phrase = written.and_then(|id| self.constants.get(id)?.as_ref());
                let length =
                    Length { value: length, spelling: phrase.map(|phrase| Box::new(phrase.expr.clone())) };
                return Type::Array(length, Box::new(self.go_type(ty.with(element))));
            }
            TypeKind::Vector(element, length) => {
                return Type::Array(u64::from(length).into(), Box::new(self.go_type(ty.with(element))));
            }
            TypeKind::Function(ref signature) => {
                return self.func_type(&self.pointers.signature(ty), signature.variadic);
            }
            TypeKind::Record(id) => match self.types.records[id].go_name {
                Some(go_name) => match imported(go_name) {
                    (Some(package), name) => return Type::Imported(package, name, Vec::new()),
                    (None, name) => name,
                },
                None => return self.record_type(id, &self.pointers.record_arguments(ty)),
            },
            TypeKind::Parameter => self.type_parameters[self.pointers.parameter_position(ty)],
            TypeKind::VaList => return libc_type(name!("VaList"), Vec::new()).pointer(),
        })
    }

    fn record_type(&self, id: RecordId, arguments: &[Ty]) -> Type {
        self.used_records[id].mark();
        match arguments {
            [] => Type::Named(self.names.records[id]),
            _ => {
                Type::Generic(self.names.records[id], arguments.iter().map(|&ty| self.go_type(ty)).collect())
            }
        }
    }

    /// Those that a function or a record declares.
    pub fn type_params(&self, owner: Owner) -> Vec<TypeParam> {
        let names = &self.type_parameters[..self.pointers.type_parameter_count(owner)];
        names.iter().map(|&name| TypeParam { name, constraint: Type::any() }).collect()
    }

    /// `signature` is the result, then the parameters.
    pub fn func_type(&self, signature: &[Ty], variadic: bool) -> Type {
        let params = signature[1..].iter().map(|&param| self.go_type(param));
        let result = (!self.types.is_void(signature[0].c)).then(|| self.go_type(signature[0]));
        let params = params.chain(variadic.then(|| Type::any().slice()));
        Type::func(params.collect(), variadic, result.into_iter().collect())
    }

    /// Those that a function declares for the texts that it takes.
    pub fn text_params(&self, function: Ty) -> Vec<TypeParam> {
        let numbers = self
            .pointers
            .signature(function)
            .into_iter()
            .filter_map(|part| self.pointers.text_parameter(part));
        numbers
            .map(|number| TypeParam {
                name: self.text_parameters[number],
                constraint: libc_type(name!("String"), Vec::new()),
            })
            .collect()
    }

    fn pointer_type(&self, pointer: Ty) -> Type {
        if let Some(number) = self.pointers.text_parameter(pointer) {
            return Type::Named(self.text_parameters[number]);
        }
        self.representation(pointer).go_type(self, self.pointers.pointee(pointer))
    }

    fn is_untyped_target(&self, target: Ty) -> bool {
        matches!(self.types.kind(target.c), TypeKind::Void | TypeKind::Function(_))
    }

    /// Whether Go sees one type in the two.
    pub fn same_type(&self, a: Ty, b: Ty) -> bool {
        if a == b {
            return true;
        }
        if self.types.is_pointer(a.c) && self.types.is_pointer(b.c) {
            let [left, right] = [a, b].map(|pointer| self.pointers.repr(pointer));
            let (first, second) = (self.pointers.pointee(a), self.pointers.pointee(b));
            let is_alike = left == right || left.properties().is_address && right.properties().is_address;
            let are_uintptr = left.properties().is_integer
                && self.is_untyped_target(first)
                && self.is_untyped_target(second);
            return is_alike && (are_uintptr || self.same_type(first, second));
        }
        if self.program.bare(a.c) != self.program.bare(b.c) {
            return false;
        }
        if let (Some(first), Some(second)) = (self.types.element(a.c), self.types.element(b.c)) {
            return self.same_type(a.with(first), b.with(second));
        }
        let mut parts = self.pointers.signature(a).into_iter().zip(self.pointers.signature(b));
        parts.all(|(a, b)| self.same_type(a, b))
    }

    pub fn zero(&self, ty: Ty) -> Value {
        let untyped = |expr| Value { expr, ty, constant: None, form: Form::Untyped };
        match self.types.kind(ty.c) {
            TypeKind::Bool | TypeKind::Int(_) | TypeKind::BitInt { .. } | TypeKind::Enum(_) => {
                self.literal(Constant::Int(0), ty.c)
            }
            TypeKind::Float(FloatKind::Float | FloatKind::Double) => self.literal(Constant::Float(0.0), ty.c),
            TypeKind::Complex(_) | TypeKind::Void => untyped(Expr::literal(0)),
            TypeKind::VaList => untyped(builtin!("nil")),
            TypeKind::Pointer(_) | TypeKind::NullPointer => self.representation(ty).zero(self, ty),
            TypeKind::Parameter => {
                Value::new(builtin!("new").call([Expr::Type(self.go_type(ty))]).dereference(), ty)
            }
            _ => Value::new(Expr::Composite(self.go_type(ty), Vec::new()), ty),
        }
    }

    /// The value with its type spelled out, where the context does not supply one.
    pub fn typed(&self, value: Value) -> Value {
        if value.is_typed() {
            return value;
        }
        let form = if value.constant.is_some() { Form::TypedConstant } else { Form::Computed };
        Value { expr: value.expr.convert(self.go_type(value.ty)), form, ..value }
    }

    pub fn is_null(&self, value: &Value) -> bool {
        self.types.is_pointer(value.ty.c)
            && (value.ty.slot == Slot::NONE || value.form == Form::Untyped && value.constant.is_none())
    }
}

pub fn libc_type(name: Name, arguments: Vec<Type>) -> Type {
    Type::Imported(Package::libc(), name, arguments)
}

/// Go has no complex type of `long double`, so the parser's struct for it stands for the runtime's.
pub fn map_runtime_records(types: &mut Types) {
    for record in types.records.iter_mut().filter(|record| record.is_complex) {
        if record.fields[0].ty == TypeId::LONG_DOUBLE {
            record.go_name = Some(name!("cnum.Complex80"));
        }
    }
}
