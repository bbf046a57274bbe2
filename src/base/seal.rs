//! A checksum inside a file, called a seal, by which rf-gen recognises its own unedited output.

use std::ops::Range;

const BLANK_DIGITS: &str = "00000000";

/// The format of a seal: eight hexadecimal digits between `before` and `after`. The digits are the
/// CRC-32 of all of the file but the seal.
#[derive(Clone, Copy, Debug)]
pub struct Seal {
    pub before: &'static str,
    pub after: &'static str,
}

impl Seal {
    /// Returns a placeholder for the seal, which [`Self::close`] later fills in.
    pub fn blank(self) -> String {
        format!("{}{BLANK_DIGITS}{}", self.before, self.after)
    }

    /// Fills in the digits of the blank seal in a finished file.
    pub fn close(self, mut file: Vec<u8>) -> Vec<u8> {
        if let Some((place, seal)) = self.expected_in(&file) {
            file.splice(place, seal.into_bytes());
        }
        file
    }

    /// Tells whether `file` has this seal, and is unchanged since the seal was closed.
    pub fn is_intact(self, file: &[u8]) -> bool {
        let Some((place, seal)) = self.expected_in(file) else { return false };
        file.get(place) == Some(seal.as_bytes())
    }

    /// Returns the place of the seal in `file`, and the text that it should have there.
    fn expected_in(self, file: &[u8]) -> Option<(Range<usize>, String)> {
        let marker = self.before.as_bytes();
        let start = file.windows(marker.len()).position(|window| window == marker)?;
        let end = start + self.blank().len();
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(file.get(..start)?);
        hasher.update(file.get(end..)?);
        let seal = format!("{}{:08X}{}", self.before, hasher.finalize(), self.after);
        Some((start..end, seal))
    }
}

#[cfg(test)]
mod tests {
    use super::Seal;

    const SEAL: Seal = Seal { before: "[crc ", after: "]" };

    #[test]
    fn the_digits_are_the_crc_of_the_rest() {
        // CBF43926 is the published check value of CRC-32 for "123456789".
        let file = format!("1234{}56789", SEAL.blank());
        assert_eq!(SEAL.close(file.into_bytes()), b"1234[crc CBF43926]56789");
    }

    #[test]
    fn any_edit_breaks_it() {
        let file = b"1234[crc CBF43926]56789";
        assert!(SEAL.is_intact(file));
        for index in 0..file.len() {
            let mut edited = file.to_vec();
            edited[index] ^= 1;
            assert!(!SEAL.is_intact(&edited), "byte {index}");
            assert!(!SEAL.is_intact(&file[..index]), "cut at {index}");
        }
    }
}
