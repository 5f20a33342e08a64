//! A file's import declaration.

use std::collections::BTreeSet;

use super::{Package, quote};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub path: String,
    pub alias: Option<String>,
}

impl Import {
    /// `runtime_path` is the import path that runtime packages lie under.
    pub fn of(package: Package, runtime_path: &str) -> Import {
        let path = match package.runtime {
            true => format!("{runtime_path}/{}", package.path),
            false => package.path.to_string(),
        };
        let import = Import { path, alias: None };
        let alias = (import.name() != package.name.as_str()).then(|| package.name.to_string());
        Import { alias, ..import }
    }

    /// The name that code refers to it by, if the package is called as its folder is.
    pub fn name(&self) -> &str {
        let last = || self.path.rsplit('/').next().unwrap_or_default();
        self.alias.as_deref().unwrap_or_else(last)
    }

    /// Its path within the runtime, if it is one of the runtime's packages.
    pub fn runtime_package(&self, runtime_path: &str) -> Option<&str> {
        self.path.strip_prefix(runtime_path)?.strip_prefix('/')
    }

    fn line(&self) -> String {
        match &self.alias {
            Some(alias) => format!("{alias} {}\n", quote(self.path.as_bytes())),
            None => quote(self.path.as_bytes()) + "\n",
        }
    }
}

/// The text that follows the package clause's line, with the standard library in a group of its own.
pub fn import_declaration(imports: &BTreeSet<Import>, runtime_path: &str) -> String {
    let is_standard = |import: &Import| {
        let host = import.path.split('/').next().unwrap_or_default();
        !host.contains('.') && import.runtime_package(runtime_path).is_none()
    };
    let group = |standard: bool| -> String {
        let members = imports.iter().filter(|import| is_standard(import) == standard);
        members.map(|import| format!("\t{}", import.line())).collect()
    };
    match imports.first() {
        None => String::new(),
        Some(only) if imports.len() == 1 => format!("\nimport {}", only.line()),
        Some(_) => {
            let groups = [group(true), group(false)].join("\n");
            format!("\nimport (\n{}\n)\n", groups.trim_matches('\n'))
        }
    }
}
