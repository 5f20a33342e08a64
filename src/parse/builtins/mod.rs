//! The gcc builtins that no prototype can describe. Each is reduced to ordinary nodes or to an
//! `Intrinsic`. All others are declared in `cxgo/builtins.h`, or are the library's functions.

mod atomics;
mod floats;
mod fold;
mod overflow;

use atomics::Atomic;
use floats::FloatBuiltin;
use overflow::Overflow;

use super::{Parsed, Parser};
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{ExprId, ExprKind, Intrinsic};
use crate::name::Name;
use crate::preprocess::{Punct, Token};
use crate::source::Loc;

#[derive(Clone, Copy)]
enum Builtin {
    /// Its operands are types, or are not all evaluated.
    Syntax(fn(&mut Parser, Loc) -> Parsed<ExprId>),
    Simple(Simple),
    Float(FloatBuiltin),
    Overflow(Overflow),
    Atomic(Atomic),
}

#[derive(Clone, Copy)]
enum Simple {
    VaStart,
    VaCopy,
    /// Evaluates its arguments and nothing more.
    Nothing,
    /// Gives its first argument, as this type.
    Hint(TypeId),
    Complex,
    Shuffle,
    ShuffleVector,
    Line,
    File,
    Function,
    /// Asks about the processor, which has no features here.
    Zero,
    /// Looks at the machine's stack.
    Refused,
}

/// Whether the parser itself implements this builtin.
pub fn has_builtin(name: Name) -> bool {
    classify(name).is_some_and(|builtin| !matches!(builtin, Builtin::Simple(Simple::Refused)))
}

fn classify(name: Name) -> Option<Builtin> {
    use Builtin::Syntax;
    if !name.bytes().starts_with(b"__") {
        return None;
    }
    let Some(name) = name.as_str().strip_prefix("__builtin_") else {
        return Atomic::named(name.as_str()).map(Builtin::Atomic);
    };
    let simple = Builtin::Simple;
    Some(match name {
        "offsetof" => Syntax(|parser, loc| parser.offsetof_operands(loc)),
        "va_arg" => Syntax(|parser, loc| parser.va_arg(loc)),
        "types_compatible_p" => Syntax(|parser, loc| parser.types_compatible(loc)),
        "choose_expr" => Syntax(|parser, _| parser.choose_expr()),
        "constant_p" => Syntax(|parser, loc| parser.constant_p(loc)),
        "classify_type" => Syntax(|parser, loc| parser.classify_type(loc)),
        "object_size" | "dynamic_object_size" => Syntax(|parser, loc| parser.object_size(loc)),
        "convertvector" => Syntax(|parser, loc| parser.convertvector(loc)),
        "va_start" | "c23_va_start" => simple(Simple::VaStart),
        "va_copy" => simple(Simple::VaCopy),
        "va_end" | "prefetch" | "cpu_init" | "ia32_pause" => simple(Simple::Nothing),
        "expect" | "expect_with_probability" => simple(Simple::Hint(TypeId::LONG)),
        "assume_aligned" | "extract_return_addr" => simple(Simple::Hint(TypeId::VOID_POINTER)),
        "complex" => simple(Simple::Complex),
        "shuffle" => simple(Simple::Shuffle),
        "shufflevector" => simple(Simple::ShuffleVector),
        "LINE" => simple(Simple::Line),
        "FILE" => simple(Simple::File),
        "FUNCTION" => simple(Simple::Function),
        "cpu_supports" | "cpu_is" => simple(Simple::Zero),
        "return_address" | "apply" | "apply_args" => simple(Simple::Refused),
        _ => FloatBuiltin::named(name).map(Builtin::Float).or(Overflow::named(name).map(Builtin::Overflow))?,
    })
}

impl Parser<'_> {
    /// Parses the call that follows the name, if it is one of these builtins.
    pub(super) fn builtin_call(&mut self, name: Token) -> Option<Parsed<ExprId>> {
        Some(match classify(name.text)? {
            Builtin::Syntax(production) => self.parenthesised(|parser| production(parser, name.loc)),
            Builtin::Simple(builtin) => self.reduce(Self::simple_builtin, builtin, name),
            Builtin::Float(builtin) => self.reduce(Self::float_builtin, builtin, name),
            Builtin::Overflow(builtin) => self.reduce(Self::overflow_builtin, builtin, name),
            Builtin::Atomic(builtin) => self.reduce(Self::atomic_builtin, builtin, name),
        })
    }

    fn reduce<B>(
        &mut self,
        reduction: fn(&mut Self, B, Token, &[ExprId]) -> Parsed<ExprId>,
        builtin: B,
        name: Token,
    ) -> Parsed<ExprId> {
        let arguments = self.arguments()?;
        reduction(self, builtin, name, &arguments)
    }

    fn wrong_arguments<T>(&mut self, name: Token) -> Parsed<T> {
        self.error(name.loc, format!("`{}` does not take these arguments", name.text))
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[ExprId], ty: TypeId, loc: Loc) -> ExprId {
        self.node(ExprKind::Intrinsic(intrinsic, operands.into()), ty, loc)
    }

    /// The value, after the effects of arguments that are otherwise ignored.
    fn ignoring(&mut self, ignored: &[ExprId], value: ExprId) -> ExprId {
        let mut prelude = Vec::new();
        ignored.iter().for_each(|&argument| self.keep_effects(argument, &mut prelude));
        self.after_prelude(prelude, value)
    }

    fn simple_builtin(&mut self, builtin: Simple, name: Token, arguments: &[ExprId]) -> Parsed<ExprId> {
        let loc = name.loc;
        Ok(match (builtin, arguments) {
            (Simple::VaStart, &[list, ..]) => {
                let signature =
                    self.frame.function.and_then(|id| self.types.signature(self.unit.symbols[id].ty));
                if !signature.is_some_and(|signature| signature.variadic) {
                    return self.error(loc, "`va_start` needs a function whose parameters end with `...`");
                }
                let list = self.argument_list(list)?;
                self.intrinsic(Intrinsic::VaStart, &[list], TypeId::VOID, loc)
            }
            (Simple::VaCopy, &[target, source]) => {
                let lists = [self.argument_list(target)?, self.argument_list(source)?];
                self.intrinsic(Intrinsic::VaCopy, &lists, TypeId::VOID, loc)
            }
            (Simple::Nothing, _) => {
                let nothing = self.node(ExprKind::Statements(Box::new([]), None), TypeId::VOID, loc);
                self.ignoring(arguments, nothing)
            }
            (Simple::Hint(ty), &[value, ref hints @ ..]) => {
                let value = self.convert_implicitly(value, ty)?;
                self.ignoring(hints, value)
            }
            (Simple::Complex, &[real, imaginary])
                if self.types.is_float(self.type_of(real)) && self.types.is_real(self.type_of(imaginary)) =>
            {
                let ty = self.complex_of(self.type_of(real));
                self.join_parts(ty, real, imaginary, loc)
            }
            (Simple::Shuffle, _) => self.shuffle(arguments, loc)?,
            (Simple::ShuffleVector, _) => self.shuffle_vector(arguments, loc)?,
            (Simple::Line, []) => self.integer(self.sources.position(loc).line.into(), TypeId::INT, loc),
            (Simple::File | Simple::Function, []) => {
                let path = self.sources.position(loc).path;
                let text = if let Simple::File = builtin {
                    path.as_os_str().as_encoded_bytes()
                } else {
                    self.function_name()
                };
                let text = self.string_node(text.into(), TypeId::CHAR, loc);
                self.value_of(text)
            }
            (Simple::Zero, _) => self.zero(TypeId::INT, loc),
            (Simple::Refused, _) => {
                let message =
                    format!("`{}` depends on the machine's stack, which Go does not show", name.text);
                self.unsupported(
                    TypeId::VOID_POINTER,
                    loc,
                    &message,
                    "pass what the function needs as an argument",
                )
            }
            _ => return self.wrong_arguments(name),
        })
    }

    fn argument_list(&mut self, list: ExprId) -> Parsed<ExprId> {
        let va_list = self.types.plain(TypeKind::VaList);
        self.convert_implicitly(list, va_list)
    }

    /// assignment "," type-name
    fn value_and_type(&mut self) -> Parsed<(ExprId, TypeId)> {
        let value = self.assignment()?;
        self.expect(Punct::Comma)?;
        let ty = self.type_name()?;
        Ok((value, self.types.unqualified(ty)))
    }

    fn va_arg(&mut self, loc: Loc) -> Parsed<ExprId> {
        let mark = self.mark();
        let (list, ty) = self.value_and_type()?;
        let (list, prelude) = (self.argument_list(list)?, self.pending_prelude(mark));
        if !self.types.is_complete(ty) || self.types.is_array(ty) {
            return self.error(loc, format!("`va_arg` cannot read a `{}`", self.types.describe(ty)));
        }
        let value = self.intrinsic(Intrinsic::VaArg, &[list], self.argument_type(ty), loc);
        let value = self.convert_scalar(value, ty);
        Ok(self.after_prelude(prelude, value))
    }

    fn convertvector(&mut self, loc: Loc) -> Parsed<ExprId> {
        let (vector, ty) = self.value_and_type()?;
        self.convert_vector(vector, ty, loc)
    }

    fn types_compatible(&mut self, loc: Loc) -> Parsed<ExprId> {
        let mark = self.mark();
        let first = self.type_name()?;
        self.expect(Punct::Comma)?;
        let second = self.type_name()?;
        self.discard(mark);
        let [first, second] = [first, second].map(|ty| self.types.unqualified(ty));
        Ok(self.integer(self.types.compatible(first, second).into(), TypeId::INT, loc))
    }

    fn choose_expr(&mut self) -> Parsed<ExprId> {
        let takes_first = self.integer_constant()? != 0;
        self.expect(Punct::Comma)?;
        if !takes_first {
            self.unevaluated(|_, _| ())?;
            self.expect(Punct::Comma)?;
        }
        let chosen = self.assignment()?;
        if takes_first {
            self.expect(Punct::Comma)?;
            self.unevaluated(|_, _| ())?;
        }
        Ok(chosen)
    }

    /// Parses an operand only to ask something about it.
    fn unevaluated<T>(&mut self, question: impl FnOnce(&mut Self, ExprId) -> T) -> Parsed<T> {
        let mark = self.mark();
        let operand = self.assignment()?;
        let answer = question(self, operand);
        self.discard(mark);
        Ok(answer)
    }

    /// Answers as gcc does without optimisation.
    fn constant_p(&mut self, loc: Loc) -> Parsed<ExprId> {
        let is_constant = self.unevaluated(|parser, operand| {
            parser.evaluate(operand).is_some()
                || matches!(parser.kind_of(operand), ExprKind::String(_) | ExprKind::Null)
        })?;
        Ok(self.integer(is_constant.into(), TypeId::INT, loc))
    }

    /// The numbers are gcc's.
    fn classify_type(&mut self, loc: Loc) -> Parsed<ExprId> {
        let ty = self.unevaluated(|parser, operand| parser.types.decayed(parser.type_of(operand)))?;
        let class = match self.types.kind(ty) {
            _ if self.types.is_integer(ty) => 1,
            _ if self.complex_part_type(ty).is_some() => 9,
            TypeKind::Void => 0,
            TypeKind::Float(_) => 8,
            TypeKind::Record(_) => 12 + i128::from(self.is_union(ty)),
            TypeKind::Vector(..) => -1,
            _ => 5,
        };
        Ok(self.integer(class, TypeId::INT, loc))
    }

    /// Always the answer for an unknown object: the largest size, or for a lower bound, none.
    fn object_size(&mut self, loc: Loc) -> Parsed<ExprId> {
        self.unevaluated(|_, _| ())?;
        self.expect(Punct::Comma)?;
        let size = if self.integer_constant()? & 2 == 0 { u64::MAX } else { 0 };
        Ok(self.integer(size.into(), TypeId::ULONG, loc))
    }
}
