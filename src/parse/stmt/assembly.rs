//! `asm` statements. One without instructions is only a barrier to gcc's optimiser: it evaluates
//! its operands, an input that shares an output's place is copied there, and memory is read anew.

use crate::ctypes::TypeId;
use crate::ir::{ExprId, Stmt, StmtKind};
use crate::name::Name;
use crate::parse::frame::statement;
use crate::parse::keywords::Keyword;
use crate::parse::{Parsed, Parser};
use crate::preprocess::Punct;

struct Operand {
    name: Option<Name>,
    constraint: Vec<u8>,
    expr: ExprId,
}

impl Parser<'_> {
    /// "asm" qualifier* "(" string (":" operands (":" operands (":" ...)?)?)? ")"
    pub(super) fn assembly(&mut self, out: &mut Vec<Stmt>) -> Parsed<StmtKind> {
        let loc = self.advance().loc;
        while matches!(self.keyword(), Some(Keyword::Qualifier(_) | Keyword::Inline | Keyword::Goto)) {
            self.advance();
        }
        self.expect(Punct::LParen)?;
        let template = self.string_bytes()?;
        let (outputs, inputs) = (self.assembly_operands()?, self.assembly_operands()?);
        let mut touches_memory =
            outputs.iter().chain(&inputs).any(|operand| operand.constraint.contains(&b'm'));
        if self.eat(Punct::Colon) && !self.at(Punct::Colon) && !self.at(Punct::RParen) {
            loop {
                touches_memory |= self.string_bytes()? == b"memory";
                if !self.eat(Punct::Comma) {
                    break;
                }
            }
        }
        while !self.at(Punct::RParen) && !self.at_end() {
            self.advance();
        }
        self.expect(Punct::RParen)?;
        if !does_nothing(&template) {
            let help =
                "use the program's portable C version, often chosen by a macro, or map the function onto Go";
            return Ok(StmtKind::Expr(self.unsupported(
                TypeId::VOID,
                loc,
                "inline assembly cannot be translated",
                help,
            )));
        }
        let mut unmatched: Vec<Option<&Operand>> = outputs.iter().map(Some).collect();
        let mut copies = Vec::new();
        for input in &inputs {
            let matched =
                shared_output(&input.constraint, &outputs).and_then(|index| unmatched.get_mut(index)?.take());
            match matched {
                Some(output) => {
                    let value = self.cast(input.expr, self.type_of(output.expr), loc)?;
                    // Every input is read before any output is written.
                    let value =
                        if outputs.len() > 1 { self.spill(value, crate::name!("input"), out) } else { value };
                    copies.push(statement(StmtKind::Expr(self.assign(output.expr, value, loc)?), loc));
                    if outputs.len() == 1 {
                        out.append(&mut copies);
                    }
                }
                None => self.keep_effects(input.expr, out),
            }
        }
        out.append(&mut copies);
        for output in unmatched.into_iter().flatten() {
            self.keep_effects(output.expr, out);
        }
        // gcc takes a statement without operands to clobber memory, if it has instructions.
        let is_basic = outputs.is_empty() && inputs.is_empty() && !template.is_empty();
        match (touches_memory || is_basic).then(|| self.library_function(crate::name!("__cxgo_barrier"), loc))
        {
            Some(Some(barrier)) => Ok(StmtKind::Expr(self.call(barrier, Vec::new(), loc)?)),
            _ => Ok(StmtKind::Empty),
        }
    }

    /// operands: (("[" name "]")? string "(" expression ")"),*
    fn assembly_operands(&mut self) -> Parsed<Vec<Operand>> {
        let mut operands = Vec::new();
        if !self.eat(Punct::Colon) || self.at(Punct::Colon) || self.at(Punct::RParen) {
            return Ok(operands);
        }
        loop {
            let mut name = None;
            if self.eat(Punct::LBracket) {
                name = Some(self.identifier()?.text);
                self.expect(Punct::RBracket)?;
            }
            let constraint = self.string_bytes()?;
            let expr = self.parenthesised(Self::evaluated)?;
            operands.push(Operand { name, constraint, expr });
            if !self.eat(Punct::Comma) {
                return Ok(operands);
            }
        }
    }
}

/// Whether the text holds only comments and instructions that take time and nothing else.
fn does_nothing(template: &[u8]) -> bool {
    String::from_utf8_lossy(template).lines().all(|line| {
        let code = line.split('#').next().unwrap_or("");
        code.split(';').all(|instruction| matches!(instruction.trim(), "" | "nop" | "pause"))
    })
}

fn shared_output(constraint: &[u8], outputs: &[Operand]) -> Option<usize> {
    let constraint = str::from_utf8(constraint).ok()?.trim_start_matches('%');
    match constraint.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(name) => outputs.iter().position(|output| output.name.is_some_and(|own| own.as_str() == name)),
        None => constraint.parse().ok(),
    }
}
