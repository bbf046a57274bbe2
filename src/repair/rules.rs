//! Plans the repair of a save: decides which of its numbers to change, and which only to mention.
//!
//! By default a number is changed only if it is provably a leftover of a script or effect.
//! `max_rules` has the rules for max modifiers.

use super::diagnosis::{Diagnosis, JudgedModifier};
use super::max_rules;
use super::note::{Fix, Note};
use super::plan::{Request, SavePlan, TimerChange};
use crate::base::Failure;
use crate::base::text::counted;
use crate::base::{ActorValue, FormId};
use crate::save::{Modifier, Save};

/// The expansion Shivering Isles deliberately gives this actor, in the dungeon Xedilian, a script
/// modifier of -200, so a repair leaves it alone.
const DRAINED_BY_THE_GAME: FormId = FormId(0x0001_8C6A);
/// From this value on, the animation timer stops: adding a frame of 1/144 s no longer changes the
/// 32-bit float.
const TIMER_STOPS_AT: f32 = 131_072.0;
/// A reset timer gets this many seconds, which is also what Wrye Bash writes.
pub const FRESH_TIMER: f32 = 8.0;

const LEFT_BY_A_SCRIPT: &str = "a drain that a script left behind";
const CLEARED_ON_REQUEST: &str = "cleared on request";
const REFILLED_ON_REQUEST: &str = "the bar is refilled on request";

pub fn plan(save: &Save, request: &Request) -> Result<SavePlan, Failure> {
    let diagnosis = Diagnosis::of(save, request.plugins.as_ref())?;
    let mut plan = plan_for_player(save, &diagnosis, request);
    examine_other_actors(save, request, &mut plan);
    Ok(plan)
}

/// Plans all of the repair but the part about other actors, whose records take long to decode.
pub fn plan_for_player(save: &Save, diagnosis: &Diagnosis, request: &Request) -> SavePlan {
    let mut plan = SavePlan::for_save(save);
    // The changes are listed in the order in which the save holds the values.
    let mut values: Vec<_> = diagnosis.values.iter().collect();
    values.sort_by_key(|value| value.name);
    for value in &values {
        examine_script(value.script, request, &mut plan);
    }
    for value in &values {
        max_rules::examine(value.max, diagnosis, request, &mut plan);
    }
    for value in &values {
        examine_damage(value.damage, request, &mut plan);
    }
    if diagnosis.player.modifiers.iter().any(|modifier| !modifier.value.is_finite()) {
        plan.is_in_doubt = true;
    }
    if request.plugins.is_some() {
        let effects = diagnosis.effects.iter();
        let on_the_bar = effects.filter(|effect| effect.changes_max_fatigue == Some(true));
        plan.bar_effects = on_the_bar.cloned().collect();
    }
    examine_base(diagnosis.player.base.stored_fatigue.into(), &mut plan);
    examine_animation_timer(save, request, &mut plan);
    plan
}

/// What a script modifier on the player calls for.
enum ScriptState {
    /// It is zero, the game's own, or a bonus.
    Harmless,
    /// It drains the fatigue bar, and is cleared by default.
    Leftover,
    /// A quest or a mod may want it, so it is cleared only on request.
    Suspect,
}

fn classify_script(script: JudgedModifier) -> ScriptState {
    let is_fatigue = script.modifier.on == ActorValue::FATIGUE;
    // The original Realistic Fatigue leaves a positive modifier on Fatigue when it refunds a drain
    // that was already cleared.
    let is_surplus = is_fatigue && script.amount > 0.0;
    if is_fatigue && script.amount < 0.0 {
        ScriptState::Leftover
    } else if script.is_harm() || is_surplus {
        ScriptState::Suspect
    } else {
        ScriptState::Harmless
    }
}

fn examine_script(script: JudgedModifier, request: &Request, plan: &mut SavePlan) {
    let modifier = script.modifier;
    let correct_amount = script.correct_amount().unwrap_or(0.0);
    match classify_script(script) {
        ScriptState::Harmless => {}
        ScriptState::Leftover => plan.change(FormId::PLAYER, modifier, 0.0, LEFT_BY_A_SCRIPT),
        ScriptState::Suspect if request.clear.contains(&modifier.on) => {
            plan.change(FormId::PLAYER, modifier, correct_amount, CLEARED_ON_REQUEST);
        }
        ScriptState::Suspect => {
            let message = if script.amount.is_finite() {
                format!(
                    "A script changed the player's {} by {:+}; a quest or mod may want that.",
                    modifier.on.name(),
                    script.amount - correct_amount
                )
            } else {
                not_a_number(modifier)
            };
            plan.notes.push(Note::with_fix(message, Fix::Clear(modifier.on)));
        }
    }
}

fn examine_damage(damage: JudgedModifier, request: &Request, plan: &mut SavePlan) {
    let modifier = damage.modifier;
    let is_fatigue = modifier.on == ActorValue::FATIGUE;
    let fix = if is_fatigue { Fix::Restore } else { Fix::Clear(modifier.on) };
    if is_fatigue && request.restore && damage.amount != 0.0 {
        plan.change(FormId::PLAYER, modifier, 0.0, REFILLED_ON_REQUEST);
    } else if !is_fatigue && request.clear.contains(&modifier.on) && damage.is_harm() {
        plan.change(FormId::PLAYER, modifier, 0.0, CLEARED_ON_REQUEST);
    } else if !damage.amount.is_finite() {
        plan.notes.push(Note::with_fix(not_a_number(modifier), fix));
    } else if damage.is_harm() {
        let message = format!(
            "The player's {} has a damage of {:+}, which nothing in the game heals.",
            modifier.on.name(),
            damage.amount
        );
        plan.notes.push(Note::with_fix(message, fix));
    }
}

fn not_a_number(modifier: Modifier) -> String {
    let kind = modifier.kind.name();
    let value = modifier.on.name();
    format!("The {kind} modifier on the player's {value} is not a number.")
}

/// Mentions the amount that the save adds to the base of the player's Fatigue, if there is one.
fn examine_base(stored_fatigue: i64, plan: &mut SavePlan) {
    if stored_fatigue != 0 {
        plan.notes.push(Note::without_fix(format!(
            "The player's base Fatigue is changed by a stored {stored_fatigue:+}. An ability or a \
             script may need that, so it is never changed."
        )));
    }
}

fn examine_animation_timer(save: &Save, request: &Request, plan: &mut SavePlan) {
    let Some((offset, seconds)) = save.animation_timer else { return };
    let is_stuck = seconds.is_nan() || seconds >= TIMER_STOPS_AT;
    if !is_stuck {
        return;
    }
    if request.fix_animations {
        plan.timer = Some(TimerChange { offset, old: seconds, new: FRESH_TIMER });
    } else {
        let message = format!(
            "The game's animation timer is at {seconds:.0} seconds, so fires, doors and spells may \
             slow down or freeze."
        );
        plan.notes.push(Note::with_fix(message, Fix::FixAnimations));
    }
}

fn examine_other_actors(save: &Save, request: &Request, plan: &mut SavePlan) {
    let mut still_drained = 0;
    let mut first_undecoded = None;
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
        if actor.is_dead || id == DRAINED_BY_THE_GAME {
            continue;
        }
        let Some(drain) = actor.fatigue_script.filter(|script| script.value < 0.0) else {
            continue;
        };
        if request.all_actors {
            plan.change(id, drain, 0.0, LEFT_BY_A_SCRIPT);
        } else {
            still_drained += 1;
        }
    }
    if still_drained > 0 {
        let actors = counted(still_drained, "living actor");
        let message = format!("A script drained the Fatigue of {actors}; a quest may want that.");
        plan.notes.push(Note::with_fix(message, Fix::AllActors));
    }
    if let Some((id, damage)) = first_undecoded {
        let actors = counted(plan.undecoded, "actor");
        plan.notes.push(Note::without_fix(format!(
            "Could not decode {actors}, and will never change them. The first is {id}: {damage}."
        )));
    }
}
