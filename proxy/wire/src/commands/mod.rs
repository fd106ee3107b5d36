//! The command tree that a client completes from. Each packet replaces the whole tree, so ours is
//! merged into the backend's every time.

use azalea_registry::{Registry, builtin::CommandArgumentKind as Parser};
use bytes::BufMut;
use vestibule_api::runtime::{CommandKind, CommandNode, Completion};

use crate::decode::{Decoded, MAX_STRING, Reader};
use crate::id::{clientbound_play as to, serverbound_play};
use crate::{BackendPlay, ClientPlay, Error, Frame, Malformed, Writer, encode::Encode};

const KIND: u8 = 0b11;
const ROOT: u8 = 0;
const LITERAL: u8 = 1;
const ARGUMENT: u8 = 2;
const EXECUTABLE: u8 = 1 << 2;
const REDIRECTS: u8 = 1 << 3;
const SUGGESTS: u8 = 1 << 4;

/// Before the name of a backend's command, this reaches it even where one of ours has that name.
pub const BACKEND_PREFIX: &str = "backend:";

const SINGLE_WORD: u32 = 0;
const GREEDY_PHRASE: u32 = 2;

/// A backend's command tree, as it was sent. Keep it, to merge again when ours changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BackendCommands(pub(crate) Vec<u8>);

/// A client's request to complete what it has typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuggestionRequest {
    id: u32,
    typed: String,
}

impl SuggestionRequest {
    /// What was typed, without its slash.
    pub fn line(&self) -> &str {
        self.typed.strip_prefix('/').unwrap_or(&self.typed)
    }

    pub(crate) fn read(body: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self { id: body.varint()?, typed: body.string(MAX_STRING)?.to_owned() })
    }
}

impl Writer<'_, BackendPlay> {
    /// Passes on a request to complete a command of the backend's that has [`BACKEND_PREFIX`].
    pub fn suggest_unprefixed(&mut self, request: &SuggestionRequest) {
        self.packet(serverbound_play::COMMAND_SUGGESTION, |body| {
            body.put_varint(request.id);
            body.put_string(&request.typed.replacen(BACKEND_PREFIX, "", 1));
        });
    }
}

impl Writer<'_, ClientPlay> {
    /// Passes on the backend's frame of suggestions. If it answers `prefixed`, which was
    /// [passed on](Writer::suggest_unprefixed) shorter, it is moved to where the client typed.
    pub fn forward_suggestions(
        &mut self,
        frame: &Frame<'_>,
        prefixed: Option<&SuggestionRequest>,
    ) -> Result<(), Error> {
        let body = frame.body()?;
        let mut fields = Reader::new(&body);
        let (id, start) = (fields.varint()?, fields.varint()?);
        if prefixed.is_none_or(|request| request.id != id) {
            return self.forward(frame);
        }
        self.packet(to::COMMAND_SUGGESTIONS, |body| {
            body.put_varint(id);
            body.put_count(start as usize + BACKEND_PREFIX.len());
            body.put_slice(fields.rest());
        });
        Ok(())
    }

    /// Sends a tree of our commands alone.
    pub fn commands(&mut self, ours: &[CommandNode]) {
        let root = Node { flags: ROOT, children: Vec::new(), name: "", tail: &[] };
        self.tree(vec![root], 0, ours, &[]);
    }

    /// Sends the backend's tree with our commands added. Any of its own that has the name of one
    /// of those, or one that is `claimed`, moves behind [`BACKEND_PREFIX`].
    ///
    /// On an error nothing is written, and the backend's packet should be forwarded as it came.
    pub fn merged_commands(
        &mut self,
        backend: &BackendCommands,
        ours: &[CommandNode],
        claimed: &[String],
    ) -> Result<(), Error> {
        let (nodes, root) =
            read_tree(&backend.0).map_err(|cause| Error::Packet { packet: "commands", cause })?;
        self.tree(nodes, root, ours, claimed);
        Ok(())
    }

    /// Answers a request with a completion of its [`line`](SuggestionRequest::line).
    pub fn suggestions(&mut self, request: &SuggestionRequest, completion: &Completion) {
        let replaced = request.line().get(completion.start..).unwrap_or_default();
        let [typed, replaced] = [&request.typed, replaced].map(|text| text.encode_utf16().count());
        self.packet(to::COMMAND_SUGGESTIONS, |body| {
            body.put_varint(request.id);
            body.put_count(typed - replaced);
            body.put_count(replaced);
            body.put_list(&completion.words, |body, word| {
                let has_tooltip = false;
                body.put_string(word);
                body.put_bool(has_tooltip);
            });
        });
    }

    /// Our nodes go after the backend's, so that every index in those stays valid.
    fn tree(
        &mut self,
        mut theirs: Vec<Node<'_>>,
        root: usize,
        ours: &[CommandNode],
        claimed: &[String],
    ) {
        let names = || ours.iter().map(|command| &command.name).chain(claimed);
        let mut top = std::mem::take(&mut theirs[root].children);
        let mut appended = Appended { next: theirs.len(), bytes: Vec::new() };
        for child in &mut top {
            if names().any(|name| name == theirs[*child].name) {
                *child = appended.add_prefixed(&theirs[*child]);
            }
        }
        top.extend(ours.iter().map(|command| appended.add(command)));
        theirs[root].children = top;

        self.packet(to::COMMANDS, |body| {
            body.put_count(appended.next);
            for node in &theirs {
                body.put_u8(node.flags);
                body.put_list(node.children.iter().copied(), Encode::put_count);
                body.put_slice(node.tail);
            }
            body.put_slice(&appended.bytes);
            body.put_count(root);
        });
    }
}

struct Appended {
    next: usize,
    bytes: Vec<u8>,
}

impl Appended {
    /// Writes a copy of a node under another name, since others may redirect to the original.
    fn add_prefixed(&mut self, node: &Node<'_>) -> usize {
        let out = &mut self.bytes;
        out.put_u8(LITERAL | (node.flags & !KIND & !SUGGESTS));
        out.put_list(node.children.iter().copied(), Encode::put_count);
        if let (true, Ok(target)) = (node.flags & REDIRECTS != 0, Reader::new(node.tail).varint()) {
            out.put_varint(target);
        }
        out.put_string(&format!("{BACKEND_PREFIX}{}", node.name));
        self.next += 1;
        self.next - 1
    }

    /// Writes a node after its descendants, and returns its index.
    fn add(&mut self, node: &CommandNode) -> usize {
        let children: Vec<_> = node.children.iter().map(|child| self.add(child)).collect();
        let string_kind = match node.kind {
            CommandKind::Literal => None,
            CommandKind::Word => Some(SINGLE_WORD),
            CommandKind::Rest => Some(GREEDY_PHRASE),
        };
        let suggests = node.suggests && string_kind.is_some();
        let kind = if string_kind.is_some() { ARGUMENT } else { LITERAL };

        let out = &mut self.bytes;
        out.put_u8(
            kind | (u8::from(node.executable) * EXECUTABLE) | (u8::from(suggests) * SUGGESTS),
        );
        out.put_list(children, Encode::put_count);
        out.put_string(&node.name);
        if let Some(string_kind) = string_kind {
            out.put_varint(Parser::String.to_u32());
            out.put_varint(string_kind);
        }
        if suggests {
            out.put_string("minecraft:ask_server");
        }
        self.next += 1;
        self.next - 1
    }
}

/// One of the backend's nodes. It keeps its bytes, since azalea would lose the restricted flag.
struct Node<'a> {
    flags: u8,
    children: Vec<usize>,
    name: &'a str,
    /// Everything after the children.
    tail: &'a [u8],
}

/// The nodes and the index of the root, with every child index in range.
fn read_tree(bytes: &[u8]) -> Decoded<(Vec<Node<'_>>, usize)> {
    let mut body = Reader::new(bytes);
    let nodes = body.list(bytes.len(), |body| {
        let flags = body.u8()?;
        let children = body.list(bytes.len(), |body| Ok(body.varint()? as usize))?;
        let (name, tail) = body.spanned(|body| read_tail(body, flags))?;
        Ok(Node { flags, children, name, tail })
    })?;
    let root = body.varint()? as usize;
    body.finish()?;
    let indices = nodes.iter().flat_map(|node| &node.children).chain([&root]);
    if indices.max() >= Some(&nodes.len()) {
        return Err(Malformed::Invalid("node index"));
    }
    Ok((nodes, root))
}

/// Passes over the rest of a node, and returns its name.
fn read_tail<'a>(body: &mut Reader<'a>, flags: u8) -> Decoded<&'a str> {
    if flags & REDIRECTS != 0 {
        body.varint()?;
    }
    let name = match flags & KIND {
        LITERAL | ARGUMENT => body.string(MAX_STRING)?,
        _ => "",
    };
    if flags & KIND == ARGUMENT {
        skip_parser(body)?;
        if flags & SUGGESTS != 0 {
            body.prefixed()?;
        }
    }
    Ok(name)
}

/// A parser's properties have no length, so one unknown parser hides the rest of the tree.
fn skip_parser(body: &mut Reader<'_>) -> Decoded<()> {
    let id = body.varint()?;
    let length = match Parser::from_u32(id).ok_or(Malformed::UnknownArgumentType(id))? {
        // A flag each for a minimum and a maximum, then those that are present.
        Parser::Float | Parser::Integer => 4 * (body.u8()? & 0b11).count_ones(),
        Parser::Double | Parser::Long => 8 * (body.u8()? & 0b11).count_ones(),
        Parser::String | Parser::Entity | Parser::ScoreHolder => 1,
        Parser::Time => 4,
        Parser::ResourceOrTag
        | Parser::ResourceOrTagKey
        | Parser::Resource
        | Parser::ResourceKey
        | Parser::ResourceSelector => body.varint()?,
        _ => 0,
    };
    body.take(length as usize).map(drop)
}

#[cfg(test)]
mod tests;
