//! Whole-process times, each beside its baseline. It needs Linux, GNU `time` and real saves:
//!
//!     RF_GEN_SHARED=DIR [RF_GEN_BASELINE=FILE] cargo bench --bench commands [-- PART...]
//!
//! `RF_GEN_BASELINE` is another build of rf-gen, beside which the part `simulator` runs this one.
#![allow(clippy::restriction, clippy::disallowed_methods, reason = "it may panic and write")]

#[path = "../tests/support/plugins.rs"]
mod plugins;
#[path = "../tests/support/saves.rs"]
mod saves;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rf_gen::internals::base::ActorValue;
use rf_gen::internals::save::{ModifierKind, Save};
use serde_json::Value;

use crate::saves::TestSave;

const RF_GEN: &str = env!("CARGO_BIN_EXE_rf-gen");
const ROUNDS: usize = 41;

const TUNE: [&str; 7] = ["tune", "--runs-for", "60", "--refills-in", "20", "--walks-with", "250"];

fn main() {
    let path_in = |name| std::env::var_os(name).map(|path| std::path::absolute(path).unwrap());
    let shared = path_in("RF_GEN_SHARED");
    let saves = || shared.as_ref().expect("set RF_GEN_SHARED").join("saves");
    let baseline = path_in("RF_GEN_BASELINE");
    let parts: [(&str, &dyn Fn()); 9] = [
        ("start_up", &start_up),
        ("tune", &tune),
        ("simulator", &|| simulator(baseline.as_deref())),
        ("one_repair", &|| one_repair(&saves().join("largest.ess"))),
        ("many_saves", &|| many_saves(&saves())),
        ("growth", &growth),
        ("many_repairs", &many_repairs),
        ("check_of_a_full_game", &check_of_a_full_game),
        ("check_of_many_mods", &check_of_many_mods),
    ];
    // Cargo adds `--bench`.
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let names = parts.map(|(name, _)| name);
    for name in &chosen {
        assert!(names.contains(&name.as_str()), "{name} is no part; choose from {names:?}");
    }
    // Not the system's temporary folder, which may be memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::env::set_current_dir(&folder).unwrap();
    for (name, run) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            run();
        }
    }
}

fn simulator(baseline: Option<&Path>) {
    let Some(baseline) = baseline.and_then(Path::to_str) else {
        println!("simulator: passed over, since RF_GEN_BASELINE is not set");
        return;
    };
    for arguments in [&["simulate"][..], &TUNE] {
        let commands = [baseline, RF_GEN].map(|program| [&[program], arguments].concat());
        let [old, new] = medians(|| (), [&commands[0], &commands[1]]);
        let [old_work, new_work] = commands.map(|command| processor_time(&command));
        println!(
            "{} {new:.0} ms; baseline {old:.0} ms; ratio {:.2} (target 0.5)",
            arguments[0],
            new / old
        );
        println!(
            "  on all cores together {new_work:.0} ms; baseline {old_work:.0} ms; ratio {:.2}",
            new_work / old_work
        );
    }
    let gap = largest_gap(baseline);
    println!("figures differ from the baseline's by at most {:.2}% (target 1)", 100.0 * gap);
}

/// The largest share by which a figure of the table or of `tune` differs between the builds.
fn largest_gap(baseline: &str) -> f64 {
    let characters = ["", "--strength 90 --endurance 70 --athletics 80 --load 200", "--health 0.5"];
    let choices = ["--preset normal", "--preset realism", "--set muscleRecovery=on"];
    let mut largest: f64 = 0.0;
    for character in characters {
        for choice in choices {
            for job in ["simulate", &TUNE.join(" ")] {
                let line = format!("{job} {character} {choice} --format json");
                let [old, new]: [Value; 2] = [baseline, RF_GEN].map(|program| {
                    let output = Command::new(program).args(line.split_whitespace()).output();
                    serde_json::from_slice(&output.unwrap().stdout).unwrap()
                });
                // Two searches that both miss a goal may stop at different points.
                if old["met"] != false {
                    largest = largest.max(gap(&old, &new));
                }
            }
        }
    }
    largest
}

/// Fields that only the newer build has do not count.
fn gap(old: &Value, new: &Value) -> f64 {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().map(|(name, old)| gap(old, &new[name])).fold(0.0, f64::max)
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).map(|(old, new)| gap(old, new)).fold(0.0, f64::max)
        }
        _ if old == new => 0.0,
        // Text, such as the command that `tune` prints, only repeats the figures.
        (Value::String(_), Value::String(_)) => 0.0,
        _ => match (old.as_f64(), new.as_f64()) {
            (Some(old), Some(new)) => (new / old - 1.0).abs(),
            _ => f64::INFINITY,
        },
    }
}

/// The mean milliseconds of user and system time in ten runs.
fn processor_time(command: &[&str]) -> f64 {
    let mut seconds = 0.0;
    for _ in 0..10 {
        let output = Command::new("time").args(["-f", "%U %S"]).args(command).output().unwrap();
        let times = String::from_utf8(output.stderr).unwrap();
        seconds += times.split_whitespace().map(|time| time.parse::<f64>().unwrap()).sum::<f64>();
    }
    seconds * 100.0
}

fn start_up() {
    let clean = || drop(fs::remove_dir_all("dist"));
    let [nothing, derive, build] =
        medians(clean, [&["true"], &[RF_GEN, "derive"], &[RF_GEN, "build"]]);
    println!("derive {derive:.1} ms, build {build:.1} ms; `true` {nothing:.1} ms");
}

fn tune() {
    let tune = [&[RF_GEN][..], &TUNE].concat();
    let [table, one, three] = medians(|| (), [&[RF_GEN, "simulate"], &tune[..4], &tune]);
    println!(
        "tune of one goal {one:.0} ms, of three {three:.0} ms; simulate {table:.0} ms; ratio {:.2} (target 5)",
        three / table
    );
}

fn one_repair(path: &Path) {
    let mut drained = fs::read(path).unwrap();
    let player = Save::parse(&drained).unwrap().player().unwrap();
    let offset = player.modifier(ModifierKind::Script, ActorValue::FATIGUE).offset;
    drained[offset..offset + 4].copy_from_slice(&(-40.0_f32).to_le_bytes());
    let dd = ["dd", "if=one/a.ess", "of=one/b.ess", "bs=4M", "conv=fsync", "status=none"];
    let [dd, repair] =
        medians(|| plant(&drained), [&dd, &[RF_GEN, "repair", "--all-actors", "one/a.ess"]]);
    assert!(fs::read("one/a.ess").unwrap() == fs::read(path).unwrap());
    println!("one repair {repair:.1} ms; dd {dd:.1} ms; ratio {:.2} (target 2)", repair / dd);
}

fn many_saves(folder: &Path) {
    let real = rf_gen::internals::repair::saves::by_name(folder).unwrap();
    fs::create_dir("many").unwrap();
    let names: Vec<String> = (0..300).map(|number| format!("many/{number}.ess")).collect();
    for (name, save) in names.iter().zip(real.iter().cycle()) {
        write_through(name, &fs::read(save).unwrap());
    }
    let cat: Vec<&str> = ["cat"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let dry_run = [RF_GEN, "repair", "--dry-run", "--all-actors", "many"];
    let [cat, ours] = medians(|| (), [&cat, &dry_run]);
    let memory = megabytes(&dry_run);
    println!(
        "300 saves {ours:.0} ms; cat {cat:.0} ms; ratio {:.2} (target 3); {memory:.1} MB",
        ours / cat
    );
}

fn many_repairs() {
    let save = TestSave::drained(40.0).bytes();
    let each_of = |count: usize| {
        let folder = format!("folder-{count}");
        fs::create_dir(&folder).unwrap();
        (0..count).for_each(|number| fs::write(format!("{folder}/{number}.ess"), &save).unwrap());
        let mut times = [(); 2].map(|()| Vec::new());
        for turn in 0..10 {
            let undo = ["--undo"].into_iter().take(turn % 2);
            let start = Instant::now();
            assert!(
                Command::new(RF_GEN)
                    .args(["repair", &folder])
                    .args(undo)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            times[turn % 2].push(start.elapsed().as_secs_f64() * 1e3 / count as f64);
        }
        times.map(|mut times| *times.select_nth_unstable_by(2, f64::total_cmp).1)
    };
    for (job, (few, many)) in
        ["repair", "undo"].iter().zip(each_of(100).into_iter().zip(each_of(3000)))
    {
        println!(
            "{job}: {few:.2} ms each of 100, {many:.2} ms each of 3,000; ratio {:.2} (target 1.3)",
            many / few
        );
    }
}

/// A master of 260 MB, a few large mods, and many small ones.
fn check_of_a_full_game() {
    fs::create_dir_all("game/Data").unwrap();
    fs::create_dir_all("me/AppData/Local/Oblivion").unwrap();
    let mut names = vec!["Oblivion.esm".to_owned()];
    names.extend((1..250).map(|number| format!("{number}.esp")));
    let cell = plugins::record("CELL", 0x900, &[plugins::field("DATA", &[0; 998])]);
    for (name, number) in names.iter().zip(0..) {
        let kilobytes = if number == 0 { 260_000 } else { 30_000 / (number * number).min(1000) };
        let head = plugins::plugin(
            &["Oblivion.esm"][..number.min(1)],
            &[plugins::game_setting(0x800, "fOther", 1.0)],
        );
        write_through(
            &format!("game/Data/{name}"),
            &[head, plugins::group("CELL", &cell.repeat(kilobytes))].concat(),
        );
    }
    ["obse_1_2_416.dll", "obse_loader.exe"]
        .iter()
        .for_each(|it| write_through(&format!("game/{it}"), b""));
    write_through("me/AppData/Local/Oblivion/Plugins.txt", names.join("\r\n").as_bytes());
    let in_game = |command| [RF_GEN, command, "--game", "game", "--user-dir", "me"];
    assert!(Command::new(RF_GEN).args(&in_game("install")[1..]).output().unwrap().status.success());
    let paths = Vec::from_iter(names.iter().map(|it| format!("game/Data/{it}")));
    let cat = Vec::from_iter(["cat"].into_iter().chain(paths.iter().map(String::as_str)));
    let [cat, check] = medians(|| (), [&cat, &in_game("check")]);
    println!(
        "check of 250 plugins {check:.0} ms; cat {cat:.0} ms; ratio {:.2} (target 1)",
        check / cat
    );
}

/// Ten times as many mods must take no more than about ten times as long.
fn check_of_many_mods() {
    let [few, many] = [300, 3000].map(instance_with_mods);
    let check = |instance| [RF_GEN, "check", "--mo2", instance];
    let [few, many] = medians(|| (), [&check(few.as_str()), &check(many.as_str())]);
    println!(
        "check of 3,000 mods {many:.0} ms; of 300 {few:.0} ms; ratio {:.2} (target 10)",
        many / few
    );
}

/// Our mod is renamed, so that it must be searched for, and a tenth of the listed mods are gone.
fn instance_with_mods(count: usize) -> String {
    let instance = format!("mods-{count}");
    let write = |name: &str, bytes: &[u8]| {
        let path = Path::new(&instance).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    write("ModOrganizer.ini", b"[General]\ngameName=Oblivion\ngamePath=game\n");
    write("game/obse_1_2_416.dll", b"");
    write("game/Data/Oblivion.esm", &plugins::plugin(&[], &[]));
    let mut list = String::new();
    for number in 0..count {
        list += &format!("+Mod {number}\n");
        if number % 10 != 0 {
            write(&format!("mods/Mod {number}/sound/{number}.wav"), b"");
            write(&format!("mods/Mod {number}/{number}.esp"), b"");
        }
    }
    write("profiles/Default/modlist.txt", list.as_bytes());

    let install = Command::new(RF_GEN).args(["install", "--mo2", &instance]).output();
    assert!(install.unwrap().status.success());
    let mods = Path::new(&instance).join("mods");
    fs::rename(mods.join("Realistic Fatigue"), mods.join("Renamed")).unwrap();
    write("profiles/Default/modlist.txt", format!("{list}+Renamed\n").as_bytes());
    instance
}

fn growth() {
    for times in [1, 10] {
        let save = (0..2500 * times).fold(TestSave::drained(40.0), |save, id| {
            save.actor(0x1000 + id, id % 9 == 0, false, 0.0)
        });
        let bytes = save
            .with(|it| {
                it.records.extend(vec![(0x900, 49, 0, vec![0; 48]); 35_000 * times as usize])
            })
            .bytes();
        let repair = [RF_GEN, "repair", "--all-actors", "one/a.ess"];
        let [time] = medians(|| plant(&bytes), [&repair]);
        plant(&bytes);
        println!(
            "a save of {:.1} MB: {time:.1} ms, {:.1} MB",
            bytes.len() as f64 / 1e6,
            megabytes(&repair)
        );
    }
}

fn plant(save: &[u8]) {
    fs::remove_dir_all("one").ok();
    fs::create_dir("one").unwrap();
    write_through("one/a.ess", save);
}

/// So that no timed command pays for flushing it.
fn write_through(name: &str, bytes: &[u8]) {
    let mut file = File::create(name).unwrap();
    file.write_all(bytes).and_then(|()| file.sync_all()).unwrap();
}

/// The median milliseconds of each command. They take turns, so that noise hits all alike.
fn medians<const N: usize>(prepare: impl Fn(), commands: [&[&str]; N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (command, times) in commands.iter().zip(&mut times) {
            prepare();
            let start = Instant::now();
            assert!(
                Command::new(command[0])
                    .args(&command[1..])
                    .stdout(Stdio::null())
                    .status()
                    .unwrap()
                    .success()
            );
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1)
}

/// Peak resident memory.
fn megabytes(command: &[&str]) -> f64 {
    let output = Command::new("time").args(["-f", "%M"]).args(command).output().unwrap();
    String::from_utf8(output.stderr).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}
