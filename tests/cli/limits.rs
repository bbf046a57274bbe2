//! Input past a limit in docs/limits.md is refused by name, and input within it is not.

use std::io::Write;

use crate::games::{INI, LIST, PLUGIN};
use crate::plugins::{field, flagged_record, group, named, plugin, record};
use crate::sandbox::{Run, Sandbox};
use crate::saves::TestSave;

const MB: usize = 1 << 20;
const RETURN: [u8; 4] = [0x1E, 0, 0, 0];

fn zipped(tag: &str, body: &[u8]) -> Vec<u8> {
    let size = (body.len() as u32).to_le_bytes().to_vec();
    let mut zlib = flate2::write::ZlibEncoder::new(size, Default::default());
    zlib.write_all(body).unwrap();
    flagged_record(tag, 0x900, 0x40000, &zlib.finish().unwrap())
}

fn large(tag: &str, size: usize) -> Vec<u8> {
    [field("XXXX", &(size as u32).to_le_bytes()), field(tag, b""), vec![b'a'; size]].concat()
}

fn inspect(records: &[Vec<u8>]) -> Run {
    Sandbox::new().write("a.esp", plugin(&[], records)).run("inspect a.esp")
}

/// `count` quests that run the same statements every five seconds.
fn quests(count: u32, statements: &[u8]) -> Vec<u8> {
    let begin = [0x1D, 0, 0, 0, 0x10, 0, 6, 0, 0, 0, 0, 0, 0, 0];
    let code = [&begin, statements, &[0x11, 0, 0, 0]].concat();
    let script = [named("EDID", "Shared"), field("SCHR", &[0; 20]), field("SCDA", &code)];
    let quest = [field("SCRI", &0x800_u32.to_le_bytes()), field("DATA", &[1, 0])];
    let mut records = vec![record("SCPT", 0x800, &script)];
    records.extend((0..count).map(|number| record("QUST", 0x900 + number, &quest)));
    plugin(&["Oblivion.esm"], &records)
}

fn feature(manifest: &str, burn: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine/a/feature.toml", manifest).write("mine/a/burn.obscript", burn);
    sandbox
}

fn build(burn: &str) -> Run {
    feature("", burn).run("build --templates mine")
}

fn derive(manifest: &str) -> Run {
    feature(manifest, "").run("derive --templates mine")
}

fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('#', &number.to_string())).collect()
}

#[test]
fn a_plugin_may_unpack_only_in_proportion_to_its_size() {
    let land = zipped("LAND", &large("VHGT", 15 * MB));
    inspect(&vec![land.clone(); 4]).ok().says("LAND 4");
    inspect(&vec![land; 6]).fails("past the limit on what a file of this size may unpack to");
    let text = zipped("GMST", &[named("EDID", "sText"), large("DATA", 2 * MB)].concat());
    inspect(&[text]).fails("past the limit on what a file of this size may unpack to");
}

#[test]
fn fields_names_scripts_and_masters_are_limited() {
    let empty = |count| zipped("LAND", &field("DATA", b"").repeat(count));
    inspect(&[empty(65_536)]).ok();
    inspect(&[empty(65_537)]).fails("past the limit of 65,536 in one record");
    inspect(&vec![empty(60_000); 18]).fails("past the limit on fields in a file of this size");
    for (tag, most, limit) in
        [("EDID", 512, "512"), ("FULL", 4096, "4,096"), ("SCDA", 128 << 10, "128 KB")]
    {
        inspect(&[record("BOOK", 1, &[large(tag, most)])]).ok();
        inspect(&[record("BOOK", 1, &[large(tag, most + 1)])]).fails(&format!("limit of {limit}"));
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.esp", plugin(&["a.esm"; 256], &[])).run("inspect a.esp").fails("255 masters");
}

#[test]
fn check_names_a_neighbour_whose_groups_nest_too_deep_for_esplugin() {
    let sizes = (1..=50_000_u32).rev().map(|depth| (20 * depth).to_le_bytes());
    let nested = sizes.flat_map(|size| [&b"GRUP"[..], &size, b"MISC", &[0; 8]].concat());
    let mut patch = plugin(&["Oblivion.esm", "RealisticFatigue.esp"], &[]);
    patch.extend(nested);
    let sandbox = Sandbox::installed();
    sandbox.write("game/data/Patch.esp", patch);
    sandbox.write(LIST, [sandbox.read(LIST), b"Patch.esp\r\n".into()].concat());
    sandbox.in_game("check").says("Patch.esp was not checked").says("past the limit of 16");
}

#[test]
fn the_simulator_limits_records_and_scripts() {
    let simulate = |bytes| {
        let sandbox = Sandbox::new();
        sandbox.write("d/RealisticFatigue.esp", bytes);
        sandbox.run("simulate --data d --activity walk --seconds 30")
    };
    simulate(quests(128, &RETURN.repeat(4000))).ok();
    simulate(quests(129, &RETURN)).fails("limit of 128 quests and abilities");
    let many = group("BOOK", &record("BOOK", 1, &[]).repeat(10_001));
    simulate([plugin(&[], &[]), many].concat()).fails("limit of 10000 records");

    let sandbox = Sandbox::installed();
    sandbox.write(PLUGIN, quests(2000, &RETURN)).in_game("check").exits(1).says("limit of 128");
}

#[test]
fn scripts_that_are_not_endless_may_still_do_too_much_in_every_frame() {
    let simulate = |body: &str, rounds: u32| {
        let repeat =
            format!("Label 9\n{body}\nset myN to myN + 1\nif myN < {rounds}\nGoto 9\nendif");
        let start =
            "float fQuestDelayTime\nshort myN\nbegin GameMode\nset fQuestDelayTime to 0.001";
        let sandbox = feature("[[record]]\ntype = 'quest'\nid = 'myQ'\nscript = 'q.obscript'", "");
        sandbox.write(
            "mine/a/q.obscript",
            format!("scn myQScript\n{start}\nset myN to 0\n{repeat}\nend"),
        );
        sandbox.write("mine/identities.toml", "forms = ['myQ', 'myQScript']");
        sandbox.run("simulate --templates mine --activity walk --seconds 60")
    };
    simulate("", 500).ok();
    simulate("", 20_000).fails("limit on work in a frame");
    simulate(&format!("Message \"{}\"", "a".repeat(400)), 500).fails("128 MB of messages");
}

#[test]
fn a_save_has_a_limit_on_actors_and_may_be_full_of_effects() {
    let inspect = |save: TestSave| Sandbox::new().write("a.ess", save.bytes()).run("inspect a.ess");
    let crowd =
        TestSave::default().with(|save| save.records = vec![(0x99, 50, 0, vec![]); 500_000]);
    inspect(crowd).fails("past the limit of 500,000 actors");
    inspect(TestSave::default().with(|save| save.effects = vec![(0xFF00_0001, 0, 1.0); 1500])).ok();
}

const PAST_MEMORY: &str = "past the limit of 200 MB of memory, in or after mine/a/burn.obscript;";

#[test]
fn chains_in_a_template_build_until_they_fill_the_memory() {
    let elifs = format!("{{% if 0 %}}{}{{% endif %}}", "{% elif 0 %}".repeat(500));
    let nots = format!("; {{{{ {}true }}}}", "not ".repeat(490));
    build(&format!("{elifs}\n{nots}")).ok();
    build(&format!("{{{{ {}1 }}}}", "-".repeat(1_000_000))).fails(PAST_MEMORY);
}

#[test]
fn a_template_value_may_not_hold_itself() {
    let circle = "{% set ns = namespace() %}{% set ns.inner = ns %}\n";
    for usage in ["{{ ns }}", "{{ ns.inner ~ 1 }}"] {
        build(&format!("{circle}{usage}")).fails(PAST_MEMORY);
    }
}

#[test]
fn a_huge_text_runs_out_of_fuel_at_its_line() {
    for text in
        ["{{ 'a' * 99999999 }}", "{% filter list|batch(999, [1] * 999)|string %}a{% endfilter %}"]
    {
        build(text).fails("fuel").complains("mine/a/burn.obscript:1:");
    }
    build("{{ '\\n' * 2000000 }}").fails("over the limit of 1 MB once it is filled in");
}

/// Each would take gigabytes. The speed of the machine decides whether time or memory ends first.
#[test]
fn a_huge_list_is_stopped_and_its_file_is_named() {
    for text in ["{{ [[[1] * 999] * 999] * 999 }}", "{{ (['a'] * 9999)|map('batch', 9999, 1) }}"] {
        build(text)
            .fails("the templates are past the limit of")
            .complains("in or after mine/a/burn.obscript;");
    }
}

/// The comparison has 2^60 steps, and takes neither fuel nor memory.
#[test]
fn a_template_that_would_never_end_is_stopped_and_named() {
    let doubling = "{% set a = [a, a] %}{% set b = [b, b] %}".repeat(60);
    build(&format!("{{% set a, b = 1, 1 %}}{doubling}{{{{ a == b }}}}")).fails_with(
        "the templates are past the limit of 5 seconds, in or after mine/a/burn.obscript; look for \
         a value that holds itself or is huge, or for a very long chain of `elif` tags or operators",
    );
}

#[test]
fn every_kind_of_tag_works_in_a_users_template() {
    let text = "{% set ns = namespace(n=0) %}{% set a, b = 1, 2 %}{% set t = a == b, a %}
        {% macro m(x, y=a * 2) %}{{ x }}{{ caller(y) if caller is defined }}{% endmacro %}
        {% for (k, v) in {'a': (a, b)}|items if k is not none %}{% set ns.n = ns.n + v[0] %}{% endfor %}
        {% import 'needs/parts/clock.obscript' as clock %}
        {% from 'needs/parts/clock.obscript' import undo as other %}
        {% with c = (a + b) * -b, d = [a, b][1:] %}; {{ c }} {{ (d|first).x|default(7) }} {% endwith %}

        ; {% call(z) m(*[a]) %}{{ z is divisibleby b }}{% endcall %} {{ nothing|default(ns.n) }}
        ; {{ settings|selectattr('is_switch')|map(attribute='name')|reject('eq', 1)|map('upper')|first }}
        {% set up | upper %}a{% endset %}{% do m(x=up) %}
        ; {% for i in [[a]] recursive %}{{ loop(i) if i is iterable else loop.depth }}{% endfor %};\n";
    let sandbox = feature("", text);
    sandbox.run("build --templates mine").ok();
    sandbox.run("inspect dist/RealisticFatigue.esp --script aaRFAbilityScript").says("; -6 7");
}

#[test]
fn a_folder_of_templates_is_limited_in_files_and_size() {
    for (count, size, limit) in [(1000, 1, "1000 templates"), (9, MB, "8 MB of templates")] {
        let sandbox = feature("", "");
        for number in 0..count {
            sandbox.write(&format!("mine/a/parts/{number}.obscript"), vec![b';'; size]);
        }
        sandbox.run("derive --templates mine").fails(&format!("past the limit of {limit}"));
    }
}

#[test]
fn features_may_declare_only_so_much() {
    let group = "[[group]]\ntitle = 'A'\n";
    let setting = "[[group.setting]]\nname = 'my#'\nmeaning = ''\ndefault = 0\n";
    derive(&format!("{group}{}", numbered(500, setting))).ok();
    for (manifest, limit) in [
        (format!("{group}{}", numbered(1000, setting)), "1000 settings"),
        (numbered(1000, "[[record]]\ntype = 'token'\nid = 'my#'\n"), "1000 records"),
        (
            numbered(64, "[[record]]\ntype = 'quest'\nid = 'my#'\nscript = 'burn.obscript'\n"),
            "64 quests",
        ),
        (numbered(1000, "[[check]]\nname = 'my#'\nmeaning = ''\n"), "1000 checks"),
        (format!("hooks = [{}]", numbered(100, "'my#',")), "100 hooks"),
    ] {
        derive(&manifest).fails("mine/a/feature.toml").complains(&format!("limit of {limit}"));
    }
    let sandbox = feature("", "");
    sandbox.write("mine/identities.toml", format!("forms = [{}]", numbered(10_001, "'my#',")));
    sandbox.run("derive --templates mine").fails("past the limit of 10000 names");
}

#[test]
fn a_deep_formula_works_and_a_deeper_or_longer_one_is_refused() {
    let with = |depth| {
        let formula = format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        let setting =
            format!("name = 'myDeep'\nmeaning = ''\ndefault = {{ formula = '{formula}' }}");
        derive(&format!("[[group]]\ntitle = 'A'\n[[group.setting]]\n{setting}"))
    };
    with(70).ok().says("myDeep");
    with(99).fails("recursion");
    with(100).fails("needs a short formula");
}

#[test]
fn deeply_nested_toml_is_refused() {
    let deep =
        |open: &str, close: &str| format!("hooks = {}1{}", open.repeat(9999), close.repeat(9999));
    for text in [deep("[", "]"), deep("{a=", "}"), format!("{}a = 1", "a.".repeat(9999))] {
        derive(&text).fails("mine/a/feature.toml").complains("recurs");
        let sandbox = Sandbox::new();
        sandbox.write("a.toml", text).run("derive --config a.toml").fails("a.toml, line 1");
    }
}

#[test]
fn check_shows_twenty_faults_of_an_ini_and_counts_the_rest() {
    let sandbox = Sandbox::installed();
    sandbox.write(INI, numbered(9000, "junk #\r\nset aaRF.fatigueBurn# to 1\r\n"));
    sandbox.in_game("check").says("line 20:").omits("line 21:").says("17980 more faulty lines");
    sandbox.run("simulate --data game/data --activity walk").fails("limit on work in a frame");
}
