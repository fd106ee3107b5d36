//! Enchants for the pickaxe, which checks their numbers.

use serde_json::{Value as Json, json};
use vestibule_api::glam::IVec3;
use vestibule_api::{Call, Extension, ItemKind, Player, Text};

use super::Plugin;
use crate::convert::{Handler, Name, choice, table};
use crate::error::fault;
use crate::limits;
use crate::state::Hook;
use crate::vm::Api;

enum EnchantCurrency {
    Money,
    Tokens,
}

choice! {
    /// What an enchant is paid in.
    EnchantCurrency {
        "money" => Money,
        "tokens" => Tokens,
    }
}

table! {
    /// What an enchant's levels cost.
    input EnchantPrice {
        currency: EnchantCurrency,
        /// Of the first level.
        base: u64,
        /// From each level to the next: 1 to 100.
        multiplier: f64,
    }
}

table! {
    /// A number that grows with an enchant's level.
    input ByLevel {
        /// At level 1.
        first: f64,
        /// What each further level adds.
        per_level: Option<f64>,
    }
}

table! {
    /// An enchant of the pickaxe.
    input EnchantOptions {
        /// Players' levels are stored under `<plugin>.<id>`, which is also what staff type.
        id: Name,
        name: Text,
        /// What it does. Markup may hold `{value}` and `{level}`.
        description: Text,
        icon: ItemKind,
        /// Up to 5,000.
        max_level: u32,
        price: EnchantPrice,
        /// On what percentage of dug blocks it fires.
        chance: ByLevel,
        /// How strong it is. Without this, its level.
        value: Option<ByLevel>,
        /// The level of pickaxe from which it can be bought.
        unlock_level: Option<u32>,
        /// How often it must fire for its first rank of mastery, or else 100.
        mastery: Option<u64>,
        /// Whether the player is told each time that it fires.
        announce: Option<bool>,
        /// Whether it never fires on a backend.
        mine_only: Option<bool>,
        /// Its effect.
        run: Handler<(Player, EnchantHit)>,
    }
}

table! {
    /// The dug block on which an enchant has fired.
    #[derive(Clone)]
    output EnchantHit {
        /// The enchant's.
        level: i64,
        /// The enchant's, at that level.
        value: f64,
        /// Such as `"stone"`.
        block: String,
        at: IVec3,
        /// The same place. A vector is not exact past 16 million blocks.
        x: i32,
        y: i32,
        z: i32,
        /// Otherwise it is on a backend.
        in_mine: bool,
    }
}

pub(super) fn add(api: &mut Api<Plugin>) {
    api.topic("The pickaxe");
    api.pure(
        "vestibule.enchant(options)",
        "Adds an enchant, which players buy in the pickaxe's menu. All plugins together may add 16.",
        |env, options: EnchantOptions| {
            if env.cost > limits::ENCHANT_BYTES {
                let most = limits::ENCHANT_BYTES >> 10;
                return Err(fault(format!("an enchant with its texts may have {most} KiB")));
            }
            let (extension, hook) = (options.extension(), Hook::Enchant(options.id.0));
            env.listen(hook.clone(), options.run)?;
            env.declare(|setup| {
                setup.extend("pickaxe.enchant", extension, move |plugin, cx, call| {
                    if let Some(hit) = EnchantHit::of(&call) {
                        plugin.notify(cx, &hook, (call.player, hit));
                    }
                    Ok(())
                });
            })
        },
    );
    api.call(
        "vestibule.break_ore(player, blocks)",
        "Breaks blocks of the mine that a player is in, and pays them as for any enchant's. It \
         works for 5 s after an added enchant has fired for them there, on up to 1,024 positions \
         in 32 calls. The rest, and what is not ore, is ignored.",
        |env, cx, (player, blocks): (Player, Vec<IVec3>)| {
            env.charge_request(limits::STORE_COST)?;
            // It fails only where the pickaxe is off, and there is no mine.
            cx.act("pickaxe.break", Call::new(&player).with("blocks", blocks)).ok();
            Ok(())
        },
    );
}

impl EnchantOptions {
    fn extension(&self) -> Extension {
        let EnchantPrice { currency, base, multiplier } = &self.price;
        let currency = match currency {
            EnchantCurrency::Money => "money",
            EnchantCurrency::Tokens => "tokens",
        };
        let optional = [
            ("value", self.value.as_ref().map(ByLevel::json)),
            ("unlock-level", self.unlock_level.map(Json::from)),
            ("mastery", self.mastery.map(Json::from)),
            ("announce", self.announce.map(Json::from)),
            ("mine-only", self.mine_only.map(Json::from)),
        ];
        let mut extension = Extension::new(&self.id.0)
            .text("name", self.name.clone())
            .text("description", self.description.clone())
            .setting("icon", self.icon.name())
            .setting("max-level", self.max_level)
            .setting("price", json!({"currency": currency, "base": base, "multiplier": multiplier}))
            .setting("chance", self.chance.json());
        let given = optional.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        extension.settings.extend(given);
        extension
    }
}

impl ByLevel {
    fn json(&self) -> Json {
        json!({"first": self.first, "per-level": self.per_level.unwrap_or(0.0)})
    }
}

impl EnchantHit {
    fn of(call: &Call) -> Option<Self> {
        let axis = |name| i32::try_from(call.integer(name)?).ok();
        let (x, y, z) = (axis("x")?, axis("y")?, axis("z")?);
        Some(Self {
            level: call.integer("level")?,
            value: call.number("value")?,
            block: call.text("block")?.to_owned(),
            at: IVec3::new(x, y, z),
            x,
            y,
            z,
            in_mine: call.flag("in_mine")?,
        })
    }
}
