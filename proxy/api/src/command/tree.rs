//! Every module's commands: parsing, completion, and the part that one player may see.

use std::collections::HashSet;

use super::{Argument, Node};
use crate::runtime::Handler;
use crate::{Call, Permission, Player, Text, tr};

/// More would not fit the client's list.
const MAX_SUGGESTIONS: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct CommandTree {
    roots: Vec<Node>,
    /// Their names and aliases.
    taken: HashSet<String>,
}

/// A command as the client is told of it.
#[derive(Clone, Debug, PartialEq, Hash)]
#[doc(hidden)]
pub struct CommandNode {
    pub name: String,
    pub kind: CommandKind,
    pub executable: bool,
    /// Whether the client should ask us for completions.
    pub suggests: bool,
    pub children: Vec<CommandNode>,
}

/// Arguments are plain strings to the client, so it never signs our commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum CommandKind {
    Literal,
    Word,
    /// A word that may have signs in it that the client allows in no other, as `$2,500` has.
    Number,
    Rest,
}

#[derive(Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Completion {
    /// The byte of the line at which the words would go.
    pub start: usize,
    pub words: Vec<String>,
}

/// What a line comes to.
pub(crate) struct Reading<'a> {
    /// Its handler, or what to tell the player.
    pub(crate) result: Result<(&'a Handler, Call), Text>,
    /// Whether it got as far as a word that only staff may use.
    pub(crate) is_for_staff: bool,
}

type Online<'a> = &'a dyn Fn() -> Vec<Player>;

impl CommandTree {
    /// Fails with the name that is taken or cannot be typed.
    pub(crate) fn add(&mut self, root: Node) -> Result<(), String> {
        let unusable = |name: &&String| {
            root.argument.is_some()
                || name.is_empty()
                || name.contains(' ')
                || self.taken.contains(*name)
        };
        match root.names.iter().find(unusable) {
            Some(name) => Err(name.clone()),
            None => {
                self.taken.extend(root.names.iter().cloned());
                self.roots.push(root);
                Ok(())
            }
        }
    }

    pub(crate) fn remove(&mut self, name: &str) {
        for root in self.roots.extract_if(.., |root| root.names.iter().any(|other| other == name)) {
            self.taken.retain(|taken| !root.names.contains(taken));
        }
    }

    /// The first words that are ours for this player, whether or not they may use them.
    pub(crate) fn names_for(&self, player: &Player) -> impl Iterator<Item = &str> {
        let roots = self.roots.iter().filter(|root| root.exists_for(player));
        roots.flat_map(|root| &root.names).map(String::as_str)
    }

    pub(crate) fn permissions(&self) -> Vec<Permission> {
        let (mut found, mut nodes) = (Vec::new(), Vec::from_iter(&self.roots));
        while let Some(node) = nodes.pop() {
            found.extend(node.permission);
            nodes.extend(&node.children);
        }
        found
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.roots.iter().flat_map(|root| &root.names)
    }

    /// Reads a line without its slash.
    pub(crate) fn read(&self, player: &Player, line: &str, online: Online<'_>) -> Reading<'_> {
        let mut walk = self.start(player);
        walk.call.line = Some(line.trim().to_owned());
        let handler = walk.follow(line, online).and_then(|()| {
            walk.node.and_then(|node| node.handler.as_ref()).ok_or_else(|| walk.usage())
        });
        Reading { is_for_staff: walk.is_for_staff, result: handler.map(|found| (found, walk.call)) }
    }

    pub(crate) fn complete(&self, player: &Player, line: &str, online: Online<'_>) -> Completion {
        let start = line.rfind(' ').map_or(0, |space| space + 1);
        let (done, typed) = line.split_at(start);
        let mut walk = self.start(player);
        if walk.follow(done, online).is_err() {
            return Completion { start, words: Vec::new() };
        }
        let typed = typed.to_lowercase();
        let words = walk.choices().flat_map(|node| match &node.argument {
            Some(argument) => argument.suggestions(player, online),
            None => node.names.clone(),
        });
        let words = words.filter(|word| word.to_lowercase().starts_with(&typed));
        Completion { start, words: words.take(MAX_SUGGESTIONS).collect() }
    }

    pub(crate) fn visible_to(&self, player: &Player) -> Vec<CommandNode> {
        describe(&self.roots, player)
    }

    fn start(&self, player: &Player) -> Walk<'_> {
        let call = Call::new(player);
        Walk { node: None, next: &self.roots, path: Vec::new(), call, is_for_staff: false }
    }
}

/// How far a line has been read.
struct Walk<'a> {
    node: Option<&'a Node>,
    next: &'a [Node],
    path: Vec<String>,
    call: Call,
    is_for_staff: bool,
}

impl<'a> Walk<'a> {
    fn follow(&mut self, line: &str, online: Online<'_>) -> Result<(), Text> {
        let mut rest = line.trim();
        while !rest.is_empty() {
            rest = self.step(rest, online)?.trim_start();
        }
        Ok(())
    }

    /// Reads one word, and returns what follows it.
    fn step<'l>(&mut self, line: &'l str, online: Online<'_>) -> Result<&'l str, Text> {
        let (word, mut rest) = line.split_once(' ').unwrap_or((line, ""));
        let lowered = word.to_lowercase();
        let literal = |node: &&Node| node.argument.is_none() && node.names.contains(&lowered);
        let node = self.next.iter().find(literal);
        let node = node.or_else(|| self.choices().find(|node| node.argument.is_some()));
        let node = node.ok_or_else(|| self.usage())?;
        self.is_for_staff |= node.permission.is_some_and(|permission| !permission.is_default());
        if !node.allows(&self.call.player) {
            return Err(tr!("vestibule.command.forbidden"));
        }
        if let Some(argument) = &node.argument {
            let typed = if argument.kind() == CommandKind::Rest { line } else { word };
            rest = &line[typed.len()..];
            let value = argument.parse(&self.call.player, typed, online)?;
            self.call = self.call.clone().with(&node.names[0], value);
        }
        self.path.push(node.label());
        (self.node, self.next) = (Some(node), &node.children);
        Ok(rest)
    }

    fn choices(&self) -> impl Iterator<Item = &'a Node> {
        self.next.iter().filter(|node| node.is_useful_to(&self.call.player))
    }

    fn usage(&self) -> Text {
        let choices: Vec<_> = self.choices().map(Node::label).collect();
        if choices.is_empty() && self.node.is_some_and(|node| node.handler.is_none()) {
            return tr!("vestibule.command.forbidden");
        }
        let usage = format!("/{} {}", self.path.join(" "), choices.join(" | "));
        tr!("vestibule.command.usage", usage = usage.trim_end())
    }
}

impl Node {
    fn allows(&self, player: &Player) -> bool {
        self.exists_for(player) && self.permission.is_none_or(|permission| player.can(permission))
    }

    /// Whether they may use it, and it leads to anything that they may use.
    fn is_useful_to(&self, player: &Player) -> bool {
        let leads_on = || self.children.iter().any(|child| child.is_useful_to(player));
        self.allows(player) && (self.handler.is_some() || leads_on())
    }

    fn exists_for(&self, player: &Player) -> bool {
        self.conditions.iter().all(|holds| holds(player))
    }

    fn label(&self) -> String {
        let name = &self.names[0];
        if self.argument.is_some() { format!("<{name}>") } else { name.clone() }
    }
}

fn describe(nodes: &[Node], player: &Player) -> Vec<CommandNode> {
    let allowed = nodes.iter().filter(|node| node.is_useful_to(player));
    let named = allowed.flat_map(|node| node.names.iter().map(move |name| (name, node)));
    named
        .map(|(name, node)| CommandNode {
            name: name.clone(),
            kind: node.argument.as_ref().map_or(CommandKind::Literal, Argument::kind),
            executable: node.handler.is_some(),
            suggests: node.argument.as_ref().is_some_and(|argument| argument.has_suggestions()),
            children: describe(&node.children, player),
        })
        .collect()
}
