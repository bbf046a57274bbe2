//! The player's max modifiers, which effects in force may rightly own.

use super::diagnosis::{Diagnosis, Harm, JudgedModifier, TOLERANCE, Verdict};
use super::effects::PlayerEffect;
use super::plan::{Request, SavePlan};
use crate::base::text::counted;
use crate::base::{ActorValue, FormId};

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
    /// It is harm, and no effect that may act on the value is harmful.
    Ownerless,
    /// Some effects are not known, and none add up to it.
    Unexplained,
    /// It is harm, and so many effects are not known that a sum which fits proves nothing.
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

    // Only this is done unasked. It needs no plugin, and so no trust in the Data folder.
    if is_orphaned_drain_on_the_bar(max, effects) && !can_be_set_right {
        plan.change(FormId::PLAYER, max.modifier, 0.0, ORPHANED);
        max.amount = 0.0;
    }

    let flag =
        || if is_fatigue { "--fix-max".to_owned() } else { format!("--clear {}", on.name()) };
    let flags_with_data =
        || if is_asked { "--data DIR".to_owned() } else { format!("--data DIR {}", flag()) };
    let found = || format!("The max modifier on the player's {} is {:+}", on.name(), max.amount);
    let has_plugins = request.library.is_some();
    let is_data_named = request.library.as_ref().is_some_and(|library| library.is_named);
    let wants_a_check = is_fatigue && has_plugins && (is_asked || is_data_named);

    match classify(max, effects) {
        MaxState::Right => {}
        MaxState::Plausible if !wants_a_check => {}
        MaxState::Wrong { rightful } if is_asked => {
            plan.change(FormId::PLAYER, max.modifier, rightful, ADDED_UP);
        }
        MaxState::Wrong { rightful } => {
            // --fix-max goes by the plugins alone.
            let flags = if is_fatigue && !has_plugins { flags_with_data() } else { flag() };
            let message = format!("{}, but the active effects add up to {rightful:+}.", found());
            plan.note(message, Some(&flags));
        }
        MaxState::Ownerless if is_asked => plan.change(FormId::PLAYER, max.modifier, 0.0, ORPHANED),
        MaxState::Ownerless => {
            plan.note(format!("{}, and no active effect explains it.", found()), Some(&flag()));
        }
        MaxState::Unexplained if !has_plugins => {
            let message = format!(
                "{}, and no active effects add up to that. The plugins tell the right value.",
                found()
            );
            plan.note(message, Some(&flags_with_data()));
        }
        MaxState::Unjudged { unknown_effects } if !has_plugins => {
            plan.is_in_doubt = true;
            let message = format!(
                "{}. That cannot be judged without the game's plugins: among {unknown_effects} \
                 active effects, some may add up to it by chance. The plugins in the game's Data \
                 folder tell the right value.",
                found()
            );
            plan.note(message, Some(&flags_with_data()));
        }
        MaxState::Unexplained | MaxState::Unjudged { .. } | MaxState::Plausible => {
            plan.is_in_doubt = true;
            plan.note(format!("{}. It cannot be checked: {}.", found(), unresolved(effects)), None);
        }
    }
}

fn is_orphaned_drain_on_the_bar(max: JudgedModifier, effects: &[PlayerEffect]) -> bool {
    max.modifier.on == ActorValue::FATIGUE
        && max.amount < -TOLERANCE
        && effects.iter().all(|cause| cause.magnitude >= 0.0)
}

fn classify(max: JudgedModifier, effects: &[PlayerEffect]) -> MaxState {
    let is_fatigue = max.modifier.on == ActorValue::FATIGUE;
    // --fix-max also takes away a bonus that no effect gives. --clear does not.
    let is_wrong = max.is_harm() || (is_fatigue && max.unexplained() != 0.0);
    match max.verdict {
        Verdict::Effects(rightful) if is_wrong => MaxState::Wrong { rightful },
        Verdict::Effects(_) => MaxState::Right,
        Verdict::Nobody if !is_fatigue => MaxState::Ownerless,
        _ if is_wrong => MaxState::Unexplained,
        _ => classify_fitting_sum(max, effects),
    }
}

/// Decides what it is worth that some of the effects add up to the modifier.
fn classify_fitting_sum(max: JudgedModifier, effects: &[PlayerEffect]) -> MaxState {
    let on = max.modifier.on;
    let is_unknown =
        |cause: &&PlayerEffect| cause.changes_max_fatigue.is_none() && cause.magnitude != 0.0;
    let unknown_effects = effects.iter().filter(is_unknown).count();
    if unknown_effects < MANY_EFFECTS || !Harm::of(on).is_done_by(max.amount) {
        return MaxState::Plausible;
    }

    // Healthy characters often carry one drain, such as a disease's, among many enchantments.
    // The bar gets no such benefit of the doubt, since it is what the player asks about.
    let is_whole_cause = |cause: &PlayerEffect| {
        cause.may_act_on(on) && (cause.magnitude - max.amount).abs() <= TOLERANCE
    };
    if on != ActorValue::FATIGUE && effects.iter().any(is_whole_cause) {
        return MaxState::Plausible;
    }
    MaxState::Unjudged { unknown_effects }
}

fn unresolved(causes: &[PlayerEffect]) -> String {
    let unknown: Vec<&PlayerEffect> =
        causes.iter().filter(|cause| cause.changes_max_fatigue.is_none()).collect();
    match unknown.first() {
        Some(PlayerEffect { failure: Some(failure), .. }) => failure.clone(),
        Some(first) => {
            let count = counted(unknown.len(), "effect");
            format!("the Data folder lacks {count}, such as {}", first.label())
        }
        None if causes.iter().all(|cause| cause.magnitude.is_finite()) => {
            "rf-gen does not know which effects act on it".to_owned()
        }
        None => "an effect's magnitude is not a number".to_owned(),
    }
}
