//! What a plugin stores, outside transactions.

use serde_json::Value as Json;
use vestibule_api::Player;

use crate::limits::{PLAYER_DATA_BYTES, SHARED_DATA_BYTES, STORE_COST};
use crate::records::Entries;
use crate::vm::{Api, Host};

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("Records");
    api.pure(
        "Player:get(key)",
        "A copy of what the plugin has stored for their account under `key`.",
        |env, (player, key): (Player, String)| {
            Ok(player.record_named::<Entries>(&env.plugin.record_name).get(&key))
        },
    );
    api.call(
        "Player:set(key, value)",
        "Stores running progress, within a second. `nil` removes it. For a purchase or a reward, \
         use a transaction.",
        |env, _, (player, key, value): (Player, String, Json)| {
            env.charge_request(0)?;
            player.update(|ledger| {
                let name = &env.plugin.record_name;
                ledger.peek_named::<Entries>(name).require_room(&key, &value, PLAYER_DATA_BYTES)?;
                ledger.record_named::<Entries>(name).set(&key, value);
                Ok(())
            })
        },
    );
    api.pure(
        "Player:balance(currency)",
        "How much they have of a currency, such as `\"money\"`.",
        |_, (player, currency): (Player, String)| Ok(player.balance(&currency)),
    );
    api.call(
        "vestibule.get(key)",
        "A copy of what the plugin has stored for the whole server under `key`.",
        |env, _, key: String| Ok(env.plugin.shared.get().entries.get(&key)),
    );
    api.call(
        "vestibule.set(key, value)",
        "Stores it, within a second. Name accounts by their `id`: erasing a player removes every \
         key and string that holds it, and every table whose `id` it is.",
        |env, _, (key, value): (String, Json)| {
            env.charge_request(STORE_COST)?;
            env.plugin.shared.get().entries.require_room(&key, &value, SHARED_DATA_BYTES)?;
            env.plugin.shared.update(move |data| data.entries.set(&key, value.clone()));
            Ok(())
        },
    );
    api.call(
        "vestibule.add(key, amount)",
        "Adds to a stored number, losing nothing that another world or proxy adds at the same time.",
        |env, _, (key, amount): (String, i64)| {
            env.charge_request(STORE_COST)?;
            env.plugin.shared.get().entries.require_room(&key, &amount.into(), SHARED_DATA_BYTES)?;
            env.plugin.shared.update(move |data| {
                let before = data.entries.get(&key);
                let sum = match before.as_f64().filter(|_| before.is_f64()) {
                    Some(before) => Json::from(before + amount as f64),
                    None => before.as_i64().unwrap_or_default().saturating_add(amount).into(),
                };
                data.entries.set(&key, sum);
            });
            Ok(())
        },
    );
}
