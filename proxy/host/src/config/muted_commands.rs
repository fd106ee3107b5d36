//! What a mute holds back of the backend's commands.

use serde::Deserialize;

/// The game's commands that run the one after their word `run`.
const RUNNERS: [&str; 2] = ["execute", "return"];

/// An entry of `muted-commands`: the words that a command begins with.
#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(crate) struct MutedCommand {
    name: String,
    subcommand: Vec<String>,
}

impl TryFrom<String> for MutedCommand {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut words = text.split_whitespace();
        let name = words.next().map(bare).filter(|name| !name.is_empty());
        let name = name.ok_or("this is not a command's name")?.to_owned();
        Ok(Self { name, subcommand: words.map(str::to_owned).collect() })
    }
}

impl MutedCommand {
    /// A command with nothing after it carries no words.
    fn covers(&self, name: &str, arguments: &[&str]) -> bool {
        self.name.eq_ignore_ascii_case(bare(name))
            && arguments.len() > self.subcommand.len()
            && self.subcommand.iter().zip(arguments).all(|(a, b)| a.eq_ignore_ascii_case(b))
    }
}

/// Whether a line for the backend carries words. `aliases_of` gives a command's other names.
pub(crate) fn speaks<'a>(
    muted: &[MutedCommand],
    line: &str,
    aliases_of: impl Fn(&str) -> Vec<&'a str>,
) -> bool {
    let words = Vec::from_iter(line.split_whitespace());
    let Some(first) = words.first() else { return false };
    let runs = RUNNERS.iter().any(|runner| runner.eq_ignore_ascii_case(bare(first)));
    // A player may be called `run`, so any of them may be the one.
    let inner = (1..words.len()).filter(|&index| runs && words[index - 1] == "run");
    let starts = Vec::from_iter([0].into_iter().chain(inner));
    starts.len() > crate::limits::NESTED_COMMANDS
        || starts.into_iter().any(|start| {
            let (name, arguments) = (words[start], &words[start + 1..]);
            let is_muted = |name: &str| muted.iter().any(|it| it.covers(name, arguments));
            is_muted(name) || aliases_of(bare(name)).into_iter().any(is_muted)
        })
}

/// Without a slash, or a namespace such as `minecraft:`.
fn bare(name: &str) -> &str {
    name.trim_start_matches('/').rsplit(':').next().unwrap_or_default()
}
