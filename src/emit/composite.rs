//! Composite literals: on one line if they fit, else as a table of short values or a row for each.

use super::align::CELL;
use super::expr::Context;
use super::printer::{Gap, Printer};
use crate::go::{Element, Expr, Key, Type, UnaryOp};
use crate::stack::deeper;

/// Round counts, so that a reader can find an index.
const ROW_LENGTHS: [usize; 5] = [16, 10, 8, 4, 2];
/// `gofmt` aligns a longer key with its neighbours only by a rule of thumb, so it stands apart.
const LONGEST_ALIGNED_KEY: usize = 40;

impl Printer<'_> {
    /// The braces of a literal of type `ty`, and what is between them.
    pub fn elements(&mut self, ty: &Type, elements: &[Element]) {
        let implied = match ty {
            Type::Array(_, element) | Type::Slice(element) => Some(&**element),
            _ => None,
        };
        self.text("{");
        let on_one_line = |p: &mut Self| p.separated(elements, |p, element| p.element(element, implied));
        let is_grid = elements.len() > 2 && implied.is_some() && elements.iter().all(is_record);
        if !elements.is_empty() && (is_grid && self.may_break() || !self.fits(on_one_line)) {
            self.indented(|p| match elements.iter().all(is_scalar) {
                true => p.table(elements),
                false => p.rows(elements, implied),
            });
            self.new_line();
        }
        self.text("}");
    }

    fn element(&mut self, element: &Element, implied: Option<&Type>) {
        if self.key(&element.key) {
            self.text(" ");
        }
        self.element_value(&element.value, implied);
    }

    fn key(&mut self, key: &Key) -> bool {
        match key {
            Key::None => return false,
            Key::Field(name) => self.name(*name),
            Key::Index(index) => self.text(&index.to_string()),
        }
        self.text(":");
        true
    }

    fn element_value(&mut self, value: &Expr, implied: Option<&Type>) {
        let (literal, implied) = match (value, implied) {
            (Expr::Unary(UnaryOp::Address, literal), Some(Type::Pointer(target))) => {
                (&**literal, Some(&**target))
            }
            _ => (value, implied),
        };
        match literal {
            Expr::Composite(ty, elements) if Some(ty) == implied => deeper(|| self.elements(ty, elements)),
            _ => self.expr(value, Context::TOP),
        }
    }

    fn rows(&mut self, elements: &[Element], implied: Option<&Type>) {
        let mut gap = Gap::Unwanted;
        for element in elements {
            let apart = matches!(element.key, Key::Field(name) if name.bytes().len() > LONGEST_ALIGNED_KEY);
            if apart && gap == Gap::Allowed {
                gap = Gap::Due;
            }
            self.item_line(&mut gap);
            let line = self.line_start();
            let keyed = self.key(&element.key);
            let cell = self.out.len();
            self.out.extend(keyed.then_some(CELL));
            self.element_value(&element.value, implied);
            if keyed && self.line_start() != line {
                // Only a pair on one line is aligned.
                self.out.replace_range(cell..=cell, " ");
            }
            self.text(",");
            if apart {
                gap = Gap::Due;
            }
        }
    }

    /// Prints the values end to end to learn the widest, then deals them into rows.
    fn table(&mut self, elements: &[Element]) {
        let start = self.out.len();
        let mut bounds = vec![0];
        for element in elements {
            self.unbroken(|p| p.expr(&element.value, Context::TOP));
            bounds.push(self.out.len() - start);
        }
        let values = self.out.split_off(start);
        let widest = bounds.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        let fitting = self.room() / (widest + ", ".len());
        let per_row = ROW_LENGTHS.into_iter().find(|&length| length <= fitting).unwrap_or(1);
        for (position, pair) in bounds.windows(2).enumerate() {
            match position % per_row {
                0 => self.new_line(),
                _ => self.text(" "),
            }
            self.text(&values[pair[0]..pair[1]]);
            self.text(",");
        }
    }
}

fn is_record(element: &Element) -> bool {
    matches!(element.value, Expr::Composite(..))
}

/// A number, a character or a name, or arithmetic on those.
fn is_scalar(element: &Element) -> bool {
    let mut needs_row = |expr: &Expr| match expr {
        Expr::Literal(text) => text.starts_with(['"', '`']),
        _ => matches!(expr, Expr::Composite(..) | Expr::Closure(_) | Expr::Call(..)),
    };
    element.key == Key::None && !element.value.any(&mut needs_row)
}
