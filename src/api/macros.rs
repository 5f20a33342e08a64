//! Gives a function to each macro of the API that is an expression over calls, as `deflateInit` is.
//!
//! Each parameter takes the type of the argument that it stands in. A macro that does anything to a
//! parameter which a function could not do to its copy, or whose function does not compile, has none.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::TypeId;
use crate::front::FrontEnd;
use crate::ir::{Symbol, Unit};
use crate::name::Name;
use crate::preprocess::{Preprocessed, Punct, Token, TokenKind};
use crate::project::UnitSpec;
use crate::source::{Diagnostic, Loc, Severity, Sources};

const MARKER: &str = "__cxgo_macro";

pub fn is_function(symbol: &Symbol, sources: &Sources) -> bool {
    sources.path(symbol.loc).as_os_str() == UnitSpec::EPILOGUE
}

/// The unit again, with the functions. `None` if there are none.
pub fn with_functions(
    spec: &UnitSpec,
    unit: &Unit,
    preprocessed: &Preprocessed,
    is_ours: &dyn Fn(Loc) -> bool,
    front_end: &FrontEnd,
    sources: &Sources,
) -> Option<Unit> {
    let declared: FxHashMap<Name, TypeId> =
        unit.symbols.iter().map(|symbol| (symbol.name, symbol.ty)).collect();
    let (ours, mut seen) =
        (preprocessed.macros.iter().filter(|info| is_ours(info.loc)), FxHashSet::default());
    let latest = ours.rev().filter(|info| !declared.contains_key(&info.name) && seen.insert(info.name));
    let mut uses: Vec<(Name, &[Name])> =
        latest.filter_map(|info| Some((info.name, info.parameters.as_deref()?))).collect();
    uses.reverse();
    if uses.is_empty() {
        return None;
    }
    let mut spec = spec.clone();
    for (name, parameters) in &uses {
        _ = writeln!(spec.epilogue, "{MARKER} {name}({})", list(parameters.iter()));
    }
    let expanded = front_end.preprocess(&spec).ok()?;
    let is_last = |token: &Token| sources.path(token.loc).as_os_str() == UnitSpec::EPILOGUE;
    let tokens: Vec<Token> = expanded.tokens.iter().copied().filter(is_last).collect();
    let expansions = tokens.split(|token| token.text.as_str() == MARKER).skip(1);
    let mut functions: Vec<String> = uses
        .iter()
        .zip(expansions)
        .filter_map(|(&(name, parameters), tokens)| function(name, parameters, tokens, unit, &declared))
        .collect();
    while !functions.is_empty() {
        spec.epilogue = functions.join("\n");
        match front_end.preprocess(&spec).and_then(|text| front_end.parse(&spec, &text)) {
            Ok(unit) => return Some(unit),
            Err(errors) => {
                let line = |error: &Diagnostic| {
                    (sources.position(error.loc).line as usize).clamp(1, functions.len())
                };
                let lines: BTreeSet<usize> =
                    errors.iter().filter(|error| error.severity == Severity::Error).map(line).collect();
                lines.into_iter().rev().for_each(|line| _ = functions.remove(line - 1));
            }
        }
    }
    None
}

fn list(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn function(
    name: Name,
    parameters: &[Name],
    tokens: &[Token],
    unit: &Unit,
    declared: &FxHashMap<Name, TypeId>,
) -> Option<String> {
    use Punct::*;
    let needs_variable = |token: &Token| match token.kind {
        TokenKind::Punct(punct) => matches!(
            punct,
            Eq | StarEq
                | SlashEq
                | PercentEq
                | PlusEq
                | MinusEq
                | ShlEq
                | ShrEq
                | AmpEq
                | CaretEq
                | PipeEq
                | PlusPlus
                | MinusMinus
                | LBrace
                | Semicolon
        ),
        _ => false,
    };
    if tokens.iter().any(needs_variable) {
        return None;
    }
    let mut types: Vec<Option<TypeId>> = vec![None; parameters.len()];
    // For each open parenthesis that starts a call, the function's parameters and the current one.
    let mut open: Vec<Option<(&[TypeId], usize)>> = Vec::new();
    let mut calls = false;
    for (index, token) in tokens.iter().enumerate() {
        if token.is(LParen) {
            let callee = index.checked_sub(1).and_then(|before| declared.get(&tokens[before].text));
            open.push(callee.and_then(|&ty| Some((&unit.types.signature(ty)?.params[..], 0))));
            calls |= callee.is_some();
        } else if token.is(RParen) {
            open.pop();
        } else if let (true, Some(Some((_, position)))) = (token.is(Comma), open.last_mut()) {
            *position += 1;
        } else if let Some(parameter) = parameters.iter().position(|&parameter| parameter == token.text) {
            let before = tokens[..index].iter().rfind(|token| !token.is(LParen));
            if before.is_some_and(|token| token.is(Amp) || token.text.as_str() == "sizeof") {
                return None;
            }
            let call = open.iter().rev().flatten().next();
            types[parameter] =
                types[parameter].or(call.and_then(|(params, position)| params.get(*position).copied()));
        }
    }
    let types: Vec<TypeId> = types.into_iter().collect::<Option<_>>().filter(|_| calls)?;
    let spelled = || types.iter().map(|&ty| format!("__typeof__({})", unit.types.describe(ty)));
    let samples = list(spelled().map(|ty| format!("(*({ty} *)0)")));
    let declarations = list(spelled().zip(parameters).map(|(ty, parameter)| format!("{ty} {parameter}")));
    Some(format!(
        "static __typeof__({name}({samples})) ({name})({}) {{ return {name}({}); }}",
        if parameters.is_empty() { "void" } else { &declarations },
        list(parameters.iter())
    ))
}
