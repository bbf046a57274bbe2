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
use rf_gen::internals::script::DiagnosticKind::{self, Risky, Unsupported};
use rf_gen::internals::script::code::{Call, Statement, Token};
use rf_gen::internals::script::{Script, listing, statement_lines};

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
    /// The script has no source or no bytecode, so there is nothing to compare.
    Incomplete,
}

#[derive(Default)]
struct Tally {
    identical: usize,
    different: usize,
    refused: usize,
    incomplete: usize,
    /// The reports of the differences and refusals that have no known cause.
    unexplained: Vec<String>,
}

impl Tally {
    /// Counts a verdict, and prints it unless all is well. `title` names the script and its plugin.
    fn add(&mut self, verdict: Verdict, title: &str) {
        match verdict {
            Verdict::Identical => self.identical += 1,
            Verdict::Incomplete => self.incomplete += 1,
            Verdict::Different { is_explained, detail } => {
                self.different += 1;
                self.report(format!("different: {title}{detail}"), is_explained);
            }
            Verdict::Refused { kind, detail } => {
                self.refused += 1;
                let is_explained = matches!(kind, Unsupported | Risky);
                self.report(format!("refused: {title}{detail}"), is_explained);
            }
        }
    }

    fn report(&mut self, text: String, is_explained: bool) {
        println!("{text}");
        if !is_explained {
            self.unexplained.push(text);
        }
    }
}

#[test]
#[ignore = "needs RF_GEN_PLUGINS"]
fn recompiled_scripts_match_the_construction_sets() {
    let folder = std::env::var_os("RF_GEN_PLUGINS").expect("set RF_GEN_PLUGINS to a folder");
    let mut seen = HashSet::new();
    let mut tally = Tally::default();
    for path in plugins_below(folder.into()) {
        let contents = match Contents::read(&path) {
            Ok(contents) => contents,
            Err(error) => {
                println!("passed over {}: {error}", path.display());
                continue;
            }
        };
        for script in contents.scripts.values() {
            let is_new = seen.insert((script.source.clone(), script.bytecode.clone()));
            if is_new {
                let title = format!("{} in {}", printable(&script.name), path.display());
                tally.add(judge(script, &contents), &title);
            }
        }
    }
    let Tally { identical, different, refused, incomplete, unexplained } = tally;
    println!("left out {incomplete} that lack source or bytecode");
    println!("identical {identical}, different {different}, refused {refused}");
    assert!(identical > 0, "the folder holds no script that could be compared");
    assert!(unexplained.is_empty(), "nothing explains these:\n{}", unexplained.join("\n"));
}

fn plugins_below(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        let entries = rf_gen::internals::base::files::list(&path).unwrap();
        entries.into_iter().flat_map(plugins_below).collect()
    } else if has_extension(&path, "esp") || has_extension(&path, "esm") {
        vec![path]
    } else {
        Vec::new()
    }
}

fn judge(real: &Script, contents: &Contents) -> Verdict {
    if real.source.trim().is_empty() || real.bytecode.is_empty() {
        return Verdict::Incomplete;
    }
    // This is checked first, because the resolver would take such a command for a form in a master.
    if let Some(position) = first_third_party_command(real) {
        let line = quoted_statement(real, position);
        let detail = format!("\n  {line}\n    a third party's command, which is in no table");
        return Verdict::Refused { kind: Unsupported, detail };
    }
    match resolver::recompile(real, contents) {
        Ok(ours) if ours.bytecode == real.bytecode => Verdict::Identical,
        Ok(ours) => Verdict::Different {
            is_explained: differs_only_in_removed_variables(&ours.bytecode, &real.bytecode),
            detail: described_differences(&ours, real),
        },
        Err(faults) => {
            // Later faults may only follow from the first, so it alone gives the kind.
            let fault = &faults[0];
            let number = real.source[..fault.span.start].matches('\n').count() + 1;
            let line = quoted_line(real, number);
            let detail = format!("\n  {line}\n    {}", printable(&fault.to_string()));
            Verdict::Refused { kind: fault.kind, detail }
        }
    }
}

fn quoted_line(script: &Script, number: usize) -> String {
    let line = script.source.lines().nth(number.saturating_sub(1)).unwrap_or_default();
    format!("line {number}: {}", printable(line.trim()))
}

fn quoted_statement(script: &Script, position: usize) -> String {
    let number = statement_lines(&script.source).get(position).copied().unwrap_or_default();
    quoted_line(script, number)
}

/// Shows the first ten statements that differ, as both compilers wrote them.
fn described_differences(ours: &Script, real: &Script) -> String {
    let mut text = String::new();
    for position in differences(ours, real).into_iter().take(10) {
        let line = quoted_statement(real, position);
        let mut our_statement = listed_statement(ours, position);
        if our_statement.contains(&format!(".#{} ", resolver::REMOVED.index)) {
            our_statement += " (the other script has since dropped this variable)";
        }
        let theirs = listed_statement(real, position);
        text += &format!("\n  {line}\n    ours:   {our_statement}\n    theirs: {theirs}");
    }
    text
}

fn listed_statement(script: &Script, position: usize) -> String {
    let lines = listing(script, &|_| None).unwrap_or_default();
    lines.into_iter().map(|(_, text)| text).nth(position).unwrap_or_default()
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

/// Returns the positions of the statements that differ.
fn differences(ours: &Script, real: &Script) -> Vec<usize> {
    let ours = resolver::statements(ours);
    let real = resolver::statements(real);
    let differs = |position: &usize| ours.get(*position) != real.get(*position);
    (0..ours.len().max(real.len())).filter(differs).collect()
}

fn first_third_party_command(script: &Script) -> Option<usize> {
    let is_foreign = |call: &Call| call.opcode >= 0x2000;
    resolver::statements(script).iter().position(|statement| match statement {
        Statement::Call(call) => is_foreign(call),
        Statement::Set { value: tokens, .. }
        | Statement::If { condition: tokens, .. }
        | Statement::ElseIf { condition: tokens, .. } => {
            tokens.iter().any(|token| matches!(token, Token::Call(call) if is_foreign(call)))
        }
        _ => false,
    })
}
