//! The parts from which a voice is synthesised: noise, vocal folds, and a throat that filters both.

use biquad::{Biquad, Coefficients, DirectForm2Transposed, ToHertz, Type};
use fastrand::Rng;

use crate::number::{single, whole};

pub const SAMPLE_RATE: u16 = 22_050;

type Filter = DirectForm2Transposed<f32>;

#[derive(Debug, thiserror::Error)]
#[error("a filter is out of range: {0:?}")]
pub struct FilterError(biquad::Errors);

/// Yields a number for each sample of a sound that lasts `seconds`, which must be under 2. The
/// number is the share of the sound that has elapsed, from 0 to 1.
pub fn progress(seconds: f32) -> impl Iterator<Item = f32> {
    let samples = whole((seconds * f32::from(SAMPLE_RATE)).into());
    let count = u16::try_from(samples).unwrap_or(u16::MAX);
    (0..count).map(move |index| f32::from(index) / f32::from(count))
}

/// Returns a loudness that rises smoothly from 0 to 1 as `elapsed` goes from 0 to `peak`, and
/// falls back to 0 as `elapsed` goes on to 1.
pub fn swell(elapsed: f32, peak: f32) -> f32 {
    let ramp = if elapsed < peak { elapsed / peak } else { (1.0 - elapsed) / (1.0 - peak) };
    ramp * ramp * (3.0 - 2.0 * ramp)
}

/// Returns a random number from -1 to 1.
pub fn noise(random: &mut Rng) -> f32 {
    2.0 * random.f32() - 1.0
}

/// Returns `value`, changed at random by up to `share` of itself.
pub fn varied(value: f32, share: f32, random: &mut Rng) -> f32 {
    value * (1.0 + share * noise(random))
}

/// The source of a voiced sound. It lets through one puff of air in each cycle.
#[derive(Default)]
pub struct VocalFolds {
    /// How much of the present cycle has elapsed, from 0 to 1.
    phase: f32,
    /// The share by which the present cycle is off pitch, as in a real voice.
    jitter: f32,
}

impl VocalFolds {
    /// Loose folds, as in a sigh, are open for most of each cycle.
    const OPEN_SHARE: f32 = 0.75;

    pub fn next_sample(&mut self, pitch: f32, random: &mut Rng) -> f32 {
        let seconds_per_sample = 1.0 / f32::from(SAMPLE_RATE);
        self.phase += pitch * (1.0 + self.jitter) * seconds_per_sample;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.jitter = 0.025 * noise(random);
        }
        // The sample is the slope of a flow of air that builds slowly and is cut off sharply.
        let open = self.phase / Self::OPEN_SHARE;
        if open < 1.0 { open * (2.0 - 3.0 * open) } else { 0.0 }
    }
}

/// A band of frequencies at which the throat resonates. Its centre and width are in hertz.
pub struct Formant {
    pub centre: f32,
    pub width: f32,
    pub strength: f32,
}

struct Resonance {
    filter: Filter,
    gain: f32,
}

pub struct Throat {
    resonances: Vec<Resonance>,
    /// This removes the hiss above the highest resonance.
    low_pass: Filter,
}

impl Throat {
    /// Makes a throat whose frequencies are multiplied by `scale`. A scale above 1 models a shorter
    /// throat, with a higher sound.
    pub fn new(formants: &[Formant], scale: f32) -> Result<Self, FilterError> {
        let mut resonances = Vec::new();
        for Formant { centre, width, strength } in formants {
            let sharpness = centre / width;
            resonances.push(Resonance {
                filter: filter(Type::BandPass, centre * scale, sharpness)?,
                // This band-pass has a gain equal to its sharpness, which is divided out.
                gain: strength * width / centre,
            });
        }
        let highest = formants.iter().map(|formant| formant.centre).fold(0.0, f32::max);
        let low_pass = filter(Type::LowPass, 1.2 * highest * scale, biquad::Q_BUTTERWORTH_F32)?;
        Ok(Self { resonances, low_pass })
    }

    /// Passes the next sample of a sound through the throat.
    pub fn shape(&mut self, source: f32) -> f32 {
        let mut sum = 0.0;
        for resonance in &mut self.resonances {
            sum += resonance.filter.run(source) * resonance.gain;
        }
        self.low_pass.run(sum)
    }
}

fn filter(kind: Type<f64>, hertz: f32, sharpness: f32) -> Result<Filter, FilterError> {
    let rate = f64::from(SAMPLE_RATE).hz();
    let frequency = f64::from(hertz).hz();
    let exact = Coefficients::<f64>::from_params(kind, rate, frequency, sharpness.into())
        .map_err(FilterError)?;
    // `sin` can differ in the last bit between operating systems. Computing in 64 bits and rounding
    // to 32 hides that, so the sounds are the same everywhere.
    Ok(Filter::new(Coefficients {
        a1: single(exact.a1),
        a2: single(exact.a2),
        b0: single(exact.b0),
        b1: single(exact.b1),
        b2: single(exact.b2),
    }))
}
