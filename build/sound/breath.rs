//! Synthesises one pant: a gasp in, a short pause, and a half-voiced "hah" out.

use fastrand::Rng;

use super::lips::{Frame, WEIGHTS_PER_FRAME};
use super::signal::{FilterError, Formant, Throat, VocalFolds, noise, progress, swell, varied};
use crate::sound_sets::NPC_VOICES;

// Each take, or version of the sound, varies these lengths a little at random.
const IN_SECONDS: f32 = 0.32;
const PAUSE_SECONDS: f32 = 0.04;
const OUT_SECONDS: f32 = 0.48;
/// A pant lasts under a second, so that pants do not overlap even at the fastest rate of breathing.
pub const PANT_SECONDS: f32 = IN_SECONDS + PAUSE_SECONDS + OUT_SECONDS;
const LIP_FRAMES_PER_SECOND: f32 = 30.0;

/// Air that is drawn past the teeth sounds thin and bright.
const INWARD: [Formant; 4] = [
    Formant { centre: 520.0, width: 260.0, strength: 0.35 },
    Formant { centre: 1550.0, width: 260.0, strength: 1.0 },
    Formant { centre: 2600.0, width: 380.0, strength: 0.8 },
    Formant { centre: 3900.0, width: 800.0, strength: 0.4 },
];
/// The breath out is an open "ah".
const OUTWARD: [Formant; 4] = [
    Formant { centre: 700.0, width: 150.0, strength: 1.0 },
    Formant { centre: 1180.0, width: 170.0, strength: 0.7 },
    Formant { centre: 2500.0, width: 300.0, strength: 0.25 },
    Formant { centre: 3500.0, width: 500.0, strength: 0.1 },
];

/// How an NPC's voice differs from the player's, as factors for the [`Speaker`] fields of the same
/// names.
struct VoiceFactors {
    pitch: f32,
    throat_scale: f32,
}

const NPC_FACTORS: &[VoiceFactors] = &[
    VoiceFactors { pitch: 0.8, throat_scale: 0.91 },
    VoiceFactors { pitch: 0.92, throat_scale: 1.07 },
    VoiceFactors { pitch: 1.17, throat_scale: 1.03 },
];

pub struct Speaker {
    /// The pitch of the voice at the start of the breath out, in hertz.
    pitch: f32,
    throat_scale: f32,
    seed: u64,
}

impl Speaker {
    pub const MAN: Self = Self { pitch: 128.0, throat_scale: 1.0, seed: 100 };
    pub const WOMAN: Self = Self { pitch: 245.0, throat_scale: 1.17, seed: 200 };

    /// Returns an NPC of the same sex. Each `voice`, counted from 0, sounds different.
    #[expect(clippy::indexing_slicing, reason = "a voice without factors must stop the build")]
    pub fn npc(&self, voice: u8) -> Self {
        assert_eq!(NPC_FACTORS.len(), usize::from(NPC_VOICES), "each NPC voice needs its factors");
        let factors = &NPC_FACTORS[usize::from(voice)];
        Self {
            pitch: self.pitch * factors.pitch,
            throat_scale: self.throat_scale * factors.throat_scale,
            seed: self.seed + 10 * u64::from(voice + 1),
        }
    }
}

/// Returns the samples of one take.
pub fn pant(speaker: &Speaker, take: u8) -> Result<Vec<f32>, FilterError> {
    let random = &mut Rng::with_seed(speaker.seed + u64::from(take));
    let throat_scale = varied(speaker.throat_scale, 0.05, random);
    let mut samples = Vec::new();

    // The chest pulls harder as it fills, so the gasp peaks late.
    let mut throat = Throat::new(&INWARD, throat_scale)?;
    for elapsed in progress(varied(IN_SECONDS, 0.12, random)) {
        samples.push(throat.shape(0.6 * swell(elapsed, 0.65) * noise(random)));
    }
    for _ in progress(varied(PAUSE_SECONDS, 0.3, random)) {
        samples.push(throat.shape(0.0));
    }

    // The breath out starts hard and fades. The pitch sinks, and the voice ends before the air.
    let mut throat = Throat::new(&OUTWARD, throat_scale)?;
    let mut folds = VocalFolds::default();
    let pitch = varied(speaker.pitch, 0.07, random);
    let voice_strength = varied(4.0, 0.25, random);
    for elapsed in progress(varied(OUT_SECONDS, 0.12, random)) {
        let puff = folds.next_sample(pitch * (1.0 - 0.25 * elapsed), random);
        let voice = voice_strength * swell((elapsed / 0.75).min(1.0), 0.25) * puff;
        // The hiss pulses with the voice, so that the two are heard as one sound.
        let hiss = noise(random) * (1.0 + 0.15 * voice.abs());
        samples.push(throat.shape(swell(elapsed, 0.1) * (voice + hiss)));
    }
    Ok(samples)
}

/// Returns the frames of a face that pants. The mouth opens for the gasp, and wider to breathe out.
pub fn mouth() -> Vec<Frame> {
    let times = (0_u8..).map(|number| f32::from(number) / LIP_FRAMES_PER_SECOND);
    times.take_while(|time| *time < PANT_SECONDS + 0.05).map(mouth_at).collect()
}

fn mouth_at(seconds: f32) -> Frame {
    let breath_in = (seconds / IN_SECONDS).min(1.0);
    let breath_out = ((seconds - IN_SECONDS) / (PAUSE_SECONDS + OUT_SECONDS)).clamp(0.0, 1.0);
    let mut frame = [0.0; WEIGHTS_PER_FRAME];
    let [aah, big_aah, ..] = &mut frame;
    *aah = 0.6 * swell(breath_in, 0.65);
    *big_aah = 0.5 * swell(breath_out, 0.25);
    // The weights are rounded to two decimals, as in the files that the game's own editor writes.
    frame.map(|weight| (weight * 100.0).round() / 100.0)
}
