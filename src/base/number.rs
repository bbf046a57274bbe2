//! Converts numbers as the game does, rounds them, and writes them as scripts need them.

/// Rounds to the 32-bit float in which the game keeps most values.
#[expect(clippy::as_conversions, reason = "the rounding is the purpose")]
pub fn single(value: f64) -> f32 {
    value as f32
}

/// Drops the fraction, saturating at the ends of the range.
#[expect(clippy::as_conversions, reason = "the truncation is the purpose")]
pub fn whole(value: f64) -> i32 {
    value as i32
}

/// Converts a count or size to the `u32` in which the game's files store it. The result saturates,
/// but nothing that we write comes near 4 GB.
pub fn stored_size(size: usize) -> u32 {
    u32::try_from(size).unwrap_or(u32::MAX)
}

/// Converts a count to a float. A count above `u32::MAX` is clamped to that value.
pub fn count_to_f64(count: usize) -> f64 {
    stored_size(count).into()
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// Formats a number for a script or the console: without an exponent, and with only the digits that
/// a 32-bit float holds.
pub fn script_literal(value: f64) -> String {
    // A float is printed without an exponent, so a tiny value such as 1e-30 would become a long run
    // of zeros. Rounding to 12 decimals prints it as "0".
    single(rounded(value, 12)).to_string()
}

/// Tells whether `word` is an unsigned number as the game reads one: digits and at most one point.
pub fn is_script_number(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let points = word.matches('.').count();
    digits > 0 && points <= 1 && digits + points == word.len()
}
