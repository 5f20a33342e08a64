//! The pragmas that change a program's meaning. As in gcc, a malformed one is ignored.

use super::Parser;
use crate::name::Name;
use crate::preprocess::{Token, literal};
use crate::source::{Diagnostic, Loc};

#[derive(Default)]
pub(super) struct Pragmas {
    /// The greatest alignment that a member may have.
    pub pack: Option<u32>,
    saved_packs: Vec<(Option<Name>, Option<u32>)>,
    /// Each name, with the symbol that it is an alias of.
    pub weak: Vec<(Name, Option<Name>, Loc)>,
    /// From `redefine_extname`: each name with its link name.
    pub renamed: Vec<(Name, Name)>,
}

impl Parser<'_> {
    pub(super) fn pragma(&mut self, token: Token) {
        let is_separator = |c: char| c.is_whitespace() || "(),=".contains(c);
        let words: Vec<&str> =
            token.text.as_str().split(is_separator).filter(|word| !word.is_empty()).collect();
        let pragmas = &mut self.pragmas;
        match words[..] {
            ["pack", ref arguments @ ..] => pragmas.set_pack(arguments),
            ["weak", name] => pragmas.weak.push((Name::new(name), None, token.loc)),
            ["weak", name, target] => {
                pragmas.weak.push((Name::new(name), Some(Name::new(target)), token.loc))
            }
            ["redefine_extname", name, link_name] => {
                pragmas.renamed.push((Name::new(name), Name::new(link_name)))
            }
            ["scalar_storage_order", "big-endian", ..] => {
                let error = Diagnostic::error(token.loc, "big-endian storage order is not supported");
                self.report(error.help("swap the bytes with `__builtin_bswap32` and its kin"));
            }
            _ => {}
        }
    }
}

impl Pragmas {
    fn set_pack(&mut self, arguments: &[&str]) {
        let is_number = |word: &&&str| word.starts_with(|c: char| c.is_ascii_digit());
        let label = arguments.iter().skip(1).find(|word| !is_number(word)).map(|word| Name::new(word));
        let number = arguments.iter().find(is_number).and_then(|word| literal::integer(word.as_bytes()).ok());
        match arguments.first() {
            None => self.pack = None,
            Some(&"push") => self.saved_packs.push((label, self.pack)),
            Some(&"pop") => {
                let labelled =
                    label.and_then(|_| self.saved_packs.iter().rposition(|saved| saved.0 == label));
                self.saved_packs.truncate(labelled.map_or(usize::MAX, |index| index + 1));
                if let Some((_, pack)) = self.saved_packs.pop() {
                    self.pack = pack;
                }
            }
            Some(_) => {}
        }
        match number.map(|number| number.value) {
            Some(0) => self.pack = None,
            Some(limit @ (1 | 2 | 4 | 8 | 16)) => self.pack = Some(limit as u32),
            _ => {}
        }
    }
}
