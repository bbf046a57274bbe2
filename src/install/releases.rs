//! The defaults of earlier releases, from `compat/defaults/`.
//!
//! Those releases did not record which values the player chose. Their INI lists every setting, so
//! the choices are the values that differ from the defaults of the release that wrote it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::generate::Templates;
use crate::settings::ini::Ini;
use crate::settings::{Layer, Preset, Setting, Settings};

/// The oldest comes first.
const RELEASES: [&str; 2] = [
    include_str!("../../compat/defaults/release-1.toml"),
    include_str!("../../compat/defaults/release-2.toml"),
];
/// This many of `RELEASES` are older than the first one that recorded a user's templates.
const RELEASES_WITHOUT_RECORDED_TEMPLATES: usize = 1;

type Values = BTreeMap<String, f64>;

/// The values that one release gave to the settings that are not derived.
#[derive(serde::Deserialize)]
pub struct Release {
    normal: Values,
    /// Each of the other presets lists only what differs from normal.
    #[serde(flatten)]
    other_presets: BTreeMap<String, Values>,
}

impl Release {
    /// Returns the release that wrote an INI, or `None` for today's. No INI names its release, but
    /// each release has added settings. So it is the one whose settings are most like the INI's.
    pub fn of_ini(
        text: &str,
        built_in: &Templates,
        has_recorded_templates: bool,
    ) -> Result<Option<Self>> {
        let ini = Ini::parse(&built_in.table, text, |_| false);
        let in_ini = plain_names(ini.lines.iter().filter_map(|line| line.setting));
        let todays = plain_names(built_in.table.all());
        let mut least_distance = in_ini.symmetric_difference(&todays).count();
        let mut nearest = None;

        // A user's templates can lack the settings of their release, and so look like an older one.
        let too_old = if has_recorded_templates { RELEASES_WITHOUT_RECORDED_TEMPLATES } else { 0 };
        for text in RELEASES.iter().skip(too_old).rev() {
            let release: Self = toml::from_str(text)?;
            let names: BTreeSet<&str> = release.normal.keys().map(String::as_str).collect();
            let distance = in_ini.symmetric_difference(&names).count();
            if distance <= least_distance {
                least_distance = distance;
                nearest = Some(release);
            }
        }
        Ok(nearest)
    }

    /// Returns the layer that turns today's `preset` into this release's. A setting to which a
    /// user's `templates` give a default of their own keeps that default.
    pub fn defaults(
        &self,
        preset: Preset,
        templates: &Templates,
        built_in: &Templates,
    ) -> Result<Layer> {
        let mut old_values = self.normal.clone();
        old_values.extend(self.other_presets.get(preset.name()).cloned().unwrap_or_default());
        let with_built_in = Settings::resolve(&built_in.table, preset, &[])?;
        let with_templates = Settings::resolve(&templates.table, preset, &[])?;

        let mut layer = Layer::default();
        for (name, old_value) in old_values {
            let Some(setting) = templates.table.named(&name) else { continue };
            let is_our_default = with_built_in.value_of(&name) == with_templates.value_of(&name);
            if is_our_default && !setting.is_derived() && setting.accepts(old_value) {
                layer.add(&templates.table, &name, &old_value.to_string())?;
            }
        }
        Ok(layer)
    }
}

/// Returns the names of those `settings` that are not derived.
fn plain_names<'a>(settings: impl Iterator<Item = &'a Setting>) -> BTreeSet<&'a str> {
    let plain = settings.filter(|setting| !setting.is_derived());
    plain.map(|setting| setting.name.as_str()).collect()
}
