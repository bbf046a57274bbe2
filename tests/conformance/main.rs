//! Recompiles the scripts of published plugins, and compares with what the Construction Set wrote.
//!
//!     RF_GEN_PLUGINS=DIR cargo test --release --test conformance -- --ignored --nocapture
#![allow(clippy::restriction, clippy::disallowed_methods, reason = "a test may panic and write")]

mod contents;
mod resolver;

use std::collections::HashSet;
use std::path::PathBuf;

use rf_gen::internals::base::files::has_extension;
use rf_gen::internals::base::text::printable;
use rf_gen::internals::script::DiagnosticKind::{self, Unsafe, Unsupported};
use rf_gen::internals::script::code::{Call, Statement, Token};
use rf_gen::internals::script::{Script, decode, listing, statement_lines};

use crate::contents::Contents;

enum Verdict {
    Identical,
    Different {
        is_explained: bool,
        detail: String,
    },
    Refused {
        kind: DiagnosticKind,
        detail: String,
    },
    /// Has no source or no bytecode, so there is nothing to compare.
    Incomplete,
}

#[test]
#[ignore = "needs RF_GEN_PLUGINS"]
fn recompiled_scripts_match_the_construction_sets() {
    let folder = std::env::var_os("RF_GEN_PLUGINS").expect("set RF_GEN_PLUGINS to a folder");
    let (mut seen, mut failures) = (HashSet::new(), Vec::new());
    let (mut identical, mut different, mut refused, mut incomplete) = (0, 0, 0, 0);
    for path in plugins_below(folder.into()) {
        let contents = match Contents::read(&path) {
            Ok(contents) => contents,
            Err(error) => {
                println!("passed over {}: {error}", path.display());
                continue;
            }
        };
        for script in contents.scripts.values() {
            if !seen.insert((script.source.clone(), script.bytecode.clone())) {
                continue;
            }
            let mut report = |word: &str, is_expected: bool, detail: &str| {
                let text =
                    format!("{word}: {} in {}{detail}", printable(&script.name), path.display());
                println!("{text}");
                failures.extend((!is_expected).then_some(text));
            };
            match judge(script, &contents) {
                Verdict::Identical => identical += 1,
                Verdict::Incomplete => incomplete += 1,
                Verdict::Different { is_explained, detail } => {
                    different += 1;
                    report("different", is_explained, &detail);
                }
                Verdict::Refused { kind, detail } => {
                    refused += 1;
                    report("refused", matches!(kind, Unsupported | Unsafe), &detail);
                }
            }
        }
    }
    println!("left out {incomplete} that lack source or bytecode");
    println!("identical {identical}, different {different}, refused {refused}");
    assert!(identical > 0, "the folder holds no script that could be compared");
    assert!(failures.is_empty(), "nothing explains these:\n{}", failures.join("\n"));
}

fn plugins_below(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        let entries = rf_gen::internals::base::files::list(&path).unwrap();
        return entries.into_iter().flat_map(plugins_below).collect();
    }
    Vec::from_iter((has_extension(&path, "esp") || has_extension(&path, "esm")).then_some(path))
}

fn judge(real: &Script, contents: &Contents) -> Verdict {
    if real.source.trim().is_empty() || real.bytecode.is_empty() {
        return Verdict::Incomplete;
    }
    let quote = |number: usize| {
        let line = real.source.lines().nth(number.saturating_sub(1)).unwrap_or_default();
        format!("line {number}: {}", printable(line.trim()))
    };
    // The compiler would be told that such a command's name is a form in a master.
    if let Some(position) = first_third_party_command(real) {
        let line = statement_lines(&real.source).get(position).copied().unwrap_or_default();
        let detail =
            format!("\n  {}\n    a third party's command, which is in no table", quote(line));
        return Verdict::Refused { kind: Unsupported, detail };
    }
    match resolver::recompile(real, contents) {
        Ok(ours) if ours.bytecode == real.bytecode => Verdict::Identical,
        Ok(ours) => {
            let lines = statement_lines(&real.source);
            let listed = [&ours, real].map(|script| listing(script, &|_| None).unwrap_or_default());
            let mismatch = |position: usize| {
                let [ours, theirs] =
                    listed.each_ref().map(|all| all.get(position).map_or("", |it| &it.1));
                let is_stale = ours.contains(&format!(".#{} ", resolver::REMOVED.index));
                let cause = if is_stale {
                    " (the other script has since dropped this variable)"
                } else {
                    ""
                };
                let line = quote(lines.get(position).copied().unwrap_or_default());
                format!("\n  {line}\n    ours:   {ours}{cause}\n    theirs: {theirs}")
            };
            Verdict::Different {
                is_explained: differs_only_in_removed_variables(&ours.bytecode, &real.bytecode),
                detail: differences(&ours, real).into_iter().take(10).map(mismatch).collect(),
            }
        }
        Err(faults) => {
            // Later faults may only follow from the first, so it alone gives the kind.
            let fault = &faults[0];
            let line = real.source[..fault.span.start].matches('\n').count() + 1;
            let detail = format!("\n  {}\n    {}", quote(line), printable(&fault.to_string()));
            Verdict::Refused { kind: fault.kind, detail }
        }
    }
}

/// Whether the bytes are equal once each use of `resolver::REMOVED` has the real one's slot.
fn differs_only_in_removed_variables(ours: &[u8], real: &[u8]) -> bool {
    let mut mended = ours.to_vec();
    for (at, (ours, real)) in ours.windows(6).zip(real.windows(6)).enumerate() {
        if let ([b'r', _, _, b's', 0, 0], [b'r', _, _, slot @ ..]) = (ours, real) {
            mended[at + 3..at + 6].copy_from_slice(slot);
        }
    }
    mended == real
}

#[test]
fn a_removed_variable_explains_only_its_own_bytes() {
    let ours = b" r\x01\0s\0\0 1 +";
    assert!(differs_only_in_removed_variables(ours, b" r\x01\0f\x07\0 1 +"));
    for real in [&b" r\x01\0f\x07\0 2 +"[..], b" r\x02\0f\x07\0 1 +", b" r\x01\0f\x07\0 1"] {
        assert!(!differs_only_in_removed_variables(ours, real), "{real:?}");
    }
}

/// The positions of the statements that differ.
fn differences(ours: &Script, real: &Script) -> Vec<usize> {
    let [ours, real] = [ours, real].map(|script| decode(&script.bytecode).unwrap_or_default());
    let differs = |&at: &usize| ours.get(at).map(|it| &it.1) != real.get(at).map(|it| &it.1);
    (0..ours.len().max(real.len())).filter(differs).collect()
}

fn first_third_party_command(script: &Script) -> Option<usize> {
    let is_foreign = |call: &Call| call.opcode >= 0x2000;
    decode(&script.bytecode).ok()?.iter().position(|(_, statement)| match statement {
        Statement::Call(call) => is_foreign(call),
        Statement::Set { value: tokens, .. }
        | Statement::If { condition: tokens, .. }
        | Statement::ElseIf { condition: tokens, .. } => {
            tokens.iter().any(|token| matches!(token, Token::Call(call) if is_foreign(call)))
        }
        _ => false,
    })
}
