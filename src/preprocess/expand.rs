//! Finds macros, collects their arguments and rescans their replacements (C11 6.10.3).
//!
//! A replacement is pushed, last token first, on a stack that is read before the file. Its macro
//! is busy until a token from below it is asked for, and a busy macro's name is marked so that it
//! never expands. Expansion therefore ends, and the cases that C leaves open go as in gcc.
//! An argument or a directive's line is expanded alone by setting a floor under it on the stack.

use std::mem;
use std::ops::Range;

use super::definition::{Action, Macro};
use super::macro_table::Meaning;
use super::unit::Unit;
use super::*;
use crate::source::Loc;

/// The flags that describe what precedes a token, which its replacement inherits.
pub const SPACING: TokenFlags =
    TokenFlags::SPACE_BEFORE.union(TokenFlags::LINE_START).union(TokenFlags::BLANK_LINE_BEFORE);

#[derive(Default)]
pub struct Expander {
    /// The tokens to read before the file's, the next one last.
    pub pending: Vec<Token>,
    /// Where the input ends, while tokens are expanded alone.
    floor: Option<Floor>,
    rescans: Vec<Rescan>,
    /// Spacing for the next token, from what vanished before it.
    pub inherited: TokenFlags,
    /// A stack of the arguments and replacements being built.
    pub scratch: Vec<Token>,
    pub arguments: Vec<Argument>,
    /// The number of macros whose arguments are being collected or expanded.
    depth: usize,
    /// Tokens handled since the outermost macro began.
    pub work: usize,
    /// The use of the outermost macro, if that is object-like. gcc takes `__LINE__` from it.
    pub line_anchor: Option<Loc>,
}

/// Heights of the two stacks. The rescans under it stay open even if they have no token left.
#[derive(Clone, Copy, Default)]
struct Floor {
    pending: usize,
    rescans: usize,
}

struct Rescan {
    definition: MacroId,
    /// The height of `pending` under the replacement.
    height: usize,
    /// The spacing left by what vanished at the replacement's end.
    trailing: TokenFlags,
}

/// Its ranges are in `Expander::scratch`.
#[derive(Clone, Default)]
pub struct Argument {
    pub written: Range<usize>,
    pub expanded: Option<Range<usize>>,
    /// A variadic argument that was left out, along with the comma before it.
    pub omitted: bool,
    /// What preceded its first token, which only `, ## __VA_ARGS__` keeps.
    pub spacing: TokenFlags,
    /// The `,` or `)` behind it.
    end: Loc,
}

/// One use of a macro.
#[derive(Clone, Copy)]
pub struct Call<'p> {
    pub definition: &'p Macro,
    pub name: Token,
    pub expansion: ExpansionId,
    /// The index of its first argument in `Expander::arguments`.
    pub first_argument: usize,
}

impl Expander {
    pub fn is_isolated(&self) -> bool {
        self.floor.is_some()
    }
}

impl<'p> Unit<'p> {
    /// Ends the rescans that have nothing left, and says whether the stack has a token to give.
    #[inline]
    pub fn has_pending_token(&mut self) -> bool {
        let expander = &mut self.expander;
        let height = expander.pending.len();
        let floor = expander.floor.unwrap_or_default();
        while expander.rescans.len() > floor.rescans
            && let Some(rescan) = expander.rescans.pop_if(|rescan| rescan.height >= height)
        {
            self.macros.entries[rescan.definition].busy = false;
            expander.inherited |= rescan.trailing;
        }
        height > floor.pending
    }

    /// The next token, unexpanded, unless a directive or the end of the input comes first.
    #[inline]
    pub fn next_written(&mut self) -> Option<Token> {
        let mut token = if self.has_pending_token() {
            self.expander.pending.pop()?
        } else if self.expander.is_isolated() {
            return None;
        } else {
            let mut token = *self.file.text().first()?;
            self.file.next_token += 1;
            token.flags |= self.file.origin;
            token
        };
        token.flags |= mem::take(&mut self.expander.inherited);
        Some(token)
    }

    #[inline]
    pub fn next_expanded(&mut self) -> Option<Token> {
        loop {
            let mut token = self.next_written()?;
            if !self.expand(&mut token) {
                return Some(token);
            }
        }
    }

    fn next_is_open_parenthesis(&mut self) -> bool {
        let next = if self.has_pending_token() {
            self.expander.pending.last()
        } else if self.expander.is_isolated() {
            None
        } else {
            self.file.text().first()
        };
        next.is_some_and(|token| token.is(Punct::LParen))
    }

    /// The macro that `token` names and that may expand. Marks the name of a busy one.
    #[inline]
    fn expandable(&self, token: &mut Token) -> Option<MacroId> {
        let id = self.macros.get(token.text)?;
        if self.macros.entries[id].busy {
            token.flags |= TokenFlags::NO_EXPAND;
        }
        (!token.flags.contains(TokenFlags::NO_EXPAND)).then_some(id)
    }

    /// If `token` starts a use of a macro, puts the replacement in its place and returns true.
    #[inline]
    pub fn expand(&mut self, token: &mut Token) -> bool {
        self.expandable(token).is_some_and(|id| self.expand_macro(id, *token))
    }

    fn expand_macro(&mut self, id: MacroId, name: Token) -> bool {
        let meaning = self.macros.entries[id].meaning;
        if self.expander.depth == 0 && self.expander.rescans.is_empty() {
            self.expander.line_anchor = (!self.out.macros[id].function_like).then_some(name.loc);
        }
        match meaning {
            Meaning::Builtin(builtin) => return self.expand_builtin(builtin, id, name),
            Meaning::Written(definition) if definition.parameters.is_none() => {
                self.replace(id, definition, name);
            }
            Meaning::Written(definition) if self.next_is_open_parenthesis() => {
                self.nested(name, |unit| unit.replace(id, definition, name));
            }
            Meaning::Written(_) => return false,
        }
        true
    }

    /// Runs `read_operands`, which may come back here for the macros in them.
    pub fn nested(&mut self, name: Token, read_operands: impl FnOnce(&mut Self)) {
        if self.expander.depth == limits::NESTING {
            let message = format!("macros are nested more than {} deep", limits::NESTING);
            return self.stop(Diagnostic::error(name.loc, message));
        }
        self.expander.depth += 1;
        crate::stack::deeper(|| read_operands(self));
        self.expander.depth -= 1;
    }

    pub fn record_expansion(&mut self, definition: MacroId, name: Token) -> ExpansionId {
        self.out.expansions.push(Expansion { definition, parent: name.expansion })
    }

    fn replace(&mut self, id: MacroId, definition: &'p Macro, name: Token) {
        let scratch_height = self.expander.scratch.len();
        let call = Call {
            definition,
            name,
            expansion: self.record_expansion(id, name),
            first_argument: self.expander.arguments.len(),
        };
        if definition.parameters.is_none() || self.prepare_arguments(call) {
            self.record_call(id, call);
            let start = self.expander.scratch.len();
            self.substitute(call, &definition.body);
            if self.charge(1 + definition.body.len(), name.loc) {
                self.begin_rescan(id, name, start);
            }
        }
        self.expander.scratch.truncate(scratch_height);
        self.expander.arguments.truncate(call.first_argument);
    }

    fn record_call(&mut self, id: MacroId, call: Call<'p>) {
        let Call { definition, name, .. } = call;
        if let Some(parameters) = &definition.parameters
            && name.expansion == ExpansionId::NONE
            && !definition.variadic
            && !self.out.macros[id].bundled
        {
            let arguments = &self.expander.arguments[call.first_argument..];
            let written = MacroCall {
                name: name.text,
                definition: definition.name.loc,
                parameters: parameters.clone(),
                start: name.loc,
                argument_ends: arguments.iter().map(|argument| argument.end).collect(),
            };
            self.out.calls.insert(name.loc, written.into());
        }
    }

    /// Moves the replacement at `start` in the scratch stack to the input, without placemarkers.
    fn begin_rescan(&mut self, definition: MacroId, name: Token, start: usize) {
        let expander = &mut self.expander;
        let height = expander.pending.len();
        let mut trailing = TokenFlags::empty();
        for &token in expander.scratch[start..].iter().rev() {
            if !token.is_placemarker() {
                expander.pending.push(token);
            } else if let Some(following) = expander.pending[height..].last_mut() {
                following.flags |= token.flags & SPACING;
            } else {
                trailing |= token.flags & SPACING;
            }
        }
        expander.inherited |= name.flags & SPACING;
        expander.rescans.push(Rescan { definition, height, trailing });
        self.macros.entries[definition].busy = true;
    }

    /// Counts work towards the limit on one expansion, and says whether the unit goes on.
    #[inline]
    pub fn charge(&mut self, tokens: usize, loc: Loc) -> bool {
        self.expander.work += tokens;
        if self.expander.work > limits::EXPANSION_TOKENS {
            self.refuse_expansion(loc);
        }
        !self.stopped
    }

    #[cold]
    fn refuse_expansion(&mut self, loc: Loc) {
        let limit = limits::EXPANSION_TOKENS;
        let message = format!("expanding this macro takes more than {limit} tokens");
        self.stop(Diagnostic::error(loc, message));
    }

    fn prepare_arguments(&mut self, call: Call<'p>) -> bool {
        let start = self.expander.scratch.len();
        let count = call.definition.parameters.as_ref().map_or(0, |p| p.len());
        if !self.collect_arguments(call, count)
            || !self.charge(self.expander.scratch.len() - start, call.name.loc)
            || !self.match_arguments(call, count)
        {
            return false;
        }
        // The order of first use is gcc's, and `__COUNTER__` shows it.
        for part in &call.definition.body {
            match part.action {
                Action::Expanded(index) => self.expand_argument(call, index as usize),
                Action::Optional { .. } => self.expand_argument(call, count - 1),
                _ => {}
            }
        }
        true
    }

    /// Reads from the `(` to its `)`. The last of `count` arguments may be variadic.
    fn collect_arguments(&mut self, call: Call<'p>, count: usize) -> bool {
        self.next_written();
        let include_depth = self.includers.len();
        let (mut start, mut depth) = (self.expander.scratch.len(), 1);
        let mut spacing = TokenFlags::empty();
        while let Some(mut token) = self.next_in_arguments(include_depth) {
            depth += token.parenthesis_step();
            let (expander, variadic) = (&mut self.expander, call.definition.variadic);
            let is_last = |taken: usize| variadic && taken + 1 == call.first_argument + count;
            let end = expander.scratch.len();
            if depth == 0 || (depth == 1 && token.is(Punct::Comma) && !is_last(expander.arguments.len())) {
                expander.arguments.push(Argument {
                    written: start..end,
                    spacing,
                    end: token.loc,
                    ..Argument::default()
                });
                (start, spacing) = (end, TokenFlags::empty());
                if depth == 0 {
                    return true;
                }
                continue;
            }
            if end == start {
                spacing = token.flags & SPACING;
                token.flags -= SPACING;
            }
            if !expander.rescans.is_empty() {
                self.expandable(&mut token);
            }
            self.expander.scratch.push(token);
        }
        let message = format!("the arguments of `{}` have no closing `)`", call.name.text);
        self.error(call.name.loc, message);
        false
    }

    /// Like gcc, runs the directives that are met among a macro's arguments.
    #[inline]
    fn next_in_arguments(&mut self, include_depth: usize) -> Option<Token> {
        loop {
            match self.next_written() {
                None if self.expander.is_isolated() => return None,
                None if self.file.has_directive_ahead() => self.run_directive(),
                None if self.includers.len() > include_depth => _ = self.leave_file(),
                next => return next,
            }
        }
    }

    /// Leaves exactly `count` arguments, or reports why not.
    fn match_arguments(&mut self, call: Call<'p>, count: usize) -> bool {
        let arguments = &mut self.expander.arguments;
        let given = arguments.len() - call.first_argument;
        let is_bare = given == 1 && arguments[call.first_argument].written.is_empty();
        let variadic = call.definition.variadic;
        if variadic && given + 1 == count {
            arguments.push(Argument { omitted: true, ..Argument::default() });
        } else if is_bare && count <= 1 {
            // `f()` has one empty argument in standard C, and none in GNU C.
            arguments[call.first_argument].omitted = !self.spec.dialect.strict;
        } else if given != count {
            let least = if variadic { "at least " } else { "" };
            let (name, count) = (call.name.text, count - usize::from(variadic));
            let plural = if count == 1 { "" } else { "s" };
            let message = format!("macro `{name}` takes {least}{count} argument{plural}, not {given}");
            let error = Diagnostic::error(call.name.loc, message);
            self.report(self.out.with_macro_chain(error, call.expansion));
            return false;
        }
        true
    }

    fn expand_argument(&mut self, call: Call<'p>, index: usize) {
        let index = call.first_argument + index;
        let argument = &self.expander.arguments[index];
        if argument.expanded.is_some() {
            return;
        }
        let mut range = argument.written.clone();
        let written = &self.expander.scratch[range.clone()];
        if written.iter().any(|t| self.macros.may_define(t.text)) {
            let floor = self.expander.pending.len();
            self.expander.pending.extend(written.iter().rev());
            range = self.isolated(floor, |unit| {
                let start = unit.expander.scratch.len();
                while let Some(token) = unit.next_expanded() {
                    unit.expander.scratch.push(token);
                }
                let Expander { scratch, inherited, .. } = &mut unit.expander;
                if !inherited.is_empty() {
                    scratch.push(call.name.placemarker(*inherited));
                }
                start..scratch.len()
            });
        }
        self.expander.arguments[index].expanded = Some(range);
    }

    /// Runs `read` with `line` as the whole input.
    pub fn with_line<T>(&mut self, line: &[Token], read: impl FnOnce(&mut Self) -> T) -> T {
        if self.expander.depth == 0 {
            self.expander.work = 0;
        }
        let floor = self.expander.pending.len();
        self.expander.pending.extend(line.iter().rev());
        self.isolated(floor, read)
    }

    pub fn expand_line(&mut self, line: &[Token]) -> Vec<Token> {
        self.with_line(line, |unit| std::iter::from_fn(|| unit.next_expanded()).collect())
    }

    /// Runs `read` with the pending tokens above `floor` as the whole input.
    fn isolated<T>(&mut self, floor: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer_floor =
            self.expander.floor.replace(Floor { pending: floor, rescans: self.expander.rescans.len() });
        let inherited = mem::take(&mut self.expander.inherited);
        let result = read(self);
        self.expander.pending.truncate(floor);
        self.has_pending_token();
        (self.expander.floor, self.expander.inherited) = (outer_floor, inherited);
        result
    }
}
