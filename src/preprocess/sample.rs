//! Expands each of the user's object-like macros once, so that an unused one can be a constant too.
//!
//! This happens after the unit's last token, and nothing that goes wrong here is reported.

use super::macro_table::Meaning;
use super::unit::Unit;
use super::{MacroId, Token, limits};

/// Far more than a constant takes, and little enough to spend on every macro.
const TOKENS_PER_SAMPLE: usize = 500;

impl Unit<'_> {
    pub fn sample_macros(&mut self, end: Token) {
        let warnings = self.out.warnings.len();
        for id in self.out.macros.indices() {
            let recorded = self.out.expansions.len();
            match self.sample(id) {
                Some(mut tokens) => {
                    tokens.push(end);
                    self.out.samples.push((id, tokens));
                }
                None => self.out.expansions.truncate(recorded),
            }
            self.errors.clear();
            self.stopped = false;
        }
        self.out.warnings.truncate(warnings);
    }

    fn sample(&mut self, id: MacroId) -> Option<Vec<Token>> {
        let info = &self.out.macros[id];
        let Meaning::Written(definition) = self.macros.entries[id].meaning else {
            return None;
        };
        if info.bundled || info.function_like || definition.body.is_empty() {
            return None;
        }
        // Guards and names such as `_GNU_SOURCE` speak only to the preprocessor.
        let is_switch = self.guards.contains(&info.name) || info.name.bytes().starts_with(b"_");
        if is_switch || self.macros.get(info.name) != Some(id) {
            return None;
        }
        let recorded = self.out.expansions.len();
        let tokens: Vec<Token> = self.with_line(&[definition.name], |unit| {
            unit.expander.work = limits::EXPANSION_TOKENS - TOKENS_PER_SAMPLE;
            std::iter::from_fn(|| unit.next_expanded()).collect()
        });
        let depends_on_place = self.out.expansions.raw[recorded..]
            .iter()
            .any(|used| matches!(self.macros.entries[used.definition].meaning, Meaning::Builtin(_)));
        (self.errors.is_empty() && !depends_on_place).then_some(tokens)
    }
}
