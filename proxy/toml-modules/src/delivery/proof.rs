//! Which commands the backend can confirm, so that money may move on them.

use vestibule_api::{RconCommand, RconTemplate, Value};

/// The game's own commands, whose receipts are true. A plugin's claims success whatever happens.
const GAME_COMMANDS: &str = "\
    advancement attribute ban ban-ip banlist bossbar clear clone compute damage data \
    datapack debug defaultgamemode deop dialog difficulty effect enchant execute \
    experience fetchprofile fill fillbiome forceload function gamemode gamerule give help \
    item jfr kick kill list locate loot me msg op pardon pardon-ip particle perf place \
    playsound posteffect publish random recipe reload return ride rotate save-all save-off \
    save-on say schedule scoreboard seed setblock setidletimeout setworldspawn spawnpoint \
    spectate spreadplayers stop stopsound stopwatch summon swing tag team teammsg teleport \
    tell tellraw test tick time title tm tp transfer trigger unpublish version w waypoint \
    weather whitelist worldborder xp";

pub(super) fn is_of_the_game(command: &RconCommand) -> bool {
    GAME_COMMANDS.split(' ').any(|name| name == command.last_command())
}

/// On Paper a plugin may have taken the name of one of the game's commands.
pub(super) fn with_receipt(command: RconCommand) -> RconCommand {
    if is_of_the_game(&command) { command.namespaced() } else { command }
}

/// Why an `rcon` action could never confirm a list that moves value, if it could not.
pub(crate) fn why_unconfirmable(
    template: &RconTemplate,
    expect: Option<&str>,
) -> Option<&'static str> {
    let command = template.fill(|_| Some(Value::Integer(1))).ok()?;
    match expect {
        None if !is_of_the_game(&command) => Some(
            "this list charges, pays or spends, and nothing would confirm its `rcon`, which is not \
             one of the game's own commands; add `expect` with words that it prints when it works, \
             or `expect = \"\"` if it then prints nothing",
        ),
        Some(words) if only_prints(&command) && !words.contains(char::is_numeric) => Some(
            "this list charges, pays or spends on the words of a reply, which may be another RCON \
             client's; ask with `execute if`, which fails when the answer is no",
        ),
        _ => None,
    }
}

/// Whether it succeeds whatever its answer is.
fn only_prints(command: &RconCommand) -> bool {
    let has_word = |word| command.as_str().split(' ').any(|it| it == word);
    match command.last_command() {
        "data" => has_word("get"),
        "tag" | "team" | "list" => has_word("list"),
        _ => false,
    }
}
