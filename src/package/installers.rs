//! Writes the files of the zip that tell each mod manager, and the player, how to install it.

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::choices::{CORE_FOLDER, Choice};
use crate::generate::{AUTHOR, INI_FILE, ModFile, VERSION, template_environment};
use crate::script::OBSE_VERSION;

const NAME: &str = "Realistic Fatigue";

/// The path in the zip and the Jinja template of each text file. minijinja XML-escapes the values
/// that it inserts if the file's name ends in `.xml`.
const TEXTS: [(&str, &str); 5] = [
    ("Readme.txt", include_str!("texts/readme.txt")),
    ("wizard.txt", include_str!("texts/wizard.txt")),
    ("fomod/ModuleConfig.xml", include_str!("texts/ModuleConfig.xml")),
    ("fomod/info.xml", include_str!("texts/info.xml")),
    ("omod conversion data/script.txt", include_str!("texts/omod.txt")),
];

fn about() -> String {
    format!("Load, wounds and effort tire everyone. Needs OBSE {OBSE_VERSION} or later.")
}

pub fn files(choices: &[Choice]) -> Result<Vec<ModFile>> {
    let mut environment = template_environment()?;
    environment.add_filter("quoted", quoted);
    let context = context! {
        name => NAME,
        author => AUTHOR,
        about => about(),
        obse_version => OBSE_VERSION,
        version => VERSION,
        core => CORE_FOLDER,
        ini => INI_FILE,
        choices => Serde(choices),
    };
    let mut files = Vec::new();
    for (path, template) in TEXTS {
        let text = environment.render_named_str(path, template, &context)?;
        files.push(ModFile {
            path: path.to_owned(),
            bytes: text.replace('\n', "\r\n").into_bytes(),
        });
    }
    files.push(ModFile { path: "omod conversion data/config".to_owned(), bytes: omod_config()? });
    Ok(files)
}

/// Returns `text` as a string literal for the install scripts of two mod managers, Wrye Bash and
/// OBMM. Their parsers disagree on escapes, so each character that is special to either is replaced
/// with a similar harmless one.
fn quoted(text: &str) -> String {
    let harmless = |letter| match letter {
        '"' => '\'',
        '\\' | '|' => '/',
        ';' => ',',
        '%' => '_',
        other => other,
    };
    let text: String = text.chars().map(harmless).collect();
    format!("\"{text}\"")
}

/// Returns the file from which OBMM reads the mod's name, version and description. It is laid out
/// as .NET's `BinaryWriter` writes it.
fn omod_config() -> Result<Vec<u8>> {
    const FILE_VERSION: u8 = 4;
    const EMAIL: &str = "";
    const WEBSITE: &str = "";
    const CREATION_TIME: [u8; 8] = [0; 8];
    const COMPRESSION: u8 = 0;

    let mut config = vec![FILE_VERSION];
    push_text(&mut config, NAME)?;
    push_number(&mut config, env!("CARGO_PKG_VERSION_MAJOR"))?;
    push_number(&mut config, env!("CARGO_PKG_VERSION_MINOR"))?;
    push_text(&mut config, AUTHOR)?;
    push_text(&mut config, EMAIL)?;
    push_text(&mut config, WEBSITE)?;
    push_text(&mut config, &about())?;
    config.extend(CREATION_TIME);
    config.push(COMPRESSION);
    push_number(&mut config, env!("CARGO_PKG_VERSION_PATCH"))?;
    Ok(config)
}

fn push_text(config: &mut Vec<u8>, text: &str) -> Result<()> {
    // `BinaryWriter` prefixes a string with its length, in one byte if that is under 128. Every
    // text here is that short, and a longer one would be an error.
    config.extend(i8::try_from(text.len())?.to_le_bytes());
    config.extend(text.as_bytes());
    Ok(())
}

fn push_number(config: &mut Vec<u8>, digits: &str) -> Result<()> {
    config.extend(digits.parse::<i32>()?.to_le_bytes());
    Ok(())
}
