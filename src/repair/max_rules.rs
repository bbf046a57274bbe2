//! Decides what to do about each of the player's max modifiers.
//!
//! Fortify and Drain effects add to this modifier, and take their share back when they end. A share
//! that an active effect owns must therefore stay.

use super::diagnosis::{Diagnosis, JudgedModifier};
use super::effects::PlayerEffect;
use super::harm::{self, TOLERANCE};
use super::note::{Fix, Note};
use super::plan::{Request, SavePlan};
use super::verdict::Verdict;
use crate::base::text::counted;
use crate::base::{ActorValue, Failure, FormId};

const ADDED_UP: &str = "what the active effects add up to";
const ORPHANED: &str = "a drain that no active effect explains";

/// This many effects have up to 63 sums, so that one of them may well fit by chance.
const MANY_EFFECTS: usize = 6;

/// What is known of one max modifier.
#[derive(Clone, Copy)]
enum MaxState {
    /// Every effect that may act on it is known, and it needs no change.
    Right,
    /// Every such effect is known, and they add up to another number.
    Wrong { rightful: f32 },
    /// It hurts the player, and no effect that may act on the value is harmful.
    Ownerless,
    /// Some effects are not known, and none add up to it.
    Unexplained,
    /// It hurts the player. Some effects add up to it, but among so many that proves nothing.
    Unjudged { unknown_effects: usize },
    /// Some effects are not known, and nothing speaks against it.
    Plausible,
}

pub fn examine(
    mut max: JudgedModifier,
    diagnosis: &Diagnosis,
    request: &Request,
    plan: &mut SavePlan,
) {
    let on = max.modifier.on;
    let effects = &diagnosis.effects;
    let is_fatigue = on == ActorValue::FATIGUE;
    let is_asked = if is_fatigue { request.fix_max } else { request.clear.contains(&on) };
    let can_be_set_right = is_asked && matches!(max.verdict, Verdict::Effects(_));

    // This is the only change that is made by default. It needs no plugin, so a wrong Data folder
    // cannot mislead it.
    if is_orphaned_drain_on_the_bar(max, effects) && !can_be_set_right {
        plan.change(FormId::PLAYER, max.modifier, 0.0, ORPHANED);
        max.amount = 0.0;
    }

    let has_plugins = request.plugins.is_some();
    let is_data_named = request.plugins.as_ref().is_some_and(|plugins| plugins.is_named);
    let wants_a_check = is_fatigue && has_plugins && (is_asked || is_data_named);
    let fix = if is_fatigue { Fix::FixMax } else { Fix::Clear(on) };
    let fix_to_ask_for = if is_asked { None } else { Some(fix) };
    let note_asking_for_plugins = |message: String| Note {
        fix: fix_to_ask_for,
        needs_plugins: true,
        ..Note::without_fix(message)
    };
    let finding = || format!("The max modifier on the player's {} is {:+}", on.name(), max.amount);

    match classify(max, effects) {
        MaxState::Right => {}
        MaxState::Plausible if !wants_a_check => {}
        MaxState::Wrong { rightful } if is_asked => {
            plan.change(FormId::PLAYER, max.modifier, rightful, ADDED_UP);
        }
        MaxState::Wrong { rightful } => {
            let message = format!("{}, but the active effects add up to {rightful:+}.", finding());
            // The bar's modifier is set only when the plugins are at hand.
            let needs_plugins = is_fatigue && !has_plugins;
            plan.notes.push(Note { needs_plugins, ..Note::with_fix(message, fix) });
        }
        MaxState::Ownerless if is_asked => plan.change(FormId::PLAYER, max.modifier, 0.0, ORPHANED),
        MaxState::Ownerless => {
            let message = format!("{}, and no active effect explains it.", finding());
            plan.notes.push(Note::with_fix(message, fix));
        }
        MaxState::Unexplained if !has_plugins => {
            plan.notes.push(note_asking_for_plugins(format!(
                "{}, and no active effects add up to that. The plugins tell the right value.",
                finding()
            )));
        }
        MaxState::Unjudged { unknown_effects } if !has_plugins => {
            plan.is_in_doubt = true;
            plan.notes.push(note_asking_for_plugins(format!(
                "{}. That cannot be judged without the game's plugins: among {unknown_effects} \
                 active effects, some may add up to it by chance. The plugins in the game's Data \
                 folder tell the right value.",
                finding()
            )));
        }
        MaxState::Unexplained | MaxState::Unjudged { .. } | MaxState::Plausible => {
            plan.is_in_doubt = true;
            let obstacle = Some(why_unchecked(effects));
            plan.notes.push(Note { obstacle, ..Note::without_fix(format!("{}.", finding())) });
        }
    }
}

fn is_orphaned_drain_on_the_bar(max: JudgedModifier, effects: &[PlayerEffect]) -> bool {
    max.modifier.on == ActorValue::FATIGUE
        && max.amount < -TOLERANCE
        && effects.iter().all(|effect| effect.magnitude >= 0.0)
}

fn classify(max: JudgedModifier, effects: &[PlayerEffect]) -> MaxState {
    let is_fatigue = max.modifier.on == ActorValue::FATIGUE;
    // On Fatigue, a bonus that no effect gives is wrong too. On other values only harm is.
    let is_wrong = max.is_harm() || (is_fatigue && max.unexplained() != 0.0);
    match max.verdict {
        Verdict::Effects(rightful) if is_wrong => MaxState::Wrong { rightful },
        Verdict::Effects(_) => MaxState::Right,
        Verdict::Nobody if !is_fatigue => MaxState::Ownerless,
        _ if is_wrong => MaxState::Unexplained,
        _ => classify_fitting_sum(max, effects),
    }
}

/// Some of the effects add up to the modifier. This decides whether that may be chance.
fn classify_fitting_sum(max: JudgedModifier, effects: &[PlayerEffect]) -> MaxState {
    let on = max.modifier.on;
    let is_unknown =
        |effect: &&PlayerEffect| effect.changes_max_fatigue.is_none() && effect.magnitude != 0.0;
    let unknown_effects = effects.iter().filter(is_unknown).count();
    if unknown_effects < MANY_EFFECTS || !harm::hurts(on, max.amount) {
        return MaxState::Plausible;
    }

    // Healthy characters often carry one drain, such as a disease's, among many enchantments.
    // Fatigue is held to the stricter test, because it is what the player asks about.
    let is_whole_cause = |effect: &PlayerEffect| {
        effect.may_act_on(on) && (effect.magnitude - max.amount).abs() <= TOLERANCE
    };
    if on != ActorValue::FATIGUE && effects.iter().any(is_whole_cause) {
        return MaxState::Plausible;
    }
    MaxState::Unjudged { unknown_effects }
}

/// Says why the plugins, though they are at hand, do not tell the right value.
fn why_unchecked(effects: &[PlayerEffect]) -> Failure {
    let unknown: Vec<&PlayerEffect> =
        effects.iter().filter(|effect| effect.changes_max_fatigue.is_none()).collect();
    if let Some(first) = unknown.first() {
        if let Some(failure) = &first.failure {
            return failure.clone();
        }
        let count = counted(unknown.len(), "effect");
        Failure::without_remedy(format!("the Data folder lacks {count}, such as {}", first.label()))
    } else if effects.iter().all(|effect| effect.magnitude.is_finite()) {
        Failure::without_remedy("rf-gen does not know which effects act on it")
    } else {
        Failure::without_remedy("an effect's magnitude is not a number")
    }
}
