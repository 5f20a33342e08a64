//! `printf` and `fprintf` as Go's `fmt`.
//!
//! `fprintf(stderr, "%lu of %s\n", n, name)` becomes `fmt.Fprintf(stdio.Stderr, "%d of %s\n", n, name)`.
//!
//! The two print the same bytes if the result is dropped, and the format is a literal whose conversions are only:
//!
//! - an integer that is no wider than the argument, with a width and the flags `-` and `0`;
//! - `%s` for a Go string, since Go measures a width in characters.
//!
//! `fmt` takes a third longer. So the stream must be `stderr`, where the system's call outweighs that, or the call
//! must run only once.

use crate::ctypes::TypeId;
use crate::go::{Expr, Package, StmtKind, quote};
use crate::gotypes::Value;
use crate::ir::{ExprId, ExprKind, uncast};
use crate::lower::Lowering;
use crate::name;

/// What a conversion takes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Operand {
    Integer(TypeId),
    Text,
}

/// For a call whose result is dropped.
pub fn print(lowering: &mut Lowering, call: ExprId, args: &[ExprId]) -> Option<()> {
    let (body, program) = (lowering.body, lowering.program);
    let (stream, rest) = match program.mapping(program.callee(body, call)?)?.go_name?.bytes() {
        b"stdio.Printf" => (None, args),
        b"stdio.Fprintf" => (Some(*args.first()?), &args[1..]),
        _ => return None,
    };
    let is_stderr = stream.is_some_and(|stream| {
        matches!(*body.kind(stream), ExprKind::Symbol(id) if program.mapping(id).is_some_and(|own| own.go_name == Some(name!("stdio.Stderr"))))
    });
    if !(is_stderr || lowering.runs_once()) {
        return None;
    }
    let (mut values, has_verbs) = operands(lowering, args, args.len() - rest.len())?;
    values.splice(..0, stream.is_none().then(|| Expr::Imported(Package::stdio(), name!("Stdout"))));
    let function = if has_verbs { name!("Fprintf") } else { name!("Fprint") };
    lowering.emit(StmtKind::Expr(Expr::Imported(Package::fmt(), function).call(values)));
    Some(())
}

/// The string that a format and its arguments give. `None`, with nothing emitted, if `fmt` would give another.
pub fn sprint(lowering: &mut Lowering, args: &[ExprId]) -> Option<Expr> {
    let (mut values, has_verbs) = operands(lowering, args, 0)?;
    if has_verbs { Some(Expr::Imported(Package::fmt(), name!("Sprintf")).call(values)) } else { values.pop() }
}

/// The arguments for `fmt`, of which the one at `first` is the format, and whether that has any verbs.
fn operands(lowering: &mut Lowering, args: &[ExprId], first: usize) -> Option<(Vec<Expr>, bool)> {
    let (body, types, rest) = (lowering.body, lowering.types, &args[first..]);
    let ExprKind::Decay(array) = *body.kind(uncast(types, body, *rest.first()?)) else { return None };
    let ExprKind::String(units) = body.kind(array) else { return None };
    let (format, operands) =
        translate(units).filter(|_| types.size_of(types.innermost(lowering.c_type(array))) == Some(1))?;
    let fits = |(&operand, &arg): (&Operand, &ExprId)| match operand {
        Operand::Integer(ty) => {
            types.is_integer(lowering.c_type(arg)) && types.size_of(lowering.c_type(arg)) >= types.size_of(ty)
        }
        Operand::Text => super::text::is_string(lowering, arg),
    };
    if lowering.go.names.is_taken(Package::fmt().name)
        || operands.len() + 1 != rest.len()
        || !operands.iter().zip(&rest[1..]).all(fits)
        || !units.named_parts.is_empty() && format != units[..]
    {
        return None;
    }
    let values = lowering.arguments(args, |lowering, position, arg| match position.checked_sub(first) {
        None => lowering.value_as(arg, crate::pointers::Ty::foreign(lowering.c_type(arg))),
        Some(0) => {
            lowering.with_named_parts(units, Value::plain(Expr::literal(quote(&format)), TypeId::VOID))
        }
        Some(position) => match operands[position - 1] {
            Operand::Integer(ty) => integer(lowering, arg, ty),
            Operand::Text => lowering.borrowed(arg),
        },
    });
    Some((values.into_iter().map(|value| value.expr).collect(), format.contains(&b'%')))
}

/// In its own Go type, if that holds the number that C prints.
fn integer(lowering: &mut Lowering, arg: ExprId, printed: TypeId) -> Value {
    let (go, value) = (lowering.go, lowering.natural(arg));
    // One of Go's own integers holds a C one only where the user has asked for that.
    let is_widened = value.ty.c == TypeId::BIT_INT64
        && lowering.c_type(arg) == TypeId::BIT_INT64
        && [TypeId::INT, TypeId::LONG].contains(&printed);
    let fits = go.preserves(value.ty.c, printed)
        || go.preserves(lowering.c_type(arg), printed) && lowering.is_modular(value.ty.c);
    let is_plain = is_widened || fits && !go.is_bool(value.ty.c) && !go.is_plain_char(value.ty.c);
    let value = if is_plain { value } else { go.convert_to(value, printed) };
    if value.int().is_some_and(|number| i32::try_from(number).is_ok()) { value } else { go.typed(value) }
}

/// The format as Go's, and its operands.
fn translate(mut format: &[u8]) -> Option<(Vec<u8>, Vec<Operand>)> {
    let (mut translated, mut operands) = (Vec::new(), Vec::new());
    while let Some(percent) = memchr::memchr(b'%', format) {
        let rest = &format[percent + 1..];
        let flags = rest.iter().take_while(|byte| matches!(byte, b'-' | b'0')).count();
        let width = flags + rest[flags..].iter().take_while(|byte| byte.is_ascii_digit()).take(4).count();
        let length =
            [&b"ll"[..], b"l", b"z", b""].into_iter().find(|length| rest[width..].starts_with(length))?.len();
        let [signed, unsigned] =
            if length == 0 { [TypeId::INT, TypeId::UINT] } else { [TypeId::LONG, TypeId::ULONG] };
        let (verb, operand) = match (*rest.get(width + length)?, width + length) {
            (b'%', 0) => (b'%', None),
            (b's', 0) => (b's', Some(Operand::Text)),
            (b'd' | b'i', _) => (b'd', Some(Operand::Integer(signed))),
            (b'u', _) => (b'd', Some(Operand::Integer(unsigned))),
            (verb @ (b'x' | b'X' | b'o'), _) => (verb, Some(Operand::Integer(unsigned))),
            _ => return None,
        };
        translated.extend(format[..=percent + width].iter().chain([&verb]));
        operands.extend(operand);
        format = &rest[width + length + 1..];
    }
    translated.extend(format);
    (!translated.contains(&0)).then_some((translated, operands))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_conversions_that_print_alike_are_translated() {
        let (format, operands) = translate(b"%-5i%% %08lx %zu %s").unwrap();
        assert_eq!(format, b"%-5d%% %08x %d %s");
        let [long, int] = [TypeId::ULONG, TypeId::INT].map(Operand::Integer);
        assert_eq!(operands, [int, long, long, Operand::Text]);
        for format in ["%5s", "%.2d", "%c", "%f", "%#x", "%hd", "%ls", "%", "%1$d", "%*d", "%99999d"] {
            assert_eq!(translate(format.as_bytes()), None, "{format}");
        }
    }
}
