//! C expressions. Each has one parent: nodes are never shared.

use std::ops::{Deref, Range};

use super::{ConstantId, LocalId, Stmt, SymbolId};
use crate::ctypes::{EnumId, TypeId};
use crate::source::{Diagnostic, Loc};

index_vec::define_index_type! { pub struct ExprId = u32; }

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Qualified for an lvalue. Reading an lvalue has no node of its own.
    pub ty: TypeId,
    pub loc: Loc,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Of any integer type. Holds the low 64 bits, which extend by the type's signedness.
    Int(u64, IntStyle),
    /// A 128-bit constant that `Int` cannot hold.
    BigInt(Box<u128>),
    /// A `float` or `double`, already rounded to its type.
    Float(f64),
    /// The 80 bits of a `long double`.
    LongDouble(Box<u128>),
    /// Little-endian code units without the final NUL. The type is an array; as an initialiser,
    /// it is the type of the array that it fills, and the units fit in it.
    String(Box<StringLiteral>),
    /// A null pointer of the expression's type: every converted null pointer constant.
    Null,
    Enumerator(EnumId, u32),
    /// The whole expansion of an object-like macro, where that is an arithmetic constant,
    /// or the use of a `constexpr` scalar. The operand is the expansion.
    Named(ConstantId, ExprId),
    Local(LocalId),
    /// A function, or an object with static or thread storage.
    Symbol(SymbolId),

    /// `record.field`, by index in `Record::fields`. `p->f` is a member of a `Deref`, and
    /// anonymous members are spelled out.
    Member(ExprId, u32),
    /// `base[index]`. The base comes first and is a pointer, an array that has not decayed or a
    /// vector. The index keeps its own integer type.
    Index(ExprId, ExprId),
    Deref(ExprId),
    /// `&x`, and a function's conversion to a pointer.
    AddressOf(ExprId),
    /// An array's conversion to a pointer to its first element.
    Decay(ExprId),
    /// A block-scope compound literal: the unnamed local, which no `Declare` mentions, and its
    /// initialiser. An lvalue. At file scope a literal is an unnamed `Symbol`.
    CompoundLiteral(LocalId, ExprId),
    /// The value of a struct, union, array or vector: field or element indexes, ascending and
    /// unique, with values of exactly that type. The rest is zero. A flexible array member's
    /// value has a sized array type.
    Aggregate(Box<[(u64, ExprId)]>),

    /// Conversion between scalar types, or to `void`. A `nullptr_t` counts as a pointer.
    Convert(ExprId),
    /// The same bytes as another type, where either is a vector.
    Bitcast(ExprId),
    /// The operand is promoted, except that of `Not`, which is any scalar.
    Unary(UnaryOp, ExprId),
    /// Arithmetic operands are converted to their common type; a shift's are promoted one by one.
    /// A comparison may also have two pointers, converted to one type. Never vectors.
    Binary(BinaryOp, ExprId, ExprId),
    /// Operands are any scalars.
    Logical(LogicalOp, ExprId, ExprId),
    /// `pointer + integer` or `pointer - integer`. The integer keeps its own type.
    Offset(BinaryOp, ExprId, ExprId),
    /// `pointer - pointer`, converted to one type.
    Difference(ExprId, ExprId),
    /// The value is converted to the target's type. Targets are never arrays.
    Assign(ExprId, ExprId),
    /// `target op= value`, and prefix or postfix `++` and `--`, whose value is a converted 1.
    /// The target is converted to the value's type, combined and converted back. But a shift
    /// happens in the target's promoted type, and a pointer target takes any integer.
    Update {
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        yields_old: bool,
    },
    /// The condition is any scalar; both branches have the result's type.
    Conditional(ExprId, ExprId, ExprId),
    Comma(ExprId, ExprId),
    /// The callee is a function's `Symbol` or else a function pointer. Arguments are converted to
    /// the parameters' types, or promoted.
    Call(ExprId, Box<[ExprId]>),
    /// `({ statements; value; })`. The parser also declares its own temporaries in these.
    Statements(Box<[Stmt]>, Option<ExprId>),
    /// `&&label`: the label's index in its function's `Body::addressed_labels`.
    LabelAddress(u32),
    /// `__real__` or `__imag__` of a complex operand; an lvalue if the operand is.
    ComplexPart(ComplexPart, ExprId),
    Intrinsic(Intrinsic, Box<[ExprId]>),
    /// Valid C that has no translation. It is an error only if the function is used.
    Unsupported(Box<Diagnostic>),
}

#[derive(Clone, Debug)]
pub struct StringLiteral {
    pub units: Box<[u8]>,
    /// The parts that are whole expansions of macros, in order.
    pub named_parts: Vec<(Range<usize>, ConstantId)>,
}

impl Deref for StringLiteral {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.units
    }
}

impl From<Box<[u8]>> for Box<StringLiteral> {
    fn from(units: Box<[u8]>) -> Self {
        Box::new(StringLiteral { units, named_parts: Vec::new() })
    }
}

/// How an integer constant was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntStyle {
    Decimal,
    /// With this many digits.
    Hex(u8),
    Octal,
    Binary,
    Character,
    /// `sizeof` of this type.
    SizeOf(TypeId),
    /// `offsetof` in this type.
    OffsetOf(TypeId),
    /// `sizeof a / sizeof a[0]`. It is no use of the variable.
    LengthOf(Variable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(LocalId),
    Symbol(SymbolId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    /// `~` of an integer.
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    And,
    Or,
    Xor,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Eq | Ne | Lt | Le | Gt | Ge)
    }

    /// The comparison that holds where this one fails, unless an operand is a NaN.
    pub fn opposite(self) -> BinaryOp {
        match self {
            BinaryOp::Eq => BinaryOp::Ne,
            BinaryOp::Ne => BinaryOp::Eq,
            BinaryOp::Lt => BinaryOp::Ge,
            BinaryOp::Le => BinaryOp::Gt,
            BinaryOp::Gt => BinaryOp::Le,
            _ => BinaryOp::Lt,
        }
    }

    /// The same comparison with its operands exchanged.
    pub fn mirrored(self) -> BinaryOp {
        match self {
            BinaryOp::Lt => BinaryOp::Gt,
            BinaryOp::Le => BinaryOp::Ge,
            BinaryOp::Gt => BinaryOp::Lt,
            BinaryOp::Ge => BinaryOp::Le,
            same => same,
        }
    }

    /// Whether the operands may change places, for a comparison with its `mirrored` form.
    pub fn can_swap_operands(self) -> bool {
        use BinaryOp::*;
        matches!(self, Add | Mul | And | Or | Xor) || self.is_comparison()
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicalOp {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ComplexPart {
    Real,
    Imaginary,
}

/// Operations that no C prototype can describe. Every other builtin is a declared function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// `(list)`, an lvalue.
    VaStart,
    /// `(list)`; has the type that is read.
    VaArg,
    /// `(target, source)`.
    VaCopy,
    /// `(real, imaginary)`.
    MakeComplex,
    /// `(a, b, result pointer)` for `Add`, `Sub` or `Mul`, each in its own integer type; a `_Bool`.
    Overflow(BinaryOp),
    /// `(pointer)`. Like the next four, it is sequentially consistent, and values have the
    /// pointee's type. Plain reads, `Assign` and `Update` of `_Atomic` lvalues stay as they are.
    AtomicLoad,
    /// `(pointer, value)`.
    AtomicStore,
    /// `(pointer, value)`; the old value.
    AtomicExchange,
    /// `(pointer, pointer to expected, desired)`; a `_Bool`.
    AtomicCompareExchange,
    /// `(pointer, operand)` on integers; the old value.
    AtomicFetch(AtomicOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    Add,
    Sub,
    And,
    Or,
    Xor,
    Nand,
}
