//! What each level of strictness refuses, and what it points at.

use rf_gen::internals::base::{Failure, Remedy};
use rf_gen::internals::script::DiagnosticKind::{
    self, Limit, Overflow, Risky, Syntax, Unsupported, Warning,
};
use rf_gen::internals::script::{ScriptKind, Strictness};

use crate::world::{around, compile, options};

#[track_caller]
fn assert_refused(
    body: &str,
    strictness: Strictness,
    kind: DiagnosticKind,
    culprit: &str,
    message: &str,
) {
    let source = around(body);
    let faults = compile(&source, ScriptKind::Quest, strictness).expect_err(body);
    assert_eq!(
        (faults[0].kind, &source[faults[0].span.clone()]),
        (kind, culprit),
        "{body}: {faults:?}"
    );
    assert!(!faults[0].failure.message.contains("; "), "the remedy is not apart: {faults:?}");
    assert!(faults[0].to_string().contains(message), "{body}: {faults:?}");
}

#[test]
fn only_the_safe_level_refuses_what_may_not_run_as_it_reads() {
    let long_call = format!("set x to GetGS {}", "f".repeat(55));
    for (body, culprit, message) in [
        ("set n to n && x < 1 || x", "||", "tighter than `&&`"),
        ("set n to n * 2 % 3", "%", "unproven"),
        ("set n to 0 < x + 1 < 2", "<", "do not chain"),
        ("set n to - -1", "-", "two minus signs"),
        ("set x to 1 / 2", "/", "write `2.0`"),
        ("set x to (1 + 2) / -4", "/", "write `2.0`"),
        ("set x to n / 0.0", "/", "switches the script off"),
        ("set x to n-1", "n", "put spaces"),
        ("set x to n 1", "1", "expected an operator"),
        ("set x to n +", "", "expected a value"),
        ("set x to Label", "Label", "inside an expression"),
        ("Message \"a; b\"", ";", "even inside quotes"),
        ("if n\nelse if x\nendif", "if x", "write `elseif`"),
        ("if n\nelse\nelse\nendif", "else", "only `endif`"),
        ("endif", "endif", "has no `if`"),
        ("// return", "// ", "start a comment with `;`"),
        ("short late", "late", "at the top"),
        ("PlaySound MyQuest", "MyQuest", "expected a Sound"),
        ("MyQuest.Kill", "MyQuest", "act on references"),
        ("end\nreturn\nbegin GameMode", "return", "outside any"),
        (&long_call, "GetGS", "63 bytes"),
    ] {
        assert_refused(body, Strictness::Safe, Risky, culprit, message);
        assert!(compile(&around(body), ScriptKind::Quest, Strictness::Editor).is_ok(), "{body}");
    }
}

#[test]
fn the_safe_level_has_lower_limits() {
    let long_statement = format!("set x to x{}", " + x".repeat(90));
    for (body, kind, culprit, message) in [
        (&long_statement, Limit, "set", "512 bytes"),
        (&"return\n".repeat(4100), Overflow, "return", "limit of 16374"),
    ] {
        assert_refused(body, Strictness::Safe, kind, culprit, message);
        assert!(compile(&around(body), ScriptKind::Quest, Strictness::Editor).is_ok(), "{body}");
    }
}

#[test]
fn a_safe_variable_is_named_like_nothing_else() {
    let taken = "a keyword, command or form has this name; choose another";
    for (name, message) in [
        ("GetAV", taken),
        ("Bell", taken),
        ("player", taken),
        ("endif", taken),
        ("2x", "a name is a letter, then letters, digits or `_`"),
    ] {
        let source = format!("scn A\nshort {name}");
        let faults = compile(&source, ScriptKind::Quest, Strictness::Safe).unwrap_err();
        let found: Vec<_> = faults
            .iter()
            .map(|fault| (fault.kind, &source[fault.span.clone()], fault.to_string()))
            .collect();
        assert_eq!(found, [(Risky, name, message.to_owned())]);
    }
}

#[test]
fn a_command_newer_than_obse_20_compiles_with_a_warning_in_a_safe_build() {
    // OBSE 21 brought the first two; `ModAV2` is older.
    let source = around("UpdateContainerMenu\nset n to player.HasTail\nplayer.ModAV2 Fatigue 1");
    let compiled = |level| {
        rf_gen::internals::script::compile(&source, &options(ScriptKind::Quest, level)).unwrap()
    };
    let (script, warnings) = compiled(Strictness::Safe);
    let found: Vec<_> =
        warnings.iter().map(|warning| (warning.kind, &source[warning.span.clone()])).collect();
    assert_eq!(found, [(Warning, "UpdateContainerMenu"), (Warning, "player.HasTail")]);
    assert_eq!(
        warnings[1].to_string(),
        "`HasTail` needs OBSE 21, but the mod asks only for 20; use another command, or test \
         `GetOBSEVersion` first"
    );
    assert_eq!(compiled(Strictness::Editor), (script, Vec::new()));
}

#[test]
fn both_levels_refuse_what_the_editor_refuses() {
    for (body, culprit, message) in [
        ("player.ModAV Fatigue 1.5", "1.5", "whole number"),
        ("player.ModAV Fatige 1", "Fatige", "did you mean `Fatigue`?"),
        ("player.ModAV Fatigue", "", "lacks its Integer"),
        ("player.GetAVV Luck", "GetAVV", "neither a command nor a variable"),
        ("set x to MyQuest.loss", "loss", "nor a variable of `MyQuest`"),
        ("set x to whom", "whom", "did you mean `who`?"),
        ("set x = 1", "= 1", "expected `to`"),
        ("set x to (1", "(", "never closed"),
        ("set x to !n", "!n", "expected a value"),
        ("n.Kill", "n", "not a `ref`"),
        ("Kill", "Kill", "a quest has no actor"),
        ("Message \"100%\"", "", "write `%%`"),
        ("PrintC \"\u{416}\"", "\u{416}", "cannot show"),
        ("if n", "if", "has no `endif`"),
        ("end\nbegin OnAdd", "OnAdd", "only `GameMode` and `MenuMode`"),
    ] {
        assert_refused(body, Strictness::Editor, Syntax, culprit, message);
        assert_refused(body, Strictness::Safe, Syntax, culprit, message);
    }
}

#[test]
fn both_levels_keep_the_editors_limits() {
    let deep_if = "if n\n".repeat(11) + &"endif\n".repeat(11);
    let deep_sum = format!("set n to {}1{}", "(".repeat(65), ")".repeat(65));
    let long_line = format!("PrintC \"{}\"", "a".repeat(510));
    let buttons = format!("MessageBox a{} z", " b".repeat(10));
    let variables = format!("Message \"{}\"", "%g".repeat(10));
    for (body, culprit, message) in [
        (&variables, "%g%g%g%g%g%g%g%g%g%g", "at most 9 variables"),
        (&deep_if, "if", "at most 10 deep"),
        (&deep_sum, "(", "at most 64 deep"),
        (&long_line, "PrintC", "at most 511"),
        (&buttons, "z", "at most 10 buttons"),
    ] {
        assert_refused(body, Strictness::Editor, Limit, culprit, message);
        assert_refused(body, Strictness::Safe, Limit, culprit, message);
    }
}

#[test]
fn obses_own_language_is_refused_by_name() {
    for (body, culprit) in [
        ("let x := 1", "let"),
        ("if eval n\nendif", "eval"),
        ("while n < 2", "while"),
        ("Call MyQuest", "Call"),
        ("string_var s", "string_var"),
        ("array_var a", "array_var"),
        ("end\nbegin Function {n}", "Function"),
        ("end\nbegin _GameMode", "_GameMode"),
    ] {
        assert_refused(
            body,
            Strictness::Editor,
            Unsupported,
            culprit,
            "OBSE's expression language",
        );
    }
}

#[test]
fn a_faulty_line_spoils_only_itself() {
    let source = around("if nope\nset x to\nendif\nreturn 1");
    assert_eq!(compile(&source, ScriptKind::Quest, Strictness::Safe).unwrap_err().len(), 3);
}

#[test]
fn a_fault_keeps_its_remedy_apart_from_its_message() {
    let did_you_mean = Remedy::DidYouMean("who".to_owned());
    for (body, failure) in [
        ("set x to whom", Failure::new("`whom` is not a variable, command or form", did_you_mean)),
        ("set n to - -1", Failure::new("two minus signs in a row compile wrongly", "drop both")),
        ("set x = 1", Failure::without_remedy("expected `to`")),
    ] {
        let faults = compile(&around(body), ScriptKind::Quest, Strictness::Safe).unwrap_err();
        assert_eq!(faults[0].failure, failure);
    }
}
