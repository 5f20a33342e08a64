//! The checks that a slice or string is as long as a call will take it to be.

use super::Writer;
use super::text::{Body, atom, guest};
use crate::analysis::lengths::{Need, Polynomial};
use crate::api::conventions::counts_bytes;
use crate::api::plan::*;
use crate::builtin;
use crate::go::{Expr, quote};
use crate::pointers::Ty;

impl Writer<'_> {
    /// The length of the slice or string `name`, as the integer `count`.
    pub(super) fn length_of(&self, marshalling: &Marshalling, name: &str, count: Ty) -> Expr {
        let length = match marshalling.shape {
            Shape::Text => guest("TextLength", [atom(name)]),
            _ => builtin!("len").call([atom(name)]),
        };
        match self.program.types.size_of(count.c) {
            Some(8) => atom(&self.ty(count)).call([length]),
            _ => guest(&format!("Count[{}]", self.ty(count)), [length]),
        }
    }

    /// `names` are those of all the parameters.
    pub(super) fn check_lengths(&self, signature: &Signature, names: &[String], body: &mut Body) {
        let number = |position: usize| match signature.counted_by(position) {
            Some(list) => Some(format!("len({})", names[list])),
            None => signature.is_input(position).then(|| names[position].clone()),
        };
        for (position, Param { marshalling, .. }) in signature.params.iter().enumerate() {
            let (name, list) = (&names[position], marshalling.content().unwrap_or(marshalling));
            let count = match list.length {
                Some(Length::Named(count) | Length::Folded(count)) if list.goes_in() => Some(count),
                _ => None,
            };
            let mut lines = Vec::new();
            if let Some(count) = count.filter(|&count| signature.counted_by(count) != Some(position)) {
                lines.extend(number(count).map(|number| self.count_check(list, name, &number)));
            }
            let size = self.program.types.size_of(self.element(list).c).unwrap_or(1).max(1).into();
            let is_checked = |need: &&Need| {
                count.is_some_and(|count| need.bytes == Polynomial::unknown(count as u32).scaled(size))
            };
            for need in list.needs.iter().filter(|need| !is_checked(need)) {
                lines.extend(self.need_check(list, name, need, size, &number));
            }
            self.add_checks(list, name, lines, body);
        }
    }

    /// A null pointer that the library looks out for needs no length.
    pub(super) fn add_checks(
        &self,
        marshalling: &Marshalling,
        name: &str,
        lines: Vec<String>,
        body: &mut Body,
    ) {
        let is_given = match marshalling.shape {
            Shape::Text => format!("guest.Bytes({name}) != nil"),
            _ => format!("{name} != nil"),
        };
        match self.pointers.is_tested_for_null(marshalling.c_side) && !lines.is_empty() {
            true => body.lines.push(format!("if {is_given} {{\n{}\n}}", lines.join("\n"))),
            false => body.lines.extend(lines),
        }
    }

    /// Text and lists have a zero behind them, unless they are known to need none.
    fn room(&self, marshalling: &Marshalling, name: &str) -> String {
        let has_nul = matches!(marshalling.shape, Shape::Text) && !marshalling.is_confined
            || matches!(marshalling.shape, Shape::Slice(Some(_))) && marshalling.length.is_none();
        format!("len({name}){}", if has_nul { "+1" } else { "" })
    }

    pub(super) fn count_check(&self, marshalling: &Marshalling, name: &str, count: &str) -> String {
        let is_wide = self.program.types.size_of(self.element(marshalling).c) > Some(1);
        let room = match is_wide
            && (marshalling.counts_bytes || counts_bytes(count))
            && matches!(marshalling.shape, Shape::Slice(None))
        {
            true => format!("guest.ByteLength({name})"),
            false => self.room(marshalling, name),
        };
        let check = format!("guest.Holds({}, {room}, {count})", quote(name.as_bytes()));
        if marshalling.stops_at_nul { format!("if !guest.HasNUL({name}) {{\n{check}\n}}") } else { check }
    }

    fn need_check(
        &self,
        marshalling: &Marshalling,
        name: &str,
        need: &Need,
        size: i128,
        number: &dyn Fn(usize) -> Option<String>,
    ) -> Option<String> {
        let (room, count) = match need.bytes.divided(size) {
            Some(elements) => (self.room(marshalling, name), elements),
            None if matches!(marshalling.shape, Shape::Slice(None)) => {
                (format!("guest.ByteLength({name})"), need.bytes.clone())
            }
            None => return None,
        };
        // Any text has its NUL.
        if matches!(marshalling.shape, Shape::Text) && count.as_constant() == Some(1) {
            return None;
        }
        let check = format!("guest.Needs({}, {room}, {})", quote(name.as_bytes()), formula(&count, number)?);
        let holds = |condition| Some(format!("{} >= 0", formula(condition, number)?));
        let conditions: Vec<String> = need.conditions.iter().map(holds).collect::<Option<_>>()?;
        Some(if conditions.is_empty() {
            check
        } else {
            format!("if {} {{\n{check}\n}}", conditions.join(" && "))
        })
    }
}

/// In floating point, which cannot overflow.
fn formula(polynomial: &Polynomial, number: &dyn Fn(usize) -> Option<String>) -> Option<String> {
    let mut text = String::new();
    let terms = polynomial
        .terms()
        .filter(|term| !term.0.is_empty())
        .chain(polynomial.terms().filter(|term| term.0.is_empty()));
    for (unknowns, coefficient) in terms {
        let factor = |&unknown: &u32| Some(format!("float64({})", number(unknown as usize)?));
        let mut factors: Vec<String> = unknowns.iter().map(factor).collect::<Option<_>>()?;
        if coefficient.abs() != 1 || factors.is_empty() {
            factors.insert(0, coefficient.abs().to_string());
        }
        text += if coefficient < 0 {
            "-"
        } else if text.is_empty() {
            ""
        } else {
            "+"
        };
        text += &factors.join("*");
    }
    Some(text)
}
