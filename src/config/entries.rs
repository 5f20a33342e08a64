//! Turns the lists that a config has for names and text into the project's own types.

use std::path::Path;

use regex::Regex;

use super::document::{Document, Text};
use super::schema::{IdentEntry, Replace, RewriteEntry, Settings, items};
use crate::go::identifiers::is_package_name;
use crate::project::{Ident, NameStyle, Naming, Project, Replacement, Rewrite, TypeHint};
use crate::source::Diagnostic;

impl Document {
    pub fn naming(&self, settings: &Settings) -> Result<Naming, Diagnostic> {
        let words = |list| items(list).iter().filter_map(Text::given).map(Into::into).collect();
        let style = self.one_of(&settings.naming, &[("c", NameStyle::C), ("go", NameStyle::Go)])?;
        Ok(Naming {
            style: style.unwrap_or_default(),
            prefixes: words(&settings.strip_prefix),
            rules: self.replacements(&settings.rename)?,
            initialisms: words(&settings.initialisms),
            unexported_fields: settings.unexported_fields == Some(true),
            ..Naming::default()
        })
    }

    /// `file` is the one under whose entry the lists stand.
    pub fn add_hints(
        &self,
        project: &mut Project,
        idents: &Option<Vec<IdentEntry>>,
        skip: &Option<Vec<Text>>,
        flatten: &Option<Vec<Text>>,
        file: Option<&Path>,
    ) -> Result<(), Diagnostic> {
        let file = file.map(Path::to_owned);
        for entry in items(idents) {
            let ident = self.ident(entry)?;
            project.idents.push(Ident { file: file.clone(), ..ident });
        }
        let named = |name: &Text| Ident {
            name: name.as_str().into(),
            loc: self.loc(name),
            file: file.clone(),
            confined: true,
            ..Ident::default()
        };
        items(skip).iter().for_each(|name| project.skip.push(named(name)));
        items(flatten).iter().for_each(|name| project.flattened.push(named(name)));
        Ok(())
    }

    fn ident(&self, entry: &IdentEntry) -> Result<Ident, Diagnostic> {
        if let Some(name) = entry.rename.given().filter(|name| !is_package_name(name)) {
            return Err(self.error(&entry.rename, format!("`{name}` is not a Go name")));
        }
        let hints = [
            ("bool", TypeHint::Bool),
            ("string", TypeHint::String),
            ("slice", TypeHint::Slice),
            ("iface", TypeHint::Iface),
            ("void", TypeHint::Void),
        ];
        let fields = items(&entry.fields).iter().map(|field| self.ident(field));
        Ok(Ident {
            name: entry.name.as_str().into(),
            index: self.number(&entry.index)?.unwrap_or(0) as usize,
            loc: self.loc(first_given(&[&entry.name, &entry.index, &entry.r#type, &entry.rename])),
            rename: entry.rename.given().map(Into::into),
            alias: entry.alias == Some(true),
            hint: self.one_of(&entry.r#type, &hints)?,
            flatten: entry.flatten,
            fields: fields.collect::<Result<_, _>>()?,
            ..Ident::default()
        })
    }

    pub fn replacements(&self, list: &Option<Vec<Replace>>) -> Result<Vec<Replacement>, Diagnostic> {
        let convert = |Replace { old, regexp, new }: &Replace| {
            let place = first_given(&[regexp, old, new]);
            let (pattern, new) = match (regexp.given(), old.given()) {
                (Some(regexp), _) => (regexp.to_owned(), new.as_str().to_owned()),
                (None, Some(old)) => (regex::escape(old), new.as_str().replace('$', "$$")),
                (None, None) => return Err(self.error(place, "this entry needs `old` or `regexp`")),
            };
            let pattern = Regex::new(&pattern).map_err(|error| {
                let report = error.to_string();
                let reason = report.rsplit("error: ").next().unwrap_or_default();
                self.error(place, format!("this is not a regular expression: {reason}"))
            })?;
            Ok(Replacement { pattern, new, loc: self.loc(place) })
        };
        items(list).iter().map(convert).collect()
    }

    pub fn rewrite(&self, entry: &RewriteEntry) -> Result<Rewrite, Diagnostic> {
        let one_line = |text: &Text| text.as_str().replace('\n', " ");
        let before = self.one_of(&entry.when, &[("before", true), ("after", false)])?;
        Ok(Rewrite {
            declare: entry.declare.as_str().into(),
            with: one_line(&entry.with),
            pattern: one_line(&entry.r#match),
            new: one_line(&entry.new),
            before_operands: before == Some(true),
            loc: self.loc(&entry.r#match),
        })
    }

    pub fn one_of<T: Copy>(&self, text: &Text, choices: &[(&str, T)]) -> Result<Option<T>, Diagnostic> {
        let choose = |given: &str| {
            let found = choices.iter().find(|(name, _)| *name == given);
            found.map(|&(_, value)| value).ok_or_else(|| {
                let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
                self.error(text, format!("`{given}` is none of {}", names.join(", ")))
            })
        };
        text.given().map(choose).transpose()
    }
}

fn first_given<'t>(texts: &[&'t Text]) -> &'t Text {
    texts.iter().find(|text| text.given().is_some()).unwrap_or(&texts[0])
}
