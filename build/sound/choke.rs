//! Synthesises choking under water: three gulps behind a closed mouth, with bubbles after each.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::signal::{FilterError, Formant, Throat, VocalFolds, noise, progress, swell, varied};

const CLOSED_MOUTH: [Formant; 2] = [
    Formant { centre: 290.0, width: 110.0, strength: 1.0 },
    Formant { centre: 780.0, width: 220.0, strength: 0.35 },
];
const GULP_STRENGTHS: [f32; 3] = [1.0, 0.8, 0.55];
const BUBBLES_PER_GULP: usize = 4;
const SEED: u64 = 300;

/// Returns the samples of one version of the sound. Each `take` gives a slightly different one.
pub fn choke(take: u8) -> Result<Vec<f32>, FilterError> {
    let random = &mut Rng::with_seed(SEED + u64::from(take));
    let mut throat = Throat::new(&CLOSED_MOUTH, 1.0)?;
    let mut folds = VocalFolds::default();
    let mut samples = Vec::new();
    for strength in GULP_STRENGTHS {
        // Both sexes share this sound, so its pitch lies between a man's and a woman's.
        let pitch = varied(170.0, 0.12, random);
        for elapsed in progress(varied(0.15, 0.25, random)) {
            let voice = folds.next_sample(pitch * (1.1 - 0.35 * elapsed), random);
            let source = voice + 0.5 * noise(random);
            samples.push(throat.shape(strength * swell(elapsed, 0.12) * source));
        }

        let mut pause = Vec::new();
        for _ in progress(varied(0.15, 0.2, random)) {
            pause.push(throat.shape(0.0));
        }
        for _ in 0..BUBBLES_PER_GULP {
            add_bubble(&mut pause, strength, random);
        }
        samples.extend(pause);
    }
    Ok(samples)
}

/// Mixes a bubble into `samples`, near their start. It rings briefly, with a rising pitch.
fn add_bubble(samples: &mut [f32], gulp_strength: f32, random: &mut Rng) {
    const SECONDS: f32 = 0.055;
    let first_sample = usize::from(random.u16(..1300));
    let pitch = varied(750.0, 0.45, random);
    let loudness = varied(0.09 * gulp_strength, 0.5, random);
    for (sample, elapsed) in samples.iter_mut().skip(first_sample).zip(progress(SECONDS)) {
        let cycles = pitch * SECONDS * elapsed * (1.0 + 0.3 * elapsed);
        *sample += loudness * swell(elapsed, 0.06) * (1.0 - elapsed) * libm::sinf(TAU * cycles);
    }
}
