//! The breaths, as files.

use std::io::Cursor;

use rf_gen::internals::generate::{Templates, sound_files};

#[test]
fn every_breath_is_its_own_as_loud_as_the_rest_unclipped_and_under_a_second() {
    let files = sound_files(&Templates::built_in().unwrap());
    let breaths =
        files.iter().filter(|file| file.path.ends_with(".wav") && !file.path.contains("choke"));
    let mut seen = std::collections::HashSet::new();
    let mut decibels = Vec::new();
    for file in breaths {
        let wav = hound::WavReader::new(Cursor::new(&file.bytes)).unwrap();
        let rate = f64::from(wav.spec().sample_rate);
        let samples: Vec<f64> =
            wav.into_samples::<i16>().map(|sample| sample.unwrap().into()).collect();
        // The game may play one 3% slower.
        assert!(1.03 * samples.len() as f64 / rate < 1.0, "{}", file.path);
        assert!(samples.iter().all(|sample| sample.abs() < 32_767.0), "{}", file.path);
        assert!(seen.insert(&file.bytes), "{}", file.path);
        let energy: f64 = samples.iter().map(|sample| sample * sample).sum();
        decibels.push(10.0 * (energy / samples.len() as f64).log10());
    }
    assert_eq!(decibels.len(), 18);
    assert!(decibels.iter().all(|level| (level - decibels[0]).abs() < 0.1), "{decibels:?}");
}
