//! Checks that the bundled headers and the Go runtime agree.
//!
//! Every mapped declaration becomes a Go assignment to the type that `docs/overrides.md` promises,
//! and every mapped struct becomes assertions on its layout. The Go compiler does the checking.

mod bundled;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use cxgo_rs::ctypes::{ArrayLength, FloatKind, IntKind, Record, Signature, TypeId, TypeKind, Types};
use cxgo_rs::ir::{Definition, Mapping, Passing, Symbol};
use cxgo_rs::source::Sources;

const RUNTIME_MODULE: &str = "cxgo-rs/runtime-go";

fn runtime_folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/runtime-go"))
}

/// Go source that compiles only if the runtime matches the declarations added to it.
struct Assertions<'a> {
    types: &'a Types,
    imports: BTreeSet<String>,
    lines: Vec<String>,
}

impl Assertions<'_> {
    fn qualified(&mut self, name: &str) -> String {
        let (path, _) = name.rsplit_once('.').expect("a Go name has a package");
        let in_runtime = runtime_folder().join(path).is_dir();
        self.imports.insert(if in_runtime { format!("{RUNTIME_MODULE}/{path}") } else { path.to_owned() });
        name.rsplit('/').next().unwrap().to_owned()
    }

    fn integer(&mut self, kind: IntKind) -> String {
        match (kind, kind.bits(), kind.is_signed()) {
            (IntKind::Char, ..) => "byte".to_owned(),
            (_, 128, true) => self.qualified("cnum.Int128"),
            (_, 128, false) => self.qualified("cnum.Uint128"),
            (_, bits, true) => format!("int{bits}"),
            (_, bits, false) => format!("uint{bits}"),
        }
    }

    fn go_type(&mut self, ty: TypeId) -> String {
        let types = self.types;
        let mut typedefs =
            std::iter::successors(types[ty].typedef, |&id| types[types.typedefs[id].ty].typedef);
        if typedefs.any(|id| types.typedefs[id].name.as_str().starts_with("__cxgo_")) {
            return "uintptr".to_owned();
        }
        match *types.kind(ty) {
            TypeKind::Void => String::new(),
            TypeKind::Bool => "bool".to_owned(),
            TypeKind::Int(kind) => self.integer(kind),
            TypeKind::Enum(id) => self.integer(types.enums[id].underlying),
            TypeKind::Float(FloatKind::Float) => "float32".to_owned(),
            TypeKind::Float(FloatKind::Double) => "float64".to_owned(),
            TypeKind::Float(FloatKind::LongDouble) => self.qualified("cnum.Float80"),
            TypeKind::Complex(FloatKind::Float) => "complex64".to_owned(),
            TypeKind::Complex(FloatKind::Double) => "complex128".to_owned(),
            TypeKind::Pointer(target) => match types.kind(target) {
                TypeKind::Void => "unsafe.Pointer".to_owned(),
                TypeKind::Function(signature) => self.function_type(signature, &Mapping::default()),
                _ => format!("*{}", self.go_type(target)),
            },
            TypeKind::Array(element, ArrayLength::Fixed(length)) => {
                format!("[{length}]{}", self.go_type(element))
            }
            TypeKind::VaList => format!("*{}", self.qualified("libc.VaList")),
            TypeKind::Record(id) => match types.records[id].go_name {
                Some(name) => self.qualified(name.as_str()),
                None => panic!("`{}` has no Go type", types.describe(ty)),
            },
            _ => panic!("`{}` cannot cross into Go", types.describe(ty)),
        }
    }

    /// Each view gets a type of its own, which shows that it has its own type parameter.
    fn parameter_type(&mut self, ty: TypeId, passing: Passing, index: usize) -> String {
        match passing {
            Passing { view: true, .. } => format!("*[{index}]byte"),
            Passing { text: true, .. } => "string".to_owned(),
            Passing { word: true, .. } => "uintptr".to_owned(),
            _ => self.go_type(ty),
        }
    }

    /// The receiver comes first, as in a method expression.
    fn function_type(&mut self, signature: &Signature, mapping: &Mapping) -> String {
        let mut parameters: Vec<String> = (signature.params.iter().enumerate())
            .map(|(index, &ty)| {
                self.parameter_type(ty, mapping.params.get(index).copied().unwrap_or_default(), index)
            })
            .collect();
        let result = match mapping.result {
            Passing { into: Some(index), .. } => parameters[usize::from(index)].clone(),
            Passing { word: true, .. } => "uintptr".to_owned(),
            _ => self.go_type(signature.result),
        };
        if let Some(index) = mapping.params.iter().position(|passing| passing.receiver) {
            parameters[..=index].rotate_right(1);
        }
        if signature.variadic {
            parameters.push("...any".to_owned());
        }
        format!("func({}) {result}", parameters.join(", "))
    }

    fn add_symbol(&mut self, symbol: &Symbol) {
        let mapping = symbol.mapping.as_deref().cloned().unwrap_or_default();
        let Some(name) = mapping.go_name.map(|name| name.as_str()) else {
            let has_body = matches!(symbol.definition, Definition::Body(_));
            assert!(has_body || mapping.role.is_some(), "`{}` has neither a Go name nor a body", symbol.name);
            return;
        };
        let (ty, value) = match self.types.kind(symbol.ty) {
            TypeKind::Function(signature) => {
                let function = match mapping.params.iter().position(|passing| passing.receiver) {
                    Some(index) => format!("({}){name}", self.go_type(signature.params[index])),
                    None => self.qualified(name),
                };
                (self.function_type(signature, &mapping), function)
            }
            _ => (format!("*{}", self.go_type(symbol.ty)), format!("&{}", self.qualified(name))),
        };
        self.lines.push(format!("var _ {ty} = {value}"));
    }

    fn add_record(&mut self, record: &Record) {
        let Some(name) = record.go_name else { return };
        let object = format!("(*new({}))", self.qualified(name.as_str()));
        self.lines.push(format!("var _ = &{object}"));
        if !record.complete {
            return;
        }
        self.lines.push(format!("var _ [{}]byte = [unsafe.Sizeof({object})]byte{{}}", record.size));
        for field in record.fields.iter().filter(|field| !record.is_union && field.bits.is_none()) {
            let Some(name) = field.name.map(|name| name.as_str()).filter(|name| !name.starts_with('_'))
            else {
                continue;
            };
            let member = format!("{object}.{}{}", name[..1].to_uppercase(), &name[1..]);
            let ty = self.go_type(field.ty);
            self.lines.push(format!("var _ *{ty} = &{member}"));
            self.lines.push(format!("var _ [{}]byte = [unsafe.Offsetof({member})]byte{{}}", field.offset));
        }
    }

    fn into_source(self) -> String {
        let imports: String = self.imports.iter().map(|path| format!("import \"{path}\"\n")).collect();
        format!("package check\n\nimport \"unsafe\"\n{imports}\n{}\n", self.lines.join("\n"))
    }
}

#[test]
fn every_declaration_matches_its_go_body() {
    let mut unit = bundled::parse("cxgo/all.h", &Sources::default());
    cxgo_rs::gotypes::map_runtime_records(&mut unit.types);
    let mut assertions = Assertions { types: &unit.types, imports: BTreeSet::new(), lines: Vec::new() };
    unit.symbols.iter().for_each(|symbol| assertions.add_symbol(symbol));
    unit.types.records.iter().for_each(|record| assertions.add_record(record));

    let folder = tempfile::tempdir().unwrap();
    let module = format!(
        "module check\ngo 1.24\nrequire {RUNTIME_MODULE} v0.0.0\nreplace {RUNTIME_MODULE} => {:?}\n",
        runtime_folder()
    );
    std::fs::write(folder.path().join("go.mod"), module).unwrap();
    std::fs::write(folder.path().join("check.go"), assertions.into_source()).unwrap();
    let output =
        Command::new("go").args(["build", "-gcflags=-e", "."]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn every_header_stands_alone_and_is_listed_in_all() {
    let sources = Sources::default();
    let names = |header: &str| -> BTreeSet<_> {
        let symbols = bundled::parse(header, &sources).symbols.into_iter();
        let mapped = symbols.filter(|symbol| symbol.mapping.is_some());
        mapped.map(|symbol| symbol.name.as_str()).collect()
    };
    let listed = names("cxgo/all.h");
    for header in bundled::public_headers(Path::new(env!("CARGO_MANIFEST_DIR"))) {
        let missing = &names(&header) - &listed;
        assert!(missing.is_empty(), "cxgo/all.h lacks {missing:?}");
    }
}
