//! Writes a `.lip` file, which moves a speaker's face.
//!
//! The layout is that of the game's loader (the routines at the addresses 493F60, 493ED0 and 493BD0
//! of version 1.2.0416). docs/architecture.md describes it.

use crate::number::stored_size;

const VERSION: u32 = 1;
const COMPRESSED: u32 = 1;
const FIRST_FRAME: u32 = 0;

/// A frame has a weight for each of 16 mouth shapes, and then for each of 17 movements of the eyes,
/// the brows and the head.
pub const WEIGHTS_PER_FRAME: usize = 33;

/// The face at one moment. Each weight is from 0 to 1.
pub type Frame = [f32; WEIGHTS_PER_FRAME];

pub fn file(frames: &[Frame]) -> Vec<u8> {
    let mut payload = Vec::new();
    payload.extend(stored_size(frames.len()).to_le_bytes());
    payload.extend(FIRST_FRAME.to_le_bytes());
    for weight in frames.as_flattened() {
        payload.extend(weight.to_le_bytes());
    }

    let mut file = Vec::new();
    file.extend(VERSION.to_le_bytes());
    // In the game's own files, this size field is 16 more than the payload's length.
    file.extend(stored_size(payload.len() + 16).to_le_bytes());
    file.extend(COMPRESSED.to_le_bytes());
    file.extend(compressed(&payload));
    file
}

/// Writes each run of zeros as one zero and a 16-bit length. Other bytes stay as they are.
fn compressed(payload: &[u8]) -> Vec<u8> {
    let mut output = Vec::new();
    let mut bytes = payload.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        output.push(byte);
        if byte == 0 {
            let mut length: u16 = 1;
            while length < u16::MAX && bytes.next_if_eq(&0).is_some() {
                length += 1;
            }
            output.extend(length.to_le_bytes());
        }
    }
    output
}
