# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_rf_gen_global_optspecs
    string join \n code-page= h/help V/version
end

function __fish_rf_gen_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_rf_gen_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_rf_gen_using_subcommand
    set -l cmd (__fish_rf_gen_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c rf-gen -n "__fish_rf_gen_needs_command" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_needs_command" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -s V -l version -d 'Print version'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "derive" -d 'Print every setting that follows from a preset and your changes'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "simulate" -d 'See how settings play, by running the mod\'s scripts in a model of the game'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "test" -d 'Play scenes in the simulator, and fail if a goal is missed or a script goes wrong'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "tune" -d 'Find the settings for what you want, such as a run of 60 seconds'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "build" -d 'Write the mod\'s files into a folder'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "package" -d 'Write a zip for Mod Organizer 2, Vortex, Wrye Bash or OBMM'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "install" -d 'Put the mod into the game and activate it, keeping what it replaces'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "uninstall" -d 'Take out what install put in, and put back what it replaced'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "check" -d 'Find out why the mod is not working'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "repair" -d 'Remove leftover fatigue drains from saves, keeping a backup'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "inspect" -d 'Explain a save\'s fatigue bar, or show what a plugin holds'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "templates" -d 'Write out the mod\'s scripts, to change them and build with --templates'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "completions" -d 'Print a script that completes rf-gen\'s commands in your shell'
complete -c rf-gen -n "__fish_rf_gen_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l format -d 'How to print: `toml` gives a file for --config' -r -f -a "table\t''
json\t''
toml\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l templates -d 'Your own features: each folder in it is added, or replaces the built-in one of its name' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l preset -d 'The starting point; realism tires a runner less than normal does [default: normal]' -r -f -a "easy\t''
normal\t''
hard\t''
realism\t''
original\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l config -d 'A TOML file of `name = value` lines, or an edited RealisticFatigue.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l fatigue-burn -d 'What effort costs: fatigue per second of running with no load (0 to 50)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l encumb-mult -d 'How much you can carry: a full load, in body weights (0.5 to 2)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l run-mult -d 'How many times faster than a walk the fastest run is (2 to 8)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l set -d 'Any setting that `rf-gen derive` lists; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -l explain -d 'Show each setting\'s meaning, range and formula, and who chose it'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand derive" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l activity -d 'What the character does; without it, the presets are compared' -r -f -a "stand\t''
sit\t''
walk\t''
run\t''
swim\t''
fight\t''
ride\t''
jump\t''
sneak\t''
backpedal\t''
sprint\t''
cast\t''
shoot\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l scene -d 'Play a scene, and compare it with its goals: a .toml file, a name such as duel, or all' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l trace -d 'Follow a script expression through the scene, such as "player.GetAV Fatigue"; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l fps -d 'The scene\'s frames a second [default: its own]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l slope -d 'How steep the ground is, as 0.2 or 20%; negative is downhill' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l seconds -d 'How long the activity lasts [default: until exhaustion, or 600]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l seed -d 'Another number gives other random trips and staggers' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l data -d 'Run the mod as it is in this folder, with its INI' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l plot -d 'Also draw the chart into this file' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l save -d 'Take attributes, skills, wounds, load and weapon from this save' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l character -d 'A TOML file with these flags\' names as keys, and also Speed, Luck, skills and a weapon' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l strength -d 'Raises the bar and what can be carried [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l endurance -d 'Raises the bar and its return [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l agility -d 'Raises the bar and makes trips rarer [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l willpower -d 'Raises the bar [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l athletics -d 'Each 25 makes running cheaper [default: 5]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l load -d 'Weight carried [default: 100]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l health -d 'The share of health that is left, as 0.5 or 50% [default: 100%]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l templates -d 'Your own features: each folder in it is added, or replaces the built-in one of its name' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l preset -d 'The starting point; realism tires a runner less than normal does [default: normal]' -r -f -a "easy\t''
normal\t''
hard\t''
realism\t''
original\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l config -d 'A TOML file of `name = value` lines, or an edited RealisticFatigue.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l fatigue-burn -d 'What effort costs: fatigue per second of running with no load (0 to 50)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l encumb-mult -d 'How much you can carry: a full load, in body weights (0.5 to 2)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l run-mult -d 'How many times faster than a walk the fastest run is (2 to 8)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l set -d 'Any setting that `rf-gen derive` lists; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l game -d 'The folder that holds Oblivion.exe' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l user-dir -d 'Your Windows user folder, such as C:\\Users\\Zoe, which holds AppData and Documents' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l mo2 -d 'The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l profile -d 'Its profile [default: the selected one]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -l latest -d 'The same, from the newest save'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand simulate" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l seed -d 'Another number draws other casts, and gives other luck' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l fps -d 'Frames a second [default: each scene\'s own]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l format -d 'How to print' -r -f -a "table\t''
json\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l templates -d 'Your own features: each folder in it is added, or replaces the built-in one of its name' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l preset -d 'The starting point; realism tires a runner less than normal does [default: normal]' -r -f -a "easy\t''
normal\t''
hard\t''
realism\t''
original\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l config -d 'A TOML file of `name = value` lines, or an edited RealisticFatigue.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l fatigue-burn -d 'What effort costs: fatigue per second of running with no load (0 to 50)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l encumb-mult -d 'How much you can carry: a full load, in body weights (0.5 to 2)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l run-mult -d 'How many times faster than a walk the fastest run is (2 to 8)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l set -d 'Any setting that `rf-gen derive` lists; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand test" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l runs-for -d 'How long a run lasts, from rested to exhausted' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l refills-in -d 'How long an empty bar takes to fill, standing' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l walks-with -d 'The heaviest load with which you can walk for ever' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l format -d 'How to print: `toml` gives a file for --config' -r -f -a "table\t''
json\t''
toml\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l save -d 'Take attributes, skills, wounds, load and weapon from this save' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l character -d 'A TOML file with these flags\' names as keys, and also Speed, Luck, skills and a weapon' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l strength -d 'Raises the bar and what can be carried [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l endurance -d 'Raises the bar and its return [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l agility -d 'Raises the bar and makes trips rarer [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l willpower -d 'Raises the bar [default: 40]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l athletics -d 'Each 25 makes running cheaper [default: 5]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l load -d 'Weight carried [default: 100]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l health -d 'The share of health that is left, as 0.5 or 50% [default: 100%]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l templates -d 'Your own features: each folder in it is added, or replaces the built-in one of its name' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l preset -d 'The starting point; realism tires a runner less than normal does [default: normal]' -r -f -a "easy\t''
normal\t''
hard\t''
realism\t''
original\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l config -d 'A TOML file of `name = value` lines, or an edited RealisticFatigue.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l fatigue-burn -d 'What effort costs: fatigue per second of running with no load (0 to 50)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l encumb-mult -d 'How much you can carry: a full load, in body weights (0.5 to 2)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l run-mult -d 'How many times faster than a walk the fastest run is (2 to 8)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l set -d 'Any setting that `rf-gen derive` lists; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l game -d 'The folder that holds Oblivion.exe' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l user-dir -d 'Your Windows user folder, such as C:\\Users\\Zoe, which holds AppData and Documents' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l mo2 -d 'The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l profile -d 'Its profile [default: the selected one]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -l latest -d 'The same, from the newest save'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand tune" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l out -d 'The folder to write into, laid out like the game\'s Data folder' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l language -d 'The language of your edition of the game, for all that the mod says there [default: en]' -r -f -a "en\t''
de\t''
fr\t''
es\t''
it\t''
pl\t''
ru\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l templates -d 'Your own features: each folder in it is added, or replaces the built-in one of its name' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l preset -d 'The starting point; realism tires a runner less than normal does [default: normal]' -r -f -a "easy\t''
normal\t''
hard\t''
realism\t''
original\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l config -d 'A TOML file of `name = value` lines, or an edited RealisticFatigue.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l fatigue-burn -d 'What effort costs: fatigue per second of running with no load (0 to 50)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l encumb-mult -d 'How much you can carry: a full load, in body weights (0.5 to 2)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l run-mult -d 'How many times faster than a walk the fastest run is (2 to 8)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l set -d 'Any setting that `rf-gen derive` lists; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l all -d 'Build easy, normal and hard, each into a folder of its name'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -l settings-only -d 'Write only RFSettings-PRESET.esp, which has no scripts and needs no OBSE'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand build" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l out -d 'The archive to write' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l language -d 'The language of your edition of the game, for all that the mod says there [default: en]' -r -f -a "en\t''
de\t''
fr\t''
es\t''
it\t''
pl\t''
ru\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l templates -d 'Your own features: each folder in it is added, or replaces the built-in one of its name' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l preset -d 'The starting point; realism tires a runner less than normal does [default: normal]' -r -f -a "easy\t''
normal\t''
hard\t''
realism\t''
original\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l config -d 'A TOML file of `name = value` lines, or an edited RealisticFatigue.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l fatigue-burn -d 'What effort costs: fatigue per second of running with no load (0 to 50)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l encumb-mult -d 'How much you can carry: a full load, in body weights (0.5 to 2)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l run-mult -d 'How many times faster than a walk the fastest run is (2 to 8)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l set -d 'Any setting that `rf-gen derive` lists; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand package" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l language -d 'The language of your edition of the game, for all that the mod says there [default: en]' -r -f -a "en\t''
de\t''
fr\t''
es\t''
it\t''
pl\t''
ru\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l game -d 'The folder that holds Oblivion.exe' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l user-dir -d 'Your Windows user folder, such as C:\\Users\\Zoe, which holds AppData and Documents' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l mo2 -d 'The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l profile -d 'Its profile [default: the selected one]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l templates -d 'Your own features: each folder in it is added, or replaces the built-in one of its name' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l preset -d 'The starting point; realism tires a runner less than normal does [default: normal]' -r -f -a "easy\t''
normal\t''
hard\t''
realism\t''
original\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l config -d 'A TOML file of `name = value` lines, or an edited RealisticFatigue.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l fatigue-burn -d 'What effort costs: fatigue per second of running with no load (0 to 50)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l encumb-mult -d 'How much you can carry: a full load, in body weights (0.5 to 2)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l run-mult -d 'How many times faster than a walk the fastest run is (2 to 8)' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l set -d 'Any setting that `rf-gen derive` lists; may be repeated' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -l dry-run -d 'Show the plan, and change nothing'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand install" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand uninstall" -l game -d 'The folder that holds Oblivion.exe' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand uninstall" -l user-dir -d 'Your Windows user folder, such as C:\\Users\\Zoe, which holds AppData and Documents' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand uninstall" -l mo2 -d 'The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand uninstall" -l profile -d 'Its profile [default: the selected one]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand uninstall" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand uninstall" -l dry-run -d 'Show the plan, and change nothing'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand uninstall" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand check" -l format -d 'How to print' -r -f -a "table\t''
json\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand check" -l game -d 'The folder that holds Oblivion.exe' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand check" -l user-dir -d 'Your Windows user folder, such as C:\\Users\\Zoe, which holds AppData and Documents' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand check" -l mo2 -d 'The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand check" -l profile -d 'Its profile [default: the selected one]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand check" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand check" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l output -d 'Write to a new file, with a copy of the co-save, and leave the original alone' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l format -d 'How to print' -r -f -a "table\t''
json\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l clear -d 'Also clear harm that nothing explains on these of the player\'s values, such as Speed,Strength' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l data -d 'The game\'s Data folder, to name the active effects that change the bar [default: found]' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l game -d 'The folder that holds Oblivion.exe' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l user-dir -d 'Your Windows user folder, such as C:\\Users\\Zoe, which holds AppData and Documents' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l mo2 -d 'The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l profile -d 'Its profile [default: the selected one]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l latest -d 'Only the newest save: of those named, or else in the game\'s save folder'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l recursive -d 'Also go into the subfolders of a folder, such as Wrye Bash\'s profiles'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l dry-run -d 'Show what would change, and write nothing; with no PATH, for all the game\'s saves'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l undo -d 'Put back the backup of the last repair'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l all-actors -d 'Also clear script drains on the Fatigue of living NPCs and creatures'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l restore -d 'Also refill the player\'s bar'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l fix-max -d 'Set the bar\'s max modifier to what those effects add up to'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -l fix-animations -d 'Also reset the timer that freezes fires and doors in a long game'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand repair" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l data -d 'For a save: the game\'s Data folder, to name the active effects [default: found]' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l script -d 'For a plugin: show this script\'s source beside its disassembly' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l format -d 'How to print' -r -f -a "table\t''
json\t''"
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l game -d 'The folder that holds Oblivion.exe' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l user-dir -d 'Your Windows user folder, such as C:\\Users\\Zoe, which holds AppData and Documents' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l mo2 -d 'The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l profile -d 'Its profile [default: the selected one]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -l latest -d 'The newest save in the game\'s save folder'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand inspect" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand templates" -l out -d 'The folder to write into' -r -F
complete -c rf-gen -n "__fish_rf_gen_using_subcommand templates" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand templates" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand completions" -l code-page -d 'The code page of your game\'s text, such as 1251 for Russian [default: your language\'s]' -r
complete -c rf-gen -n "__fish_rf_gen_using_subcommand completions" -s h -l help -d 'Print help'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "derive" -d 'Print every setting that follows from a preset and your changes'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "simulate" -d 'See how settings play, by running the mod\'s scripts in a model of the game'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "test" -d 'Play scenes in the simulator, and fail if a goal is missed or a script goes wrong'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "tune" -d 'Find the settings for what you want, such as a run of 60 seconds'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "build" -d 'Write the mod\'s files into a folder'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "package" -d 'Write a zip for Mod Organizer 2, Vortex, Wrye Bash or OBMM'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "install" -d 'Put the mod into the game and activate it, keeping what it replaces'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "uninstall" -d 'Take out what install put in, and put back what it replaced'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "check" -d 'Find out why the mod is not working'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "repair" -d 'Remove leftover fatigue drains from saves, keeping a backup'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "inspect" -d 'Explain a save\'s fatigue bar, or show what a plugin holds'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "templates" -d 'Write out the mod\'s scripts, to change them and build with --templates'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "completions" -d 'Print a script that completes rf-gen\'s commands in your shell'
complete -c rf-gen -n "__fish_rf_gen_using_subcommand help; and not __fish_seen_subcommand_from derive simulate test tune build package install uninstall check repair inspect templates completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
