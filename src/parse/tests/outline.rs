//! Prints a unit in a compact notation, for tests to compare: operators in prefix form, a
//! conversion as `type:operand`, and notes as `/*above*/` and `//trailing`.

use crate::ir::constant::{Constant, evaluate};
use crate::ir::*;
use crate::source::{Line, Notes};

pub fn items(unit: &Unit) -> String {
    let types = &unit.types;
    join(&unit.items, "\n", |item| {
        let text = match item.kind {
            ItemKind::Notes => String::new(),
            ItemKind::Omitted(name) => format!("omit {name}"),
            ItemKind::Declaration(id) => format!("declare {}", unit.symbols[id].name),
            ItemKind::Definition(id) => {
                format!("{} = {}", unit.symbols[id].name, definition(unit, &unit.symbols[id]))
            }
            ItemKind::Typedef(id) => format!("typedef {}", types.typedefs[id].name),
            ItemKind::Constant(id) => format!("const {}", unit.constants[id].name),
            ItemKind::Record(id) => format!(
                "record {{{}}}",
                join(&types.records[id].fields, " ", |field| noted(
                    &field.notes,
                    field.name.map_or("_", |name| name.as_str())
                ))
            ),
            ItemKind::Enum(id) => format!(
                "enum {{{}}}",
                join(&types.enums[id].enumerators, " ", |one| noted(&one.notes, one.name.as_str()))
            ),
        };
        noted(&item.notes, &text)
    })
}

pub fn definition(unit: &Unit, symbol: &Symbol) -> String {
    match &symbol.definition {
        Definition::Body(body) => {
            let printer = Printer { unit, body };
            body.value.map_or_else(|| printer.stmts(&body.stmts), |value| printer.expr(value))
        }
        Definition::Alias(target) => format!("alias {}", unit.symbols[*target].name),
        other => format!("{other:?}"),
    }
}

fn join<T>(list: impl IntoIterator<Item = T>, separator: &str, show: impl FnMut(T) -> String) -> String {
    list.into_iter().map(show).collect::<Vec<_>>().join(separator)
}

fn noted(notes: &Notes, text: &str) -> String {
    let Some(notes) = notes else {
        return text.to_owned();
    };
    let above = join(&notes.above, "", |line| match line {
        Line::Blank => "¶".into(),
        Line::Comment(text) => format!("/*{text}*/"),
        Line::Origin(..) => unreachable!("the parser writes none"),
    });
    let trailing = join(&notes.trailing, "", |text| format!("//{text}"));
    format!("{above}{text}{trailing}")
}

struct Printer<'a> {
    unit: &'a Unit,
    body: &'a Body,
}

/// The name of an enum's variant.
fn variant(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(|c| c.is_alphanumeric()).collect()
}

impl Printer<'_> {
    fn stmts(&self, stmts: &[Stmt]) -> String {
        join(stmts, "; ", |stmt| {
            let mut words = match stmt.kind {
                StmtKind::Expr(_) => Vec::new(),
                StmtKind::Declare(local, _) => {
                    vec![format!("var {}", self.body.locals[local].name)]
                }
                StmtKind::Label(label) => vec![format!("{}:", self.body.labels[label])],
                StmtKind::Goto(label) => vec![format!("goto {}", self.body.labels[label])],
                ref kind => vec![variant(kind).to_lowercase()],
            };
            stmt.kind.for_each_expr(|id| words.push(self.expr(id)));
            let lists = stmt.kind.lists().into_iter().filter(|list| !list.is_empty());
            words.extend(lists.map(|list| format!("{{{}}}", self.stmts(list))));
            noted(&stmt.notes, &words.join(" "))
        })
    }

    fn expr(&self, id: ExprId) -> String {
        use ExprKind::*;
        let (types, Expr { kind, ty, .. }) = (&self.unit.types, &self.body.exprs[id]);
        let operator = match *kind {
            Int(..) | BigInt(_) | Float(_) | LongDouble(_) => {
                return match evaluate(types, self.body, id).unwrap() {
                    Constant::Int(value) => value.to_string(),
                    Constant::Float(value) => format!("{value:?}"),
                    Constant::LongDouble(bits) => format!("{bits:#x}L"),
                };
            }
            String(ref bytes) => return format!("'{}'", bytes.escape_ascii()),
            Null => return "null".into(),
            Local(local) => return self.body.locals[local].name.to_string(),
            Symbol(symbol) => return self.unit.symbols[symbol].name.to_string(),
            Convert(operand) => return format!("{}:{}", types.describe(*ty), self.expr(operand)),
            Member(record, index) => return format!("{}.{index}", self.expr(record)),
            Aggregate(ref values) => {
                return format!(
                    "{{{}}}",
                    join(values, " ", |&(index, value)| format!("{index}={}", self.expr(value)))
                );
            }
            Named(constant, _) => self.unit.constants[constant].name.to_string(),
            Statements(ref stmts, _) => format!("[{}]", self.stmts(stmts)),
            Binary(op, ..) | Offset(op, ..) => variant(op),
            Update { op, .. } => variant(op) + "=",
            Unary(op, _) => variant(op),
            Logical(op, ..) => variant(op).to_lowercase(),
            ComplexPart(part, _) => variant(part),
            Intrinsic(intrinsic, _) => variant(intrinsic),
            ref other => variant(other),
        };
        let mut words = vec![operator];
        kind.for_each_operand(|operand| words.push(self.expr(operand)));
        format!("({})", words.join(" "))
    }
}
