//! Which backend each `server.properties` is for.

use std::collections::BTreeMap;

use vestibule_host::config::Config;

use super::Properties;

pub(super) fn by_backend(
    config: &Config,
    files: Vec<(Option<String>, Properties)>,
) -> Result<BTreeMap<String, Properties>, String> {
    let known = Vec::from_iter(config.backends.keys().map(String::as_str)).join(", ");
    let mut matched = BTreeMap::new();
    for (name, file) in files {
        let path = file.path().display().to_string();
        let name = match name.or_else(|| guess(config, &file)) {
            Some(name) if config.backends.contains_key(&name) => name,
            _ if known.is_empty() => {
                let port = file.port();
                return Err(format!(
                    "no backend is set for {path} to belong to; add --backend 127.0.0.1:{port}, \
                     or set `backend` in vestibule.toml"
                ));
            }
            Some(name) => return Err(format!("no backend is called `{name}`; there are {known}")),
            None => {
                return Err(format!(
                    "neither its port nor its folder tells which backend {path} is for; give it \
                     as NAME={path}, with one of {known}"
                ));
            }
        };
        if let Some(other) = matched.insert(name.clone(), file) {
            let other = other.path().display();
            return Err(format!(
                "{other} and {path} are both for `{name}`; give each as NAME=FILE"
            ));
        }
    }
    Ok(matched)
}

/// The only backend, or the only one on its port, or the one that its folder is named after.
fn guess(config: &Config, file: &Properties) -> Option<String> {
    let backends = &config.backends;
    let is_candidate = |port: u16| backends.len() == 1 || i32::from(port) == file.port();
    let candidates = Vec::from_iter(backends.iter().filter(|it| is_candidate(it.1.address.port)));
    if let [(name, _)] = candidates[..] {
        return Some(name.clone());
    }
    let path = std::path::absolute(file.path()).ok()?;
    let folder = path.parent()?.file_name()?.to_str()?.to_lowercase();
    backends.contains_key(&folder).then_some(folder)
}
