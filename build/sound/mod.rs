//! Synthesises the sounds of panting and choking.
//!
//! The files have the same bytes on every system, because the noise is seeded and the sines come
//! from `libm`.

pub mod breath;
mod choke;
pub mod lips;
mod signal;

use std::io::Cursor;

use self::breath::{PANT_SECONDS, Speaker, pant};
use self::signal::SAMPLE_RATE;
use crate::number::whole;
use crate::sound_sets::{SOUND_SETS, SoundKind, SoundSet, TAKES_PER_NPC_VOICE};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The loudest sample of a choke. It is just under full scale, because the plugin's sound records
/// turn the volume down as needed.
const CHOKE_PEAK: f32 = 29_000.0;
/// The root mean square of every pant, so that all are equally loud and none clips.
const PANT_LEVEL: f32 = 2600.0;

/// Returns the name and the bytes of a WAV file for each take (version) of each sound.
pub fn breaths() -> Result<Vec<(String, Vec<u8>)>> {
    // This is the order of the files in the zip for mod managers.
    let mut sets = SOUND_SETS;
    sets.sort_by_key(|set| set.kind);

    let mut files = Vec::new();
    for set in &sets {
        for take in set.takes() {
            let bytes = match set.kind {
                SoundKind::MalePant => pant_file(Speaker::MAN, set, take)?,
                SoundKind::FemalePant => pant_file(Speaker::WOMAN, set, take)?,
                SoundKind::Choke => choke_file(take)?,
            };
            files.push((set.file_name(take), bytes));
        }
    }
    Ok(files)
}

fn pant_file(player: Speaker, set: &SoundSet, take: u8) -> Result<Vec<u8>> {
    let speaker = if set.is_npc { player.npc((take - 1) / TAKES_PER_NPC_VOICE) } else { player };
    let samples = pant(&speaker, take)?;
    let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
    let count = f32::from(u16::try_from(samples.len())?);
    let root_mean_square = libm::sqrtf(energy / count);
    wav(&samples, PANT_LEVEL / root_mean_square)
}

fn choke_file(take: u8) -> Result<Vec<u8>> {
    let samples = choke::choke(take)?;
    let peak = samples.iter().map(|sample| sample.abs()).fold(f32::MIN_POSITIVE, f32::max);
    wav(&samples, CHOKE_PEAK / peak)
}

/// Returns a 16-bit mono WAV file, which is the only kind that the game plays in 3D.
fn wav(samples: &[f32], gain: f32) -> Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE.into(),
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    for sample in samples {
        writer.write_sample(whole((sample * gain).into()))?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

/// Returns silence as long as a pant, in the MP3 format that the game requires for speech.
pub fn silent_mp3() -> Vec<u8> {
    /// The header of a frame: MP3, 44.1 kHz, mono and 64 kbit/s.
    const FRAME_HEADER: [u8; 4] = [0xFF, 0xFB, 0x52, 0xC0];
    const SILENT_FRAME_BODY: [u8; 205] = [0; 205];
    const SECONDS_PER_FRAME: f32 = 1152.0 / 44_100.0;

    let mut file = Vec::new();
    let mut seconds = 0.0;
    while seconds < PANT_SECONDS {
        file.extend(FRAME_HEADER);
        file.extend(SILENT_FRAME_BODY);
        seconds += SECONDS_PER_FRAME;
    }
    file
}
