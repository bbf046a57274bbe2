//! The README and docs/ say what rf-gen does today. `RF_GEN_UPDATE_DOCS=1` rewrites the generated
//! files instead of comparing them.

use std::fs;
use std::path::{Path, PathBuf};

use rf_gen::internals::generate::Templates;
use rf_gen::internals::settings::{Preset, Resolved, Setting, Settings, Start};

use crate::games::SAVES;
use crate::run::is_asked_to_update;
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

const GENERATED_BELOW: &str =
    "<!-- The rest is generated: RF_GEN_UPDATE_DOCS=1 cargo test manual -->\n";

fn project(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn page(name: &str) -> String {
    fs::read_to_string(project(name)).unwrap()
}

fn pages() -> Vec<String> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let docs = docs.map(|name| format!("docs/{}", name.display())).filter(|it| it.ends_with(".md"));
    docs.chain(["README.md".to_owned()]).collect()
}

#[track_caller]
fn assert_current(name: &str, expected: &str) {
    if is_asked_to_update("RF_GEN_UPDATE_DOCS") {
        fs::write(project(name), expected).unwrap();
    }
    assert!(page(name) == expected, "{name} is stale; run RF_GEN_UPDATE_DOCS=1 cargo test manual");
}

/// The contents of each code block that is marked as `language`.
fn blocks<'t>(text: &'t str, language: &str) -> Vec<&'t str> {
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// The arguments, if the line runs rf-gen.
fn arguments(line: &str) -> Option<&str> {
    let command = line.split(" #").next()?;
    command.strip_prefix("rf-gen ").or(command.strip_prefix("cargo run --all-features -- "))
}

/// A game with a drained save, as the manual's reader has.
fn player() -> Sandbox {
    let sandbox = Sandbox::with_game();
    let save = TestSave::drained(40.0).bytes();
    sandbox.write(&format!("{SAVES}/quicksave.ess"), &save).write("quicksave.ess", &save);
    sandbox
}

#[test]
fn every_command_runs_and_prints_what_is_shown() {
    let mut count = 0;
    for name in pages() {
        let (text, sandbox) = (page(&name), player());
        // A block whose first line is a comment that names a file is that file.
        for block in [blocks(&text, "toml"), blocks(&text, "obscript")].concat() {
            sandbox.write(block.split_whitespace().nth(1).unwrap(), block);
        }
        let mut run = |arguments: &str| {
            count += 1;
            let (arguments, file) =
                arguments.split_once(" > ").unwrap_or((arguments, "stdout.txt"));
            let finds_game = ["install", "uninstall", "check", "repair"]
                .iter()
                .any(|it| arguments.starts_with(it))
                || arguments.contains("--latest")
                || arguments.contains("--installed");
            let run =
                if finds_game { sandbox.in_game(arguments) } else { sandbox.run(arguments) }.ok();
            sandbox.write(file.trim(), &run.stdout);
            run.stdout.replace('\\', "/")
        };
        for shown in blocks(&text, "console").iter().flat_map(|block| block.split("$ ").skip(1)) {
            let (command, output) = shown.split_once('\n').unwrap();
            // The pages break lines as a terminal would.
            let printed = run(arguments(command).unwrap());
            assert!(
                printed.split_whitespace().eq(output.split_whitespace()),
                "{name} should show:\n{printed}"
            );
        }
        for line in blocks(&text, "sh").iter().flat_map(|block| block.lines()) {
            arguments(line).map(&mut run);
        }
    }
    assert!(count > 20, "{count}");
}

#[test]
fn the_plot_is_what_simulate_draws() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --plot fatigue.svg").ok();
    assert_current("docs/fatigue.svg", &sandbox.text("fatigue.svg"));
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    for name in pages() {
        let text = page(&name);
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            // On GitHub, two levels above the README are the pages of the repository itself.
            let is_local = !["", "../../releases"].contains(&link) && !link.starts_with("https:");
            assert!(!is_local || project(&name).with_file_name(link).exists(), "{name}: {link}");
        }
        assert!(name == "README.md" || page("README.md").contains(&format!("]({name})")), "{name}");
    }
}

#[test]
fn the_settings_page_is_the_table_of_settings() {
    let table = Templates::built_in().unwrap().table;
    let presets =
        Preset::DIFFICULTIES.map(|preset| Settings::resolve(&table, preset, &[]).unwrap());
    let row = |setting: &Setting| {
        let shown = |Resolved { value, .. }| ((value * 1e4).round() / 1e4).to_string();
        let values = presets.each_ref().map(|settings| shown(settings.of(setting)));
        let default = match (&setting.start, &setting.alternative) {
            (Start::Preset, _) => values.join(" / "),
            (Start::Formula(usual), Some((switch, other))) => {
                format!("`{usual}`; with {switch}, `{other}`")
            }
            (Start::Formula(formula), None) => format!("`{formula}`"),
            _ => values[1].clone(),
        };
        let vanilla = setting.vanilla().map(|it| it.to_string());
        let cells = [
            &format!("`{}`", setting.name),
            &setting.meaning,
            &default,
            &setting.range_text(),
            &vanilla.unwrap_or_default(),
            setting.origin.label(),
        ];
        format!("| {} |\n", cells.join(" | "))
    };
    let old = page("docs/settings.md");
    let mut new = old.split(GENERATED_BELOW).next().unwrap().to_owned() + GENERATED_BELOW;
    for group in &table.groups {
        new += &format!("\n### {}\n\n", group.title);
        new +=
            "| Name | Meaning | Default | Range | Vanilla | Origin |\n|---|---|---|---|---|---|\n";
        new.extend(group.settings.iter().map(row));
    }
    assert_current("docs/settings.md", &new);
}

#[test]
fn the_scripts_page_names_every_feature_hook_and_offered_variable() {
    let text = page("docs/scripts.md");
    let lists = [
        ("features.toml", "features"),
        ("core/feature.toml", "hooks"),
        ("core/feature.toml", "offers"),
    ];
    for (file, list) in lists {
        let file = page(&format!("templates/{file}"));
        let list = file.split_once(&format!("\n{list} = [")).unwrap().1.split(']').next().unwrap();
        for name in list.split('"').skip(1).step_by(2) {
            assert!(text.contains(&format!("`{name}`")), "{name}");
        }
    }
}
