//! Feeds arbitrary bytes to the save reader. They must be refused, or else one repair must leave
//! nothing for a second to change.
#![no_main]

use rf_gen::internals::repair::{Request, plan};
use rf_gen::internals::save::Save;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let request =
        Request { all_actors: true, restore: true, fix_animations: true, ..Request::default() };
    let Ok(save) = Save::parse(bytes) else { return };
    let Ok(first_repair) = plan(&save, &request) else { return };
    let mut repaired = bytes.to_vec();
    first_repair.apply(&mut repaired).unwrap();
    let second_repair = plan(&Save::parse(&repaired).unwrap(), &request).unwrap();
    assert!(!second_repair.changes_anything());
});
