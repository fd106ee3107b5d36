use azalea_protocol::packets::game::{
    ServerboundChatAck, ServerboundConfigurationAcknowledged, ServerboundContainerClose,
    ServerboundKeepAlive,
};
use bytes::BufMut;

use crate::decode::{self, Decoded, MAX_STRING, Reader};
use crate::id::{clientbound_play as from, serverbound_play as to};
use crate::{BackendCommands, Chat, ClientInformation, Error, Frame, Interest, Reason, Writer};
use crate::{Malformed, PackOrder, accounts::NAMING_PLAYERS, encode::Encode, show::SIDEBAR_SLOT};

/// The phase in which the player is in the backend's world.
#[derive(Debug)]
pub enum BackendPlay {}

/// What a backend says during [`BackendPlay`].
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum FromBackendPlay {
    /// The player has entered its world, as this entity.
    Login { entity: i32 },
    /// The player respawns or changes dimension, which closes any menu or dialog.
    Respawn,
    /// A bundle opens, or the open one closes.
    BundleDelimiter,
    /// Everything that it sends after this is configuration.
    StartConfiguration,
    /// It kicks the player.
    Disconnect(Reason),
    /// It wants this id back.
    KeepAlive(u64),
    /// Its whole command tree.
    Commands(BackendCommands),
    /// It completes a command.
    Suggestions,
    /// An entity took damage.
    Damage { entity: i32 },
    /// The player's health, in half hearts.
    Health(f32),
    /// It shows this objective in the sidebar, or none.
    Sidebar(Option<String>),
    /// It removes an objective, and so empties any slot that shows it.
    ObjectiveRemoved(String),
    /// It writes to the action bar.
    ActionBar,
    /// It sets the tab list's header and footer, or empties both.
    TabList(Option<crate::BackendTabList>),
    /// It opens a container, a book or a sign.
    OpenScreen,
    /// It closes whatever screen is open.
    CloseScreen,
    /// It shows a dialog.
    ShowDialog,
    /// It closes whatever dialog is open.
    ClearDialog,
    /// It pushes or pops a resource pack.
    Pack(PackOrder),
    /// Nothing that the proxy looks at.
    Other,
}

impl FromBackendPlay {
    /// The frames that can read as more than [`Other`](Self::Other), and those that
    /// [`Writer::forward_for_accounts`] may rewrite.
    pub const INTEREST: Interest = Self::READ.union(NAMING_PLAYERS);

    const READ: Interest = Interest::of(&[
        from::RESOURCE_PACK_PUSH,
        from::RESOURCE_PACK_POP,
        from::LOGIN,
        from::RESPAWN,
        from::BUNDLE_DELIMITER,
        from::START_CONFIGURATION,
        from::DISCONNECT,
        from::KEEP_ALIVE,
        from::COMMANDS,
        from::COMMAND_SUGGESTIONS,
        from::DAMAGE_EVENT,
        from::SET_HEALTH,
        from::SET_DISPLAY_OBJECTIVE,
        from::SET_OBJECTIVE,
        from::SET_ACTION_BAR_TEXT,
        from::SYSTEM_CHAT,
        from::TAB_LIST,
        from::OPEN_SCREEN,
        from::MOUNT_SCREEN_OPEN,
        from::OPEN_BOOK,
        from::OPEN_SIGN_EDITOR,
        from::CONTAINER_CLOSE,
        from::SHOW_DIALOG,
        from::CLEAR_DIALOG,
    ]);

    /// Reads any frame of this phase, inflating it only if a field is needed.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        Ok(match frame.id() {
            from::RESPAWN => Self::Respawn,
            from::COMMAND_SUGGESTIONS => Self::Suggestions,
            from::BUNDLE_DELIMITER => Self::BundleDelimiter,
            from::START_CONFIGURATION => Self::StartConfiguration,
            from::SET_ACTION_BAR_TEXT => Self::ActionBar,
            from::OPEN_SCREEN
            | from::MOUNT_SCREEN_OPEN
            | from::OPEN_BOOK
            | from::OPEN_SIGN_EDITOR => Self::OpenScreen,
            from::CONTAINER_CLOSE => Self::CloseScreen,
            from::SHOW_DIALOG => Self::ShowDialog,
            from::CLEAR_DIALOG => Self::ClearDialog,
            id if Self::READ.contains(id) => decode::packet(frame, from::NAMES, |body| {
                Self::read_start(id, body).map(|packet| body.ignore_rest(packet))
            })?,
            _ => Self::Other,
        })
    }

    fn read_start(id: u32, body: &mut Reader<'_>) -> Decoded<Self> {
        Ok(match id {
            from::LOGIN => Self::Login { entity: body.i32()? },
            from::DISCONNECT => Self::Disconnect(Reason::from_nbt(body.rest())),
            from::RESOURCE_PACK_PUSH => Self::Pack(PackOrder::read(body, true)?),
            from::RESOURCE_PACK_POP => Self::Pack(PackOrder::read(body, false)?),
            from::KEEP_ALIVE => Self::KeepAlive(body.u64()?),
            from::COMMANDS => Self::Commands(BackendCommands(body.rest().to_vec())),
            from::TAB_LIST => Self::TabList(crate::BackendTabList::read(body.rest())),
            from::DAMAGE_EVENT => Self::Damage { entity: body.signed_varint()? },
            from::SET_HEALTH => Self::Health(body.f32()?),
            from::SET_DISPLAY_OBJECTIVE if body.varint()? == SIDEBAR_SLOT => {
                let objective = body.string(MAX_STRING)?;
                Self::Sidebar((!objective.is_empty()).then(|| objective.to_owned()))
            }
            from::SET_OBJECTIVE => match (body.string(MAX_STRING)?, body.u8()?) {
                (name, 1) => Self::ObjectiveRemoved(name.to_owned()),
                _ => Self::Other,
            },
            // The overlay flag is the last byte, so the text before it need not be read.
            from::SYSTEM_CHAT if *body.rest().last().ok_or(Malformed::Truncated)? != 0 => {
                Self::ActionBar
            }
            _ => Self::Other,
        })
    }
}

impl Writer<'_, BackendPlay> {
    /// Answers a keep-alive.
    pub fn keep_alive(&mut self, id: u64) {
        self.send(to::KEEP_ALIVE, ServerboundKeepAlive { id });
    }

    /// Answers [`FromBackendPlay::StartConfiguration`], and moves on to configuration.
    pub fn acknowledge_configuration(&mut self) {
        self.send(to::CONFIGURATION_ACKNOWLEDGED, ServerboundConfigurationAcknowledged);
    }

    /// Repeats the client's settings.
    pub fn client_information(&mut self, information: &ClientInformation) {
        self.packet(to::CLIENT_INFORMATION, |body| body.put_slice(&information.raw));
    }

    /// Passes on the acknowledgements of a message or command that is not itself passed on as it
    /// came. Says nothing for none.
    pub fn chat_ack(&mut self, messages: u32) {
        if messages > 0 {
            self.send(to::CHAT_ACK, ServerboundChatAck { messages });
        }
    }

    /// Passes on a message, with its acknowledgements and without its signature.
    pub fn chat(&mut self, chat: &Chat) {
        self.packet(to::CHAT, |body| {
            let (salt, signed) = (0, false);
            body.put_string(&chat.text);
            body.put_u64(chat.timestamp);
            body.put_u64(salt);
            body.put_bool(signed);
            body.put_varint(chat.acknowledged);
            body.put_slice(&chat.last_seen);
        });
    }

    /// Runs a command, unsigned and without its slash.
    pub fn command(&mut self, line: &str) {
        self.packet(to::CHAT_COMMAND, |body| body.put_string(line));
    }

    /// Closes a window that the backend opened.
    pub fn container_close(&mut self, window: i32) {
        self.send(to::CONTAINER_CLOSE, ServerboundContainerClose { container_id: window });
    }

    /// Makes the backend send the player's whole inventory again, by clicking on no slot with a
    /// state id that it never issues. It ignores this while a container of its own is open.
    pub fn resend_inventory(&mut self) {
        self.packet(to::CONTAINER_CLICK, |body| {
            let (window, state, slot) = (0, u32::MAX, -1);
            body.put_varint(window);
            body.put_varint(state);
            body.put_i16(slot);
            // Left button, plain click, no changed slots, empty cursor.
            body.put_bytes(0, 4);
        });
    }
}
