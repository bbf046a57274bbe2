//! Random scripts compile to what they say, and no text or damaged bytecode causes a panic.

use proptest::prelude::*;
use rf_gen::internals::script::{Script, ScriptKind, Strictness, decode, listing};

use crate::seeded;
use crate::world::{around, compile};

/// An expression or a statement, as source text and as a listing must show it.
#[derive(Clone, Debug)]
struct Sample {
    source: String,
    listed: String,
}

fn sample(source: impl Into<String>, listed: impl Into<String>) -> Sample {
    Sample { source: source.into(), listed: listed.into() }
}

fn listed_as_written(text: String) -> Sample {
    sample(text.clone(), text)
}

fn expression() -> impl Strategy<Value = Sample> {
    let operand = prop_oneof![
        "[0-9]{1,3}(\\.[0-9]{1,2})?|n|x|who|player".prop_map(listed_as_written),
        Just(sample("MyQuest.gain", "01000801.#4")),
        Just(sample("who.GetAV luck", "(who.GetActorValue Luck)")),
        (-99..99).prop_map(|n| sample(format!("(Rand {n} x)"), format!("(Rand {n}.0 x)"))),
    ];
    operand.prop_recursive(4, 12, 2, |inner| {
        let operator = r"[-+*/%<>]|[<>=!]=|&&|\|\|";
        prop_oneof![
            inner.clone().prop_map(negated),
            (inner.clone(), operator, inner).prop_map(joined)
        ]
    })
}

fn negated(inner: Sample) -> Sample {
    sample(format!("(-{})", inner.source), format!("{} ~", inner.listed))
}

fn joined((left, operator, right): (Sample, String, Sample)) -> Sample {
    sample(
        format!("({} {operator} {})", left.source, right.source),
        format!("{} {} {operator}", left.listed, right.listed),
    )
}

fn statements() -> impl Strategy<Value = Vec<Sample>> {
    let plain = prop_oneof![
        expression().prop_map(assignment),
        "Message \"[a-z ]{0,9}%g\" n [1-9]|return|player\\.SetPos X x".prop_map(listed_as_written),
    ];
    prop::collection::vec(plain, 0..3)
        .prop_recursive(4, 16, 2, |inner| (expression(), inner.clone(), inner).prop_map(if_else))
}

fn assignment(value: Sample) -> Sample {
    sample(format!("set x to {}", value.source), format!("set x [{}]", value.listed))
}

fn if_else((condition, then, otherwise): (Sample, Vec<Sample>, Vec<Sample>)) -> Vec<Sample> {
    let listed_if = format!("if [{}] (skip {})", condition.listed, then.len());
    let mut lines = vec![sample(format!("if {}", condition.source), listed_if)];
    lines.extend(then);
    lines.push(sample("else", format!("else (skip {})", otherwise.len())));
    lines.extend(otherwise);
    lines.push(sample("endif", "endif"));
    lines
}

fn compiled(body: &[Sample]) -> Script {
    let lines: Vec<&str> = body.iter().map(|line| line.source.as_str()).collect();
    compile(&around(&lines.join("\n")), ScriptKind::Object, Strictness::Editor).unwrap()
}

const WORDS: &str = "(scn|begin|GameMode|end|if|elseif|else|endif|set|to|ref|short|x|who|player|MyQuest|gain|\
                     GetAV|Luck|Message|MessageBox|[-+*/%<>=.,;()\"\r\n\t]|[0-9]{1,12}|\\PC| | |\n){0,60}";

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_compiled_decodes_to_the_same_statements(body in statements()) {
        let lines = listing(&compiled(&body), &|_| None).unwrap();
        let listed: Vec<String> = lines.into_iter().map(|(_, text)| text).collect();
        let expected: Vec<String> = body.into_iter().map(|line| line.listed).collect();
        // The listing also has `scn`, `begin` and `end`.
        prop_assert_eq!(&listed[2..listed.len() - 1], &expected[..]);
    }

    #[test]
    fn any_text_compiles_to_what_decodes_or_is_refused_at_a_place(text in WORDS) {
        for source in [around(&text), text] {
            for strictness in [Strictness::Editor, Strictness::Safe] {
                match compile(&source, ScriptKind::Object, strictness) {
                    Ok(script) => prop_assert!(decode(&script.bytecode).is_ok()),
                    Err(faults) => {
                        for fault in faults {
                            prop_assert!(source.get(fault.span).is_some());
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn damaged_bytecode_is_listed_or_refused_at_a_place(
        body in statements(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..8),
    ) {
        let mut script = compiled(&body);
        for (position, byte) in damage {
            *position.get_mut(&mut script.bytecode) = byte;
        }
        let furthest = match listing(&script, &|_| None) {
            Ok(lines) => lines.last().unwrap().0,
            Err(error) => error.offset,
        };
        prop_assert!(furthest <= script.bytecode.len());
    }
}
