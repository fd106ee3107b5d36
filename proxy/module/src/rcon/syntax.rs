//! As much of the game's command syntax as it takes to place a name, and to follow `execute`.

/// Where a scan of a command stands.
#[derive(Clone, Copy, Default)]
struct Scan {
    depth: usize,
    quote: Option<char>,
    is_escaped: bool,
    /// Whether the argument began with `@`.
    is_selector: bool,
    is_inside_argument: bool,
}

impl Scan {
    /// Returns whether `c` ends an argument.
    fn read(&mut self, c: char) -> bool {
        match (self.quote, c) {
            (Some(_), _) if self.is_escaped => self.is_escaped = false,
            (Some(_), '\\') => self.is_escaped = true,
            (Some(quote), _) => self.quote = (c != quote).then_some(quote),
            (None, ' ') if self.depth == 0 => {
                *self = Self::default();
                return true;
            }
            // The apostrophe in `say It's you` opens nothing.
            (None, '"' | '\'') if self.depth > 0 || !self.is_inside_argument => {
                self.quote = Some(c);
            }
            (None, '@') if !self.is_inside_argument => self.is_selector = true,
            (None, '[' | '{') => self.depth += 1,
            (None, ']' | '}') => self.depth = self.depth.saturating_sub(1),
            (None, _) => {}
        }
        self.is_inside_argument = true;
        false
    }
}

/// Appends a player's name so that it means that player, and nothing more, where it stands.
pub(super) fn write_name(command: &mut String, name: &str) {
    let mut scan = Scan::default();
    command.chars().for_each(|c| _ = scan.read(c));
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.+".contains(&byte));
    let written = match scan {
        _ if name.contains('@') && ends_in_message(command) => selector(name),
        Scan { quote: Some(quote), .. } => escaped(name, quote),
        // Quotes would not do: the game reads a UUID through them, and keeps them in a score's name.
        Scan { depth: 0, .. } if !is_word || is_misread_as_argument(name) => selector(name),
        Scan { depth: 0, .. } => name.to_owned(),
        Scan { is_selector: true, .. } if is_word => name.to_owned(),
        _ if is_word
            && !(command.trim_end().ends_with([':', '=']) && is_misread_as_value(name)) =>
        {
            name.to_owned()
        }
        _ => format!("\"{}\"", escaped(name, '"')),
    };
    command.push_str(&written);
}

/// Matches the player of exactly this name.
pub(super) fn selector(name: &str) -> String {
    format!("@a[name=\"{}\",limit=1]", escaped(name, '"'))
}

/// In a message the game expands every selector, whatever quotes or brackets are around it.
fn ends_in_message(line: &str) -> bool {
    const SPEAKING: [&str; 10] =
        ["ban", "ban-ip", "kick", "me", "msg", "say", "teammsg", "tell", "tm", "w"];
    commands_in(line)
        .last()
        .is_some_and(|(_, name)| SPEAKING.contains(&name.trim_start_matches("minecraft:")))
}

/// The game takes `1-2-3-4-5` for a UUID, and [`commands_in`] would take `run` for the keyword.
fn is_misread_as_argument(name: &str) -> bool {
    name == "run" || name.matches('-').count() == 4
}

/// In SNBT it would be a number, a flag or an error.
fn is_misread_as_value(name: &str) -> bool {
    !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        || ["true", "false"].iter().any(|flag| flag.eq_ignore_ascii_case(name))
}

fn escaped(text: &str, quote: char) -> String {
    text.replace('\\', r"\\").replace(quote, &format!("\\{quote}"))
}

/// Each argument of a line, with the byte at which it starts.
fn arguments(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut scan, mut start) = (Scan::default(), 0);
    let ends = line.char_indices().filter(move |(_, c)| scan.read(*c)).map(|(at, _)| at);
    ends.chain([line.len()]).map(move |end| {
        let start = std::mem::replace(&mut start, end + 1);
        (start, &line[start..end])
    })
}

/// The first word of a line, and each that a `run` leads to, with the byte at which it starts.
pub fn commands_in(line: &str) -> Vec<(usize, &str)> {
    let (mut found, mut arguments) = (Vec::new(), arguments(line));
    while let Some((start, name)) = arguments.next() {
        found.push((start, name));
        let leads_on = matches!(name.trim_start_matches("minecraft:"), "execute" | "return");
        if !leads_on || !arguments.any(|(_, word)| word == "run") {
            break;
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_written_to_suit_its_place() {
        for (before, name, written) in [
            ("give ", ".Pebble", ".Pebble"),
            ("give ", "a-b", "a-b"),
            ("give ", "007", "007"),
            ("give ", "@a", r#"@a[name="@a",limit=1]"#),
            ("give ", "1-2-3-4-5", r#"@a[name="1-2-3-4-5",limit=1]"#),
            ("scoreboard players reset ", "*", r#"@a[name="*",limit=1]"#),
            ("say It's ", r#"a"]\"#, r#"@a[name="a\"]\\",limit=1]"#),
            (r#"tellraw @a "\"Hi "#, r#"a"'\"#, r#"a\"'\\"#),
            ("tellraw @a {text:'Hi ", r#"a"'"#, r#"a"\'"#),
            ("kill @e[tag=", "007", "007"),
            ("kill @e[name=", "a,b]", r#""a,b]""#),
            ("give @r player_head[profile=", "Alex", "Alex"),
            ("give @r player_head[profile=", ".Pebble", r#"".Pebble""#),
            ("give @r stone[custom_data={by:", "true", r#""true""#),
            ("say [", ".Pebble", ".Pebble"),
            ("say [", "@e", r#"@a[name="@e",limit=1]"#),
            ("execute run say \"", "x@a", r#"@a[name="x@a",limit=1]"#),
        ] {
            let mut command = before.to_owned();
            write_name(&mut command, name);
            assert_eq!(command, format!("{before}{written}"));
        }
    }

    #[test]
    fn only_a_run_of_execute_leads_to_a_command() {
        let names = |line| Vec::from_iter(commands_in(line).into_iter().map(|(_, name)| name));
        assert_eq!(names("say run give"), ["say"]);
        assert_eq!(names("execute if entity Alex"), ["execute"]);
        assert_eq!(names(r#"execute as @a[name="a run b"] run say run give"#), ["execute", "say"]);
        assert_eq!(
            names("execute at @r run return run give @s tnt"),
            ["execute", "return", "give"]
        );
        assert_eq!(commands_in("execute run clear"), [(0, "execute"), (12, "clear")]);
    }
}
