//! Types in C's syntax, for messages. A declarator grows outwards from the absent name.

use super::*;

impl Types {
    pub fn describe(&self, mut id: TypeId) -> String {
        let mut declarator = String::new();
        while self[id].typedef.is_none() {
            let (inner, suffix) = match self.kind(id) {
                TypeKind::Pointer(target) => {
                    let qualifiers = spell_qualifiers(self[id].qualifiers);
                    declarator = format!("*{qualifiers}{declarator}");
                    id = *target;
                    continue;
                }
                TypeKind::Array(element, ArrayLength::Fixed(n)) => (*element, format!("[{n}]")),
                TypeKind::Array(element, ArrayLength::Unknown) => (*element, "[]".into()),
                TypeKind::Array(element, ArrayLength::Variable(_)) => (*element, "[*]".into()),
                TypeKind::Function(signature) => (signature.result, self.spell_params(signature)),
                _ => break,
            };
            if declarator.starts_with('*') {
                declarator = format!("({})", declarator.trim_end());
            }
            declarator += &suffix;
            id = inner;
        }
        let qualifiers = spell_qualifiers(self[id].qualifiers);
        let text = format!("{qualifiers}{} {declarator}", self.spell_base(id));
        text.trim_end().to_owned()
    }

    fn spell_params(&self, signature: &Signature) -> String {
        let mut params: Vec<String> = Vec::new();
        if signature.prototyped {
            let describe = |&ty| crate::stack::deeper(|| self.describe(ty));
            params.extend(signature.params.iter().map(describe));
            if signature.variadic {
                params.push("...".into());
            } else if params.is_empty() {
                params.push("void".into());
            }
        }
        format!("({})", params.join(", "))
    }

    fn spell_base(&self, id: TypeId) -> String {
        if let Some(typedef) = self[id].typedef {
            return self.typedefs[typedef].name.to_string();
        }
        let tagged = |keyword: &str, tag: Option<crate::name::Name>| {
            format!("{keyword} {}", tag.map_or("<unnamed>", |tag| tag.as_str()))
        };
        match *self.kind(id) {
            TypeKind::Bool => "_Bool".into(),
            TypeKind::Int(kind) => INT_NAMES[kind as usize].into(),
            TypeKind::BitInt { bits, signed: true } => format!("_BitInt({bits})"),
            TypeKind::BitInt { bits, .. } => format!("unsigned _BitInt({bits})"),
            TypeKind::Enum(id) => tagged("enum", self.enums[id].tag),
            TypeKind::Float(kind) => FLOAT_NAMES[kind as usize].into(),
            TypeKind::Complex(kind) => format!("{} _Complex", FLOAT_NAMES[kind as usize]),
            TypeKind::NullPointer => "nullptr_t".into(),
            TypeKind::Vector(element, n) => format!("vector({n}) {}", self.describe(element)),
            TypeKind::Record(id) if self.records[id].is_union => tagged("union", self.records[id].tag),
            TypeKind::Record(id) => tagged("struct", self.records[id].tag),
            TypeKind::VaList => "va_list".into(),
            _ => "void".into(),
        }
    }
}

const FLOAT_NAMES: [&str; 3] = ["float", "double", "long double"];
const INT_NAMES: [&str; 13] = [
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned int",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
    "__int128",
    "unsigned __int128",
];

fn spell_qualifiers(qualifiers: Qualifiers) -> String {
    let words = ["const ", "volatile ", "restrict ", "_Atomic "];
    Qualifiers::all()
        .iter()
        .zip(words)
        .filter_map(|(flag, word)| qualifiers.contains(flag).then_some(word))
        .collect()
}
