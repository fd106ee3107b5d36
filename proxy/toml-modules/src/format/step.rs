//! One entry of a list of actions.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use serde::Deserialize;
use vestibule_api::{ItemKind, Located, RconTemplate, Sound, SoundKind, Within};

use super::{Condition, Words};
use crate::formula::Formula;

pub(crate) type Formulas = BTreeMap<String, Located<Formula>>;

#[derive(Clone, Default, Deserialize, schemars::JsonSchema)]
#[serde(from = "Vec<Located<Step>>")]
#[schemars(with = "Vec<Located<Step>>")]
pub(crate) struct Steps(Arc<[Located<Step>]>);

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(from = "Written")]
#[schemars(with = "Written")]
pub(crate) struct Step {
    pub(crate) condition: Condition,
    pub(crate) deed: Deed,
    pub(crate) otherwise: Steps,
    /// `everyone`, or the name of a value that is a player.
    pub(crate) to: Option<Located<String>>,
}

pub(crate) enum Deed {
    Message(Located<Words>),
    ActionBar(Located<Words>),
    Title(Located<Words>, Option<Located<Words>>),
    Sound(Sound),
    Dialog(Located<String>),
    Menu(Located<String>),
    Close,
    Set(Formulas),
    Add(Formulas),
    Pay(Formulas),
    Charge(Formulas),
    Give(BTreeMap<ItemKind, Located<Formula>>),
    Rcon {
        command: Located<RconTemplate>,
        expect: Option<String>,
        server: Option<Located<String>>,
    },
    Send(Located<String>),
    Run(Located<String>, Formulas),
    All(Steps),
    Random(Steps),
    Refuse(Located<Words>),
    Kick(Located<Words>),
    /// With why. The check refuses it, since an error from here would have the list's line.
    Malformed(String),
}

/// Flat, so that an action's details and its `if` stand beside it.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    message: Option<Located<Words>>,
    action_bar: Option<Located<Words>>,
    title: Option<Located<Words>>,
    sound: Option<SoundKind>,
    dialog: Option<Located<String>>,
    menu: Option<Located<String>>,
    close: Option<bool>,
    set: Option<Formulas>,
    add: Option<Formulas>,
    pay: Option<Formulas>,
    charge: Option<Formulas>,
    give: Option<BTreeMap<ItemKind, Located<Formula>>>,
    rcon: Option<Located<RconTemplate>>,
    send: Option<Located<String>>,
    run: Option<Located<String>>,
    r#do: Option<Steps>,
    random: Option<Steps>,
    refuse: Option<Located<Words>>,
    kick: Option<Located<Words>>,

    r#if: Condition,
    r#else: Option<Steps>,
    to: Option<Located<String>>,
    subtitle: Option<Located<Words>>,
    volume: Option<Within<f32, 0, 1>>,
    pitch: Option<Within<f32, 0, 2>>,
    expect: Option<String>,
    server: Option<Located<String>>,
    with: Option<Formulas>,
}

impl From<Written> for Step {
    fn from(written: Written) -> Self {
        Self::read(written).unwrap_or_else(|cause| {
            let (condition, otherwise, to) = Default::default();
            Self { condition, deed: Deed::Malformed(cause), otherwise, to }
        })
    }
}

impl Step {
    fn read(it: Written) -> Result<Self, String> {
        let shows = it.message.is_some() || it.action_bar.is_some() || it.title.is_some();
        let details = [
            ("else", it.r#else.is_some(), "`if`", it.r#if.is_some()),
            ("subtitle", it.subtitle.is_some(), "`title`", it.title.is_some()),
            ("volume", it.volume.is_some(), "`sound`", it.sound.is_some()),
            ("pitch", it.pitch.is_some(), "`sound`", it.sound.is_some()),
            ("expect", it.expect.is_some(), "`rcon`", it.rcon.is_some()),
            ("server", it.server.is_some(), "`rcon`", it.rcon.is_some()),
            ("with", it.with.is_some(), "`run`", it.run.is_some()),
            (
                "to",
                it.to.is_some(),
                "`message`, `action-bar`, `title`, `sound` or `pay`",
                shows || it.sound.is_some() || it.pay.is_some(),
            ),
        ];
        if let Some((detail, _, owner, _)) =
            details.iter().find(|(_, given, _, fits)| *given && !fits)
        {
            return Err(format!("`{detail}` goes only with {owner}"));
        }
        if it.close == Some(false) {
            return Err("`close` can only be true".to_owned());
        }
        let [volume, pitch] =
            [it.volume.as_deref(), it.pitch.as_deref()].map(|it| *it.unwrap_or(&1.0));
        let deeds = [
            ("message", it.message.map(Deed::Message)),
            ("action-bar", it.action_bar.map(Deed::ActionBar)),
            ("title", it.title.map(|title| Deed::Title(title, it.subtitle))),
            (
                "sound",
                it.sound.map(|kind| Deed::Sound(Sound::new(kind).volume(volume).pitch(pitch))),
            ),
            ("dialog", it.dialog.map(Deed::Dialog)),
            ("menu", it.menu.map(Deed::Menu)),
            ("close", it.close.map(|_| Deed::Close)),
            ("set", it.set.map(Deed::Set)),
            ("add", it.add.map(Deed::Add)),
            ("pay", it.pay.map(Deed::Pay)),
            ("charge", it.charge.map(Deed::Charge)),
            ("give", it.give.map(Deed::Give)),
            (
                "rcon",
                it.rcon.map(|command| Deed::Rcon { command, expect: it.expect, server: it.server }),
            ),
            ("send", it.send.map(Deed::Send)),
            ("run", it.run.map(|action| Deed::Run(action, it.with.unwrap_or_default()))),
            ("do", it.r#do.map(Deed::All)),
            ("random", it.random.map(Deed::Random)),
            ("refuse", it.refuse.map(Deed::Refuse)),
            ("kick", it.kick.map(Deed::Kick)),
        ];
        let mut given = deeds.into_iter().filter_map(|(key, deed)| Some((key, deed?)));
        match (given.next(), given.next()) {
            (Some((_, deed)), None) => Ok(Self {
                condition: it.r#if,
                deed,
                otherwise: it.r#else.unwrap_or_default(),
                to: it.to,
            }),
            (Some((first, _)), Some((second, _))) => {
                Err(format!("`{first}` and `{second}` are two actions: give each its own {{ }}"))
            }
            (None, _) => Err("this does nothing: give it an action, such as `message`".to_owned()),
        }
    }
}

impl From<Vec<Located<Step>>> for Steps {
    fn from(steps: Vec<Located<Step>>) -> Self {
        Self(steps.into())
    }
}

impl Deref for Steps {
    type Target = [Located<Step>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
