//! Decides what to do about each of the player's max modifiers.
//!
//! Fortify and Drain effects add an amount to this modifier, and subtract it when they end. An
//! amount that comes from an active effect must therefore stay.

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

/// With this many unidentified effects there are up to 63 possible sums, so one may well match the
/// modifier by chance.
const MANY_EFFECTS: usize = 6;

/// What is known of one max modifier.
#[derive(Clone, Copy)]
enum MaxState {
    /// Every effect that may act on the value is known, and the modifier needs no change.
    Correct,
    /// Every effect that may act on the value is known, and their sum differs from the modifier.
    Wrong { correct_amount: f32 },
    /// The modifier hurts the player, and no effect that may act on the value is harmful.
    Orphaned,
    /// Some effects are not known, and no combination of effects adds up to the modifier.
    Unexplained,
    /// The modifier hurts the player. Some effects add up to it, but so many are unknown that the
    /// match may be chance.
    Inconclusive { unknown_effects: usize },
    /// Some effects are not known, and nothing suggests that the modifier is wrong.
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
    let is_fix_requested = if is_fatigue { request.fix_max } else { request.clear.contains(&on) };
    let will_be_corrected = is_fix_requested && matches!(max.verdict, Verdict::Effects(_));

    // This is the only change to a max modifier that is made by default. It needs no plugin, so a
    // wrong Data folder cannot mislead it.
    if is_orphaned_drain_on_the_bar(max, effects) && !will_be_corrected {
        plan.change(FormId::PLAYER, max.modifier, 0.0, ORPHANED);
        max.amount = 0.0;
    }

    let has_plugins = request.plugins.is_some();
    let is_data_folder_given =
        request.plugins.as_ref().is_some_and(|plugins| plugins.is_given_by_user);
    let wants_a_check = is_fatigue && has_plugins && (is_fix_requested || is_data_folder_given);
    let fix = if is_fatigue { Fix::FixMax } else { Fix::Clear(on) };
    let fix_to_ask_for = if is_fix_requested { None } else { Some(fix) };
    let note_asking_for_plugins = |message: String| Note {
        fix: fix_to_ask_for,
        needs_plugins: true,
        ..Note::without_fix(message)
    };
    let finding = || format!("The max modifier on the player's {} is {:+}", on.name(), max.amount);

    match classify(max, effects) {
        MaxState::Correct => {}
        MaxState::Plausible if !wants_a_check => {}
        MaxState::Wrong { correct_amount } if is_fix_requested => {
            plan.change(FormId::PLAYER, max.modifier, correct_amount, ADDED_UP);
        }
        MaxState::Wrong { correct_amount } => {
            let message =
                format!("{}, but the active effects add up to {correct_amount:+}.", finding());
            // The max modifier on Fatigue is corrected only when the plugins are available.
            let needs_plugins = is_fatigue && !has_plugins;
            plan.notes.push(Note { needs_plugins, ..Note::with_fix(message, fix) });
        }
        MaxState::Orphaned if is_fix_requested => {
            plan.change(FormId::PLAYER, max.modifier, 0.0, ORPHANED)
        }
        MaxState::Orphaned => {
            let message = format!("{}, and no active effect explains it.", finding());
            plan.notes.push(Note::with_fix(message, fix));
        }
        MaxState::Unexplained if !has_plugins => {
            plan.notes.push(note_asking_for_plugins(format!(
                "{}, and no active effects add up to that. The plugins tell the right value.",
                finding()
            )));
        }
        MaxState::Inconclusive { unknown_effects } if !has_plugins => {
            plan.is_in_doubt = true;
            plan.notes.push(note_asking_for_plugins(format!(
                "{}. That cannot be judged without the game's plugins: among {unknown_effects} \
                 active effects, some may add up to it by chance. The plugins in the game's Data \
                 folder tell the right value.",
                finding()
            )));
        }
        MaxState::Unexplained | MaxState::Inconclusive { .. } | MaxState::Plausible => {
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
    // On Fatigue, any unexplained amount is wrong, even a bonus. On other values, only a harmful
    // amount is wrong.
    let is_wrong = max.is_harm() || (is_fatigue && max.unexplained() != 0.0);
    match max.verdict {
        Verdict::Effects(correct_amount) if is_wrong => MaxState::Wrong { correct_amount },
        Verdict::Effects(_) => MaxState::Correct,
        Verdict::Nobody if !is_fatigue => MaxState::Orphaned,
        _ if is_wrong => MaxState::Unexplained,
        _ => classify_matching_sum(max, effects),
    }
}

/// Classifies a modifier that some of the effects add up to, by whether the match may be chance.
fn classify_matching_sum(max: JudgedModifier, effects: &[PlayerEffect]) -> MaxState {
    let on = max.modifier.on;
    let is_unknown =
        |effect: &&PlayerEffect| effect.changes_max_fatigue.is_none() && effect.magnitude != 0.0;
    let unknown_effects = effects.iter().filter(is_unknown).count();
    if unknown_effects < MANY_EFFECTS || !harm::hurts(on, max.amount) {
        return MaxState::Plausible;
    }

    // A single effect that matches the whole modifier is accepted, because healthy characters often
    // have one drain, such as a disease, among many enchantments. Fatigue gets no such allowance,
    // because it is what the player asks about.
    let is_whole_cause = |effect: &PlayerEffect| {
        effect.may_act_on(on) && (effect.magnitude - max.amount).abs() <= TOLERANCE
    };
    if on != ActorValue::FATIGUE && effects.iter().any(is_whole_cause) {
        return MaxState::Plausible;
    }
    MaxState::Inconclusive { unknown_effects }
}

/// Returns the reason why the correct amount is unknown even though the plugins are available.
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
