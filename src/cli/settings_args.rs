//! The flags that choose settings, shared by every subcommand that takes them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::command_line::Arguments;
use super::config_file::ConfigFile;
use super::language_args::LanguageArgs;
use super::output;
use crate::base::files::{self, shown};
use crate::generate::{Language, Templates};
use crate::install::Choices;
use crate::settings::{Layer, Preset, SIMPLE, Settings, Table};

/// These flags set the three settings of `SIMPLE`, in that order.
pub const SIMPLE_FLAGS: [&str; 3] = ["--fatigue-burn", "--encumb-mult", "--run-mult"];

#[derive(Clone, Default, clap::Args)]
#[group(id = "settings")]
#[command(next_help_heading = "Settings (a later flag in this list wins)")]
pub struct SettingsArgs {
    /// Your own features: each folder in it is added, or replaces the built-in one of its name
    #[arg(long, value_name = "DIR")]
    pub templates: Option<PathBuf>,
    /// The starting point [default: normal, or that of the install which a command starts from]
    #[arg(long, value_parser = preset_parser(), ignore_case = true)]
    pub preset: Option<Preset>,
    /// A TOML file of `name = value` lines, or an edited RealisticFatigue.ini
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// What effort costs: fatigue per second of running with no load (0 to 50)
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    fatigue_burn: Option<String>,
    /// How much you can carry: a full load, in body weights (0.5 to 2)
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    encumb_mult: Option<String>,
    /// How many times faster than a walk the fastest run is (2 to 8)
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    run_mult: Option<String>,
    /// Any setting that `rf-gen derive` lists; may be repeated. The value `default` forgets your
    /// choice, and `vanilla` leaves one of the game's own settings to other mods
    #[arg(long, value_name = "NAME=VALUE", value_parser = Assignment::parse)]
    pub set: Vec<Assignment>,
    /// The file of `--config` is read only once, because it may be a pipe.
    #[arg(skip)]
    config_file: OnceLock<ConfigFile>,
}

/// The value of one `--set`, as it was typed.
#[derive(Clone)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl Assignment {
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self { name: name.to_owned(), value: value.to_string() }
    }

    fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, value) =
            text.split_once('=').ok_or("write it as NAME=VALUE, such as tripGain=0")?;
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(Preset::ALL.map(Preset::name)).try_map(|name| name.parse())
}

impl SettingsArgs {
    pub fn templates(&self) -> Result<Templates> {
        match &self.templates {
            Some(folder) => Templates::read(folder),
            None => Templates::built_in(),
        }
    }

    pub fn resolve(&self, templates: &Templates) -> Result<Settings> {
        self.resolve_one(templates, self.new_preset()?.unwrap_or_default(), Layer::default())
    }

    /// Applies these flags on top of what is installed. A preset starts again, unless
    /// `keeps_changes` is true: then the installed values and templates stay.
    pub fn over_install(
        &self,
        installed: Option<Choices>,
        keeps_changes: bool,
    ) -> Result<(Choices, Templates, Settings)> {
        let new_preset = self.new_preset()?;
        let mut choices = match new_preset {
            Some(preset) if !keeps_changes => Choices::afresh(preset),
            _ => installed.unwrap_or_default(),
        };
        let templates = match &self.templates {
            Some(folder) => choices.use_templates(folder)?,
            None => choices.templates()?,
        };
        // The changes may be found by comparing with the old preset, so the new one comes after.
        let earlier = choices.changes(&templates)?;
        choices.preset = new_preset.unwrap_or(choices.preset);
        let settings = self.resolve_one(&templates, choices.preset, earlier)?;
        Ok((choices, templates, settings))
    }

    /// Returns the preset of `--preset`, or else the one that the `--config` file names.
    pub fn new_preset(&self) -> Result<Option<Preset>> {
        let in_file = self.config_file()?.and_then(|file| file.preset);
        Ok(self.preset.or(in_file))
    }

    /// Returns the language of `--language`, or else the one that the `--config` file names.
    pub fn new_language(&self, flag: &LanguageArgs) -> Result<Option<Language>> {
        Ok(flag.language.or(self.language_in_file()?))
    }

    pub fn language_in_file(&self) -> Result<Option<Language>> {
        // An INI names no language. It must not be read yet, because it may be a file that a killed
        // run left and that this run will put right.
        if self.config.as_ref().is_some_and(|path| files::has_extension(path, "ini")) {
            return Ok(None);
        }
        Ok(self.config_file()?.and_then(|file| file.language))
    }

    /// Returns the settings for each of `presets`, with `earlier` changes and then these flags.
    pub fn resolve_each(
        &self,
        templates: &Templates,
        presets: &[Preset],
        earlier: Layer,
    ) -> Result<Vec<Settings>> {
        let layers = self.layers_over(earlier, &templates.table)?;
        let mut all = Vec::new();
        for preset in presets {
            all.push(Settings::resolve(&templates.table, *preset, &layers)?);
        }
        output::warnings(all.iter().flat_map(|settings| &settings.warnings));
        Ok(all)
    }

    fn resolve_one(
        &self,
        templates: &Templates,
        preset: Preset,
        earlier: Layer,
    ) -> Result<Settings> {
        let layers = self.layers_over(earlier, &templates.table)?;
        let settings = Settings::resolve(&templates.table, preset, &layers)?;
        output::warnings(&settings.warnings);
        Ok(settings)
    }

    /// Spells these flags as they would be typed.
    pub fn add_to(&self, arguments: &mut Arguments) {
        arguments.option("--templates", self.templates.as_ref());
        arguments.option("--preset", self.preset.map(Preset::name));
        arguments.option("--config", self.config.as_ref());
        for (flag, value) in SIMPLE_FLAGS.into_iter().zip(self.simple_values()) {
            arguments.option(flag, value);
        }
        for Assignment { name, value } in &self.set {
            arguments.option("--set", Some(format!("{name}={value}")));
        }
    }

    /// Returns the name of the `--config` file, without its folder.
    pub fn config_name(&self) -> Option<String> {
        let name = self.config.as_ref()?.file_name()?;
        Some(shown(Path::new(name)))
    }

    /// Returns what was typed after each of `SIMPLE_FLAGS`.
    fn simple_values(&self) -> [Option<&str>; 3] {
        [self.fatigue_burn.as_deref(), self.encumb_mult.as_deref(), self.run_mult.as_deref()]
    }

    /// Returns `earlier`, the `--config` file and the flags, of which each beats the one before.
    fn layers_over(&self, earlier: Layer, table: &Table) -> Result<Vec<Layer>> {
        let flags = self.layer_of_flags(table)?;
        let mut layers = vec![earlier];
        if let Some(file) = self.config_file()? {
            layers.push(file.layer(table)?);
        }
        layers.push(flags);
        Ok(layers)
    }

    fn config_file(&self) -> Result<Option<&ConfigFile>> {
        let Some(path) = &self.config else { return Ok(None) };
        if let Some(file) = self.config_file.get() {
            return Ok(Some(file));
        }
        let file = ConfigFile::read(path)?;
        Ok(Some(self.config_file.get_or_init(|| file)))
    }

    fn layer_of_flags(&self, table: &Table) -> Result<Layer> {
        let mut layer = Layer::default();
        let flags_and_names = SIMPLE_FLAGS.into_iter().zip(SIMPLE);
        for ((flag, name), value) in flags_and_names.zip(self.simple_values()) {
            if let Some(value) = value {
                layer.add_flag(table, flag, name, value)?;
            }
        }
        for Assignment { name, value } in &self.set {
            layer.add_flag(table, "--set", name, value)?;
        }
        Ok(layer)
    }
}
