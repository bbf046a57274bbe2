//! Lists the checks of the mod's in-game self-test, so that `rf-gen check` can explain each result.

use super::declared::SelfTestCheck;
use super::feature::Feature;
use super::names::SELF_TEST_QUEST;
use super::templates::Templates;

impl Templates {
    /// Returns the checks that the features declare, starting with those of the feature that has
    /// the self-test's quest.
    pub fn self_test_checks(&self) -> Vec<SelfTestCheck> {
        let mut features: Vec<&Feature> = self.features.iter().collect();
        features.sort_by_key(|feature| !has_self_test_quest(feature));
        features.into_iter().flat_map(|feature| &feature.checks).cloned().collect()
    }
}

fn has_self_test_quest(feature: &Feature) -> bool {
    feature.scripted_records().any(|record| record.id == SELF_TEST_QUEST)
}
