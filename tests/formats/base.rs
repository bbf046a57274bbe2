//! The reading of bytes, and the handling of numbers and text, in `src/base`.

mod cursor {
    use rf_gen::internals::base::cursor::*;

    #[test]
    fn a_nested_cursor_reports_offsets_in_the_whole_file() {
        let mut outer = Cursor::new(&[3, 0, 1, 2, 3, 9], 100, "the list");
        let mut inner = outer.sized().unwrap();
        assert_eq!(inner.u16(), Ok(0x0201));
        let error = inner.u16().unwrap_err();
        assert_eq!(error.to_string(), "at byte 104 (0x68), the list is cut short");
        assert_eq!(outer.finish().unwrap_err().problem, Problem::LeftOver(1));
    }
}

mod number {
    use rf_gen::internals::base::number::*;

    #[test]
    fn literals_have_no_exponent_and_no_noise() {
        assert_eq!(script_literal(0.85 * 1.6 * 8.0), "10.88");
        assert_eq!(script_literal(1e-7), "0.0000001");
        assert_eq!(script_literal(-1e-300), "0");
    }

    #[test]
    fn the_game_reads_only_digits_and_one_point() {
        for good in ["0", "12", ".5", "5.", "0.50"] {
            assert!(is_script_number(good), "{good}");
        }
        for bad in ["", ".", "1e3", "+1", "6,5", "1.2.3", "1.x"] {
            assert!(!is_script_number(bad), "{bad}");
        }
    }
}

mod text {
    use rf_gen::internals::base::text::*;

    #[test]
    fn control_codes_are_spelled_out_and_accents_kept() {
        assert_eq!(printable("Zoë\x1b[2J\n\u{9b}"), r"Zoë\u{1b}[2J\u{a}\u{9b}");
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        let names = ["fatigueBurn", "runMult"];
        assert_eq!(nearest("FATIGUE_BRUN", names), Some("fatigueBurn"));
        assert_eq!(nearest("colour", names), None);
    }
}
