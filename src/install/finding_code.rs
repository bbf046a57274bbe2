//! The kinds of finding. `check --format json` prints each variant's name in snake case.
//!
//! Other programs rely on those names, so a variant is never renamed or given another meaning.
//! docs/findings.md says what each one means.

/// Defines the enum, and for the tests a list of all its variants.
macro_rules! codes {
    ($($variant:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Code {
            $($variant,)*
        }

        #[cfg(feature = "internals")]
        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    };
}

codes! {
    // These are about the game and its lists.
    ObseMissing,
    ObseLoaderMissing,
    ObseLoaderNotRenamed,
    ObseTooOld,
    ObseNotStarted,
    ObseRefused,
    GamePass,
    GameMasterMissing,
    MasterPathChanged,
    TwoPluginLists,
    UserNeverPlayed,
    TooManyPlugins,
    ListedPluginMissing,
    VirtualStoreCopy,

    // These are about mod managers.
    Mo2NotUsed,
    Mo2ListsNotRead,
    Mo2ModOff,
    Mo2FileHidden,
    AfterBashedPatch,

    // These are about the mod's plugin.
    PluginMissing,
    PluginGhosted,
    PluginInactive,
    PluginLineStarred,
    PluginLinePadded,
    PluginInUnreadList,
    PluginCannotRun,
    PluginMerged,
    ModOutdated,
    SoundsMissing,
    LipFilesMissing,
    TemplatesUnreadable,

    // These are about other plugins.
    OtherMasterMissing,
    OtherPluginUnreadable,
    SameJob,
    NeedsTwice,
    SettingClash,
    RecordsOverridden,

    // These are about the INI.
    IniMissing,
    IniEncoding,
    IniCutShort,
    IniLineFaulty,
    IniMoreFaults,
    IniDerivedEditIgnored,
    IniSimpleEditIgnored,
    IniAdvancedMode,
    IniEditsNotChecked,

    // These are about the newest save.
    SavesNotFound,
    SaveUnreadable,
    DrainInSave,
    NotPlayedYet,
    InactiveInSave,
    ScriptsNotStarted,
    IniNotRead,
    IniDiffersFromSave,
    ModRan,

    // These are about the self-test.
    SelfTestFailed,
    SelfTestSummary,
    SelfTestDisturbed,
    SelfTestLogTooLarge,

    // Only `install` and `uninstall` give these, so no report in JSON has them.
    Mo2Open,
    Mo2OtherProfiles,
    VortexManagesGame,
    NeededAsMaster,
    SettingsInBashedPatch,
    ReplacedCopyMissing,
}
