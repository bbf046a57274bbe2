//! Limits how much all features together may declare.
//!
//! Settings, records and the like are found by linear search, so the time of a build grows with the
//! square of their number.

use anyhow::{Result, bail};

use super::feature::Feature;
use crate::base::Failure;

struct Limit {
    most: usize,
    /// What is counted, in the words of the error.
    things: &'static str,
    count_in: fn(&Feature) -> usize,
}

const LIMITS: &[Limit] = &[
    Limit {
        most: 1000,
        things: "settings",
        count_in: |feature| feature.groups.iter().map(|group| group.settings.len()).sum(),
    },
    Limit { most: 1000, things: "groups", count_in: |feature| feature.groups.len() },
    Limit {
        most: 1000,
        things: "records",
        count_in: |feature| feature.records.len() + feature.vanilla.len(),
    },
    Limit {
        most: 64,
        things: "quests and abilities",
        count_in: |feature| feature.scripted_records().count(),
    },
    Limit { most: 1000, things: "checks", count_in: |feature| feature.checks.len() },
    Limit { most: 100, things: "hooks", count_in: |feature| feature.hooks.len() },
    Limit { most: 1000, things: "offered variables", count_in: |feature| feature.offers.len() },
];

/// Fails if `features` are past a limit. The error's message starts with `lead_in`.
pub fn check(features: &[Feature], lead_in: &str) -> Result<()> {
    for Limit { most, things, count_in } in LIMITS {
        let count: usize = features.iter().map(count_in).sum();
        if count > *most {
            let message = format!("{lead_in} the features are past the limit of {most} {things}");
            bail!(Failure::new(message, "declare fewer"));
        }
    }
    Ok(())
}
