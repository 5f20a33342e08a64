//! The names that the API's headers give to parameters, which often say more than a definition's.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::Types;
use crate::name::Name;
use crate::preprocess::{Punct, Token, TokenFlags, TokenKind};

/// By function. A parameter may have no name.
pub type ParamNames = FxHashMap<Name, Vec<Option<Name>>>;

/// Goes by the tokens, since the parser passes over the prototypes that a unit does not use.
pub fn param_names(tokens: &[Token], types: &Types) -> ParamNames {
    let typedefs: FxHashSet<Name> = types.typedefs.iter().map(|typedef| typedef.name).collect();
    let mut found = ParamNames::default();
    let (mut depth, mut function, mut names) = (0, None, vec![None]);
    for token in tokens
        .iter()
        .filter(|token| !token.flags.contains(TokenFlags::BUNDLED) || token.kind != TokenKind::Identifier)
    {
        depth += token.parenthesis_step();
        match (token.kind, depth) {
            (TokenKind::Identifier, 0) => (function, names) = (Some(token.text), vec![None]),
            (TokenKind::Identifier, 1) => {
                names.pop();
                names.push(Some(token.text).filter(|name| !typedefs.contains(name)));
            }
            (TokenKind::Punct(Punct::Comma), 1) => names.push(None),
            (_, 0) if token.parenthesis_step() < 0 => {
                function
                    .take()
                    .into_iter()
                    .for_each(|function| _ = found.entry(function).or_insert(names.clone()));
            }
            _ => {}
        }
    }
    found
}
