//! Rewrites the `.lip` files of published mods, and compares with what the Construction Set wrote.
//!
//!     RF_GEN_LIPS=DIR cargo test --test lips -- --ignored --nocapture
#![allow(clippy::restriction, clippy::disallowed_methods, reason = "a test may panic and write")]

#[path = "../../build/sound/lips.rs"]
mod lips;

use rf_gen::internals::base::number;
use rf_gen::internals::generate::{Templates, sound_files};

fn frames(file: &[u8]) -> Vec<lips::Frame> {
    let mut payload = Vec::new();
    let mut rest = &file[12..];
    while !rest.is_empty() {
        let (run, after) = match rest {
            [0, low, high, after @ ..] => {
                (vec![0; u16::from_le_bytes([*low, *high]).into()], after)
            }
            _ => (vec![rest[0]], &rest[1..]),
        };
        payload.extend(run);
        rest = after;
    }
    let weights: Vec<f32> =
        payload[8..].as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
    weights.as_chunks().0.to_vec()
}

#[test]
#[ignore = "needs RF_GEN_LIPS"]
fn rewritten_lip_files_match_the_construction_sets() {
    let folder = std::env::var("RF_GEN_LIPS").expect("set RF_GEN_LIPS to a folder");
    let pattern = format!("{}/**/*.lip", glob::Pattern::escape(&folder));
    let paths: Vec<_> = glob::glob(&pattern).unwrap().map(Result::unwrap).collect();
    for path in &paths {
        let real = std::fs::read(path).unwrap();
        assert_eq!(lips::file(&frames(&real)), real, "{}", path.display());
    }
    assert!(!paths.is_empty());
    println!("identical {}", paths.len());
}

#[test]
fn a_frame_is_written_as_the_loader_reads_it() {
    let mut frame = [0.0; 33];
    frame[1] = 0.5;
    let header = [1, 0, 0, 0, 156, 0, 0, 0, 1, 0, 0, 0];
    // One frame; then the start frame, a weight and three bytes of the next, all zero.
    let payload = [1, 0, 14, 0, 0x3F, 0, 124, 0];
    assert_eq!(lips::file(&[frame]), [&header[..], &payload].concat());
}

#[test]
fn a_pant_opens_the_mouth_twice_and_shuts_it_within_a_second() {
    let files = sound_files(&Templates::built_in().unwrap());
    let frames = frames(&files.iter().find(|file| file.path.ends_with(".lip")).unwrap().bytes);
    let opening: Vec<f32> = frames.iter().map(|frame| frame.iter().sum()).collect();
    let peaks = opening.chunk_by(|a, b| (*a > 0.3) == (*b > 0.3)).filter(|run| run[0] > 0.3);
    assert_eq!((frames.len(), peaks.count(), opening[0], opening[26]), (27, 2, 0.0, 0.0));
}
