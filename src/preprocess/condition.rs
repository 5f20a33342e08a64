//! Conditional inclusion (C23 6.10.2). The directive table links the branches, so skipping is a jump.

use super::definition::macro_name;
use super::directive_table::{Directive, DirectiveKind};
use super::unit::Unit;
use super::*;
use crate::name;
use crate::project::Standard;

impl Unit<'_> {
    /// Goes to the first branch, from directive `index` on, whose condition holds.
    pub fn enter_conditional(&mut self, mut index: usize) {
        let directives = &self.file.lexed.directives;
        while !self.holds(&directives[index]) {
            index = directives[index].next_branch;
        }
        self.resume_after(index);
    }

    /// Skips the branches from directive `index` on, since an earlier one was taken.
    pub fn leave_conditional(&mut self, mut index: usize) {
        let directives = &self.file.lexed.directives;
        while directives[index].kind != DirectiveKind::Endif {
            index = directives[index].next_branch;
        }
        self.resume_after(index);
    }

    fn resume_after(&mut self, index: usize) {
        if !self.stopped {
            let directive = &self.file.lexed.directives[index];
            self.file.next_token = directive.tokens.end;
            self.file.next_comment = directive.comments_end;
            self.file.next_directive = index + 1;
        }
    }

    fn holds(&mut self, directive: &Directive) -> bool {
        use DirectiveKind::*;
        let (word, operands) = directive.split(&self.file.lexed.tokens);
        let outcome = match directive.kind {
            If | Elif => self.evaluate_line(word, operands).map(|value| value != 0),
            Ifdef | Ifndef | Elifdef | Elifndef => {
                let wanted = matches!(directive.kind, Ifdef | Elifdef);
                let name = macro_name(word, operands).map_err(|error| *error);
                name.map(|name| self.macros.get(name.text).is_some() == wanted)
            }
            _ => Ok(true),
        };
        outcome.unwrap_or_else(|error| {
            self.report(error);
            false
        })
    }

    /// `word` is where to report an expression that ends too soon.
    pub fn evaluate_line(&mut self, word: Token, line: &[Token]) -> Result<i128, Diagnostic> {
        let expression = self.with_line(line, Self::read_expression)?;
        evaluate::evaluate(&expression, word.loc)
    }

    /// Expands the input, and turns `defined` and `true` into numbers.
    fn read_expression(&mut self) -> Result<Vec<Token>, Diagnostic> {
        let mut expression = Vec::new();
        while let Some(mut token) = self.next_expanded() {
            let truth = if token.text == name!("defined") {
                Some(self.read_defined(token)?)
            } else {
                let is_c23 = self.spec.dialect.standard == Some(Standard::C23);
                (is_c23 && token.text == name!("true")).then_some(true)
            };
            if let Some(truth) = truth {
                token.kind = TokenKind::Number;
                token.text = if truth { name!("1") } else { name!("0") };
            }
            expression.push(token);
        }
        Ok(expression)
    }

    fn read_defined(&mut self, operator: Token) -> Result<bool, Diagnostic> {
        let mut operand = self.next_written();
        if operand.is_some_and(|open| open.is(Punct::LParen)) {
            operand = self.next_written();
            if !self.next_written().is_some_and(|t| t.is(Punct::RParen)) {
                operand = None;
            }
        }
        match operand {
            Some(name) if name.kind == TokenKind::Identifier => Ok(self.macros.get(name.text).is_some()),
            _ => {
                let message = "`defined` takes one name, which may be in parentheses";
                Err(Diagnostic::error(operator.loc, message))
            }
        }
    }
}
