use crate::sandbox::Sandbox;

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::new()
            .run(&format!("completions {shell}"))
            .ok()
            .says("uninstall")
            .says("fatigue-burn");
    }
}
