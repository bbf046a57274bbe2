//! What counts as a leftover. By default only what is provably one is changed.

use super::diagnosis::{Diagnosis, JudgedModifier};
use super::effects::PlayerEffect;
use super::max_rules;
use super::plan::{Request, SavePlan, TimerChange};
use crate::base::text::counted;
use crate::base::{ActorValue, FormId};
use crate::save::{Save, SaveError};

/// Shivering Isles gives this actor in Xedilian a script modifier of -200.
const DRAINED_BY_THE_GAME: FormId = FormId(0x0001_8C6A);
const LEFT_BY_A_SCRIPT: &str = "a drain that a script left behind";
/// From here a frame of 1/144 s no longer moves the timer.
const TIMER_STOPS_AT: f32 = 131_072.0;
/// As Wrye Bash writes it.
pub const FRESH_TIMER: f32 = 8.0;

pub fn plan(save: &Save, request: &Request) -> Result<SavePlan, SaveError> {
    let mut plan = plan_for_player(save, &Diagnosis::of(save, request.library.as_ref())?, request);
    other_actors(save, request, &mut plan);
    Ok(plan)
}

pub fn plan_for_player(save: &Save, diagnosis: &Diagnosis, request: &Request) -> SavePlan {
    let mut plan = SavePlan::for_save(save);
    // In the order of the file.
    let mut values: Vec<_> = diagnosis.values.iter().collect();
    values.sort_by_key(|value| value.name);
    for value in &values {
        script(value.script, request, &mut plan);
    }
    for value in &values {
        max_rules::examine(value.max, diagnosis, request, &mut plan);
    }
    for value in &values {
        damage(value.damage, request, &mut plan);
    }
    plan.is_in_doubt |= diagnosis.player.modifiers.iter().any(|it| !it.value.is_finite());

    let is_on_the_bar =
        |it: &&PlayerEffect| it.changes_max_fatigue == Some(true) && request.library.is_some();
    plan.causes = diagnosis.effects.iter().filter(is_on_the_bar).cloned().collect();
    let stored = diagnosis.player.base.stored_fatigue;
    if stored != 0 {
        let owner = "An ability or a script may need that, so it is never changed";
        let found = format!("The player's base Fatigue is changed by a stored {stored:+}");
        plan.note(format!("{found}. {owner}."), None);
    }
    animation_timer(save, request, &mut plan);
    plan
}

/// What a script modifier on the player calls for.
enum ScriptState {
    /// It is nothing, the game's own, or a bonus.
    Harmless,
    /// It drains the bar, and is cleared unasked.
    Leftover,
    /// A quest or a mod may want it, so it goes only on request.
    Suspect,
}

fn classify_script(part: JudgedModifier) -> ScriptState {
    let is_fatigue = part.modifier.on == ActorValue::FATIGUE;
    // The old mod leaves a surplus on Fatigue when it gives back a drain that was already cleared.
    let is_surplus = is_fatigue && part.amount > 0.0;
    if is_fatigue && part.amount < 0.0 {
        ScriptState::Leftover
    } else if part.is_harm() || is_surplus {
        ScriptState::Suspect
    } else {
        ScriptState::Harmless
    }
}

fn script(part: JudgedModifier, request: &Request, plan: &mut SavePlan) {
    let on = part.modifier.on;
    let rightful = part.rightful().unwrap_or(0.0);
    match classify_script(part) {
        ScriptState::Harmless => {}
        ScriptState::Leftover => plan.change(FormId::PLAYER, part.modifier, 0.0, LEFT_BY_A_SCRIPT),
        ScriptState::Suspect if request.clear.contains(&on) => {
            plan.change(FormId::PLAYER, part.modifier, rightful, "cleared on request");
        }
        ScriptState::Suspect => {
            let found = if part.amount.is_finite() {
                format!(
                    "A script changed the player's {} by {:+}; a quest or mod may want that.",
                    on.name(),
                    part.amount - rightful
                )
            } else {
                not_a_number(part)
            };
            plan.note(found, Some(&format!("--clear {}", on.name())));
        }
    }
}

fn damage(part: JudgedModifier, request: &Request, plan: &mut SavePlan) {
    let on = part.modifier.on;
    let (flag, is_asked, reason) = match on {
        ActorValue::FATIGUE => (
            "--restore".to_owned(),
            request.restore && part.amount != 0.0,
            "the bar is refilled on request",
        ),
        _ => (
            format!("--clear {}", on.name()),
            request.clear.contains(&on) && part.is_harm(),
            "cleared on request",
        ),
    };
    if is_asked {
        plan.change(FormId::PLAYER, part.modifier, 0.0, reason);
    } else if !part.amount.is_finite() {
        plan.note(not_a_number(part), Some(&flag));
    } else if part.is_harm() {
        let found = format!(
            "The player's {} has a damage of {:+}, which nothing in the game heals.",
            on.name(),
            part.amount
        );
        plan.note(found, Some(&flag));
    }
}

/// One such modifier spoils the whole value.
fn not_a_number(JudgedModifier { modifier, .. }: JudgedModifier) -> String {
    format!(
        "The {} modifier on the player's {} is not a number.",
        modifier.kind.name(),
        modifier.on.name()
    )
}

fn animation_timer(save: &Save, request: &Request, plan: &mut SavePlan) {
    let Some((offset, old)) =
        save.animation_timer.filter(|(_, it)| it.is_nan() || *it >= TIMER_STOPS_AT)
    else {
        return;
    };
    if request.fix_animations {
        plan.timer = Some(TimerChange { offset, old, new: FRESH_TIMER });
    } else {
        let found = format!(
            "The game's animation timer is at {old:.0} seconds, so fires, doors and spells may slow down or freeze."
        );
        plan.note(found, Some("--fix-animations"));
    }
}

fn other_actors(save: &Save, request: &Request, plan: &mut SavePlan) {
    let (mut drained, mut first_undecoded) = (0, None);
    for (id, actor) in save.other_actors() {
        plan.actors += 1;
        let actor = match actor {
            Ok(actor) => actor,
            Err(damage) => {
                plan.undecoded += 1;
                first_undecoded.get_or_insert((id, damage));
                continue;
            }
        };
        let is_spared = actor.is_dead || id == DRAINED_BY_THE_GAME;
        match actor.fatigue_script.filter(|script| script.value < 0.0 && !is_spared) {
            Some(script) if request.all_actors => plan.change(id, script, 0.0, LEFT_BY_A_SCRIPT),
            Some(_) => drained += 1,
            None => {}
        }
    }
    if drained > 0 {
        let count = counted(drained, "living actor");
        let message = format!("A script drained the Fatigue of {count}; a quest may want that.");
        plan.note(message, Some("--all-actors"));
    }
    if let Some((id, damage)) = first_undecoded {
        let count = counted(plan.undecoded, "actor");
        let found = format!("Could not decode {count}, and will never change them");
        plan.note(format!("{found}. The first is {id}: {damage}."), None);
    }
}
