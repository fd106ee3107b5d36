//! The names that a file adds to those that all modules share.

use std::collections::BTreeSet;

use vestibule_api::{ConfigError, Located, Offers};

use crate::library::Script;
use crate::saved::currency_name;

/// Returns a fault for each that is taken.
pub(crate) fn add_offers(script: &Script, offers: &mut Offers) -> Vec<ConfigError> {
    let Offers { modules, actions, commands, currencies, placeholders, replaceable, .. } = offers;
    modules.insert(script.name.clone());
    actions.extend(script.actions.keys().map(|name| script.qualify(name)));
    let mut faults = Vec::new();
    for (name, command) in &script.commands {
        faults.extend(claim(script, command, "command", name, commands, replaceable));
        for alias in &command.aliases {
            faults.extend(claim(script, alias, "command", alias, commands, replaceable));
        }
    }
    for (name, variable) in &script.variables {
        faults.extend(claim(
            script,
            variable,
            "placeholder",
            &script.placeholder(name),
            placeholders,
            replaceable,
        ));
    }
    for (id, currency) in &script.currencies {
        faults.extend(claim(script, currency, "currency", id, currencies, replaceable));
        placeholders.extend([format!("vestibule_balance_{}", &**id), currency_name(id)]);
    }
    faults
}

fn claim<T>(
    script: &Script,
    at: &Located<T>,
    what: &'static str,
    name: &str,
    taken: &mut BTreeSet<String>,
    replaceable: &mut BTreeSet<(&'static str, String)>,
) -> Option<ConfigError> {
    let is_free = replaceable.remove(&(what, name.to_owned())) || taken.insert(name.to_owned());
    let cause = format!("there is already a {what} `{name}`");
    (!is_free).then(|| script.origin.fault(at, cause))
}
