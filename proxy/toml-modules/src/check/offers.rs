//! The names that a file adds to those that all modules share.

use std::collections::BTreeSet;

use vestibule_api::{ConfigError, Located, Offers};

use crate::library::Script;
use crate::saved::currency_name;

/// Returns a fault for each that is taken.
pub(crate) fn add_offers(script: &Script, offers: &mut Offers) -> Vec<ConfigError> {
    let Offers { modules, actions, commands, currencies, placeholders, .. } = offers;
    modules.insert(script.name.clone());
    actions.extend(script.actions.keys().map(|name| script.qualify(name)));
    let mut faults = Vec::new();
    for (name, command) in &script.commands {
        faults.extend(claim(script, command, "command", name, commands));
        for alias in &command.aliases {
            faults.extend(claim(script, alias, "command", alias, commands));
        }
    }
    for (name, variable) in &script.variables {
        faults.extend(claim(
            script,
            variable,
            "placeholder",
            &script.placeholder(name),
            placeholders,
        ));
    }
    for (id, currency) in &script.currencies {
        faults.extend(claim(script, currency, "currency", id, currencies));
        placeholders.extend([format!("vestibule_balance_{}", &**id), currency_name(id)]);
    }
    faults
}

fn claim<T>(
    script: &Script,
    at: &Located<T>,
    what: &str,
    name: &str,
    taken: &mut BTreeSet<String>,
) -> Option<ConfigError> {
    let cause = format!("there is already a {what} `{name}`");
    (!taken.insert(name.to_owned())).then(|| script.origin.fault(at, cause))
}
