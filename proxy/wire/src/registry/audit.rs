//! Comparing a server's registries and tags with our table of its version.

use std::collections::{BTreeMap, BTreeSet};

use crate::prelude::*;
use crate::{FromBackendConfig, nbt};

/// Names in one line. The rest are counted.
const LISTED: usize = 8;

/// The registries and tags that a server has sent, without their data.
#[derive(Default)]
pub struct RegistryAudit {
    entries: BTreeMap<String, Vec<String>>,
    tags: BTreeMap<String, BTreeMap<String, Vec<u32>>>,
    is_complete: bool,
}

impl RegistryAudit {
    /// Reads any frame of a backend's configuration, and answers as a client would. It never ends
    /// the phase, so the backend makes no player.
    pub fn read(
        &mut self,
        frame: &Frame<'_>,
        backend: &mut Writer<'_, BackendConfig>,
    ) -> Result<FromBackendConfig, Error> {
        let (kind, body) = (frame.kind(), frame.body()?);
        let mut echo = |answer| backend.packet(answer, |out| out.put_slice(&body));
        match kind {
            ClientboundConfig::SelectKnownPacks => echo(ServerboundConfig::SelectKnownPacks),
            ClientboundConfig::KeepAlive => echo(ServerboundConfig::KeepAlive),
            ClientboundConfig::Ping => echo(ServerboundConfig::Pong),
            ClientboundConfig::RegistryData => {
                frame.decode(kind, |body| self.read_registry(body))?;
            }
            ClientboundConfig::UpdateTags => {
                frame.decode(kind, |body| self.read_tags(body))?;
                // Most servers send these last, but some send them first.
                self.is_complete = !self.entries.is_empty();
            }
            // Each of these follows the registries, and waits for the player.
            ClientboundConfig::CodeOfConduct | ClientboundConfig::ResourcePackPush => {
                self.is_complete = !self.entries.is_empty();
            }
            ClientboundConfig::FinishConfiguration => self.is_complete = true,
            _ => {}
        }
        FromBackendConfig::read(frame)
    }

    /// Whether there is no more to read.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// A line for each way in which it differs from `protocol`. What is not in the game's own
    /// namespace is left out.
    pub fn differences(&self, protocol: &Protocol) -> Vec<String> {
        let (ours, mut lines) = (Self::of(protocol), Vec::new());
        compare(&mut lines, "registries", ours.entries.keys(), self.entries.keys());
        for (registry, entries) in &ours.entries {
            if let Some(theirs) = self.entries.get(registry) {
                compare(&mut lines, &format!("entries of {registry}"), entries, theirs);
            }
        }
        let none = BTreeMap::new();
        for registry in vanilla(ours.tags.keys().chain(self.tags.keys())) {
            let [our_tags, their_tags] =
                [&ours, self].map(|it| it.tags.get(registry).unwrap_or(&none));
            compare(&mut lines, &format!("tags of {registry}"), our_tags.keys(), their_tags.keys());
            let differs = |tag: &&String| {
                their_tags.contains_key(*tag)
                    && ours.members(registry, tag) != self.members(registry, tag)
            };
            let what = format!("tags of {registry} with other members");
            lines.extend(line(&what, our_tags.keys().filter(differs)));
        }
        lines
    }

    fn of(protocol: &Protocol) -> Self {
        let mut ours = Self::default();
        for registry in &protocol.registries.synced {
            let names = registry.entries.iter().map(|(name, _)| name.clone());
            ours.entries.insert(registry.name.clone(), names.collect());
        }
        ours.read_tags(&mut Reader::new(&protocol.registries.tags)).expect("we wrote them");
        ours
    }

    /// By name where the sender chose the ids, and otherwise by id.
    fn members(&self, registry: &str, tag: &str) -> BTreeSet<String> {
        let ids = self.tags.get(registry).and_then(|tags| tags.get(tag)).into_iter().flatten();
        let member = |id: &u32| match self.entries.get(registry) {
            Some(names) => names.get(*id as usize).filter(|name| is_vanilla(name)).cloned(),
            None => Some(id.to_string()),
        };
        ids.filter_map(member).collect()
    }

    fn read_registry(&mut self, body: &mut Reader<'_>) -> Decoded<()> {
        let entry = |body: &mut Reader<'_>| {
            let name = identifier(body)?;
            body.optional(|data| nbt::copy(data, &mut Vec::new(), &Verbatim)).map(|_| name)
        };
        let registry = self.entries.entry(identifier(body)?).or_default();
        body.list(usize::MAX, entry).map(|names| registry.extend(names))
    }

    fn read_tags(&mut self, body: &mut Reader<'_>) -> Decoded<()> {
        let tag =
            |body: &mut Reader<'_>| Ok((identifier(body)?, body.list(usize::MAX, Reader::varint)?));
        for _ in 0..body.varint()? {
            let registry = self.tags.entry(identifier(body)?).or_default();
            registry.extend(body.list(usize::MAX, tag)?);
        }
        Ok(())
    }
}

struct Verbatim;

impl nbt::Replacer for Verbatim {}

fn identifier(body: &mut Reader<'_>) -> Decoded<String> {
    let name = body.string(MAX_STRING)?;
    Ok(if name.contains(':') { name.to_owned() } else { format!("minecraft:{name}") })
}

fn is_vanilla(name: &str) -> bool {
    name.starts_with("minecraft:")
}

fn vanilla<'a>(names: impl IntoIterator<Item = &'a String>) -> BTreeSet<&'a String> {
    names.into_iter().filter(|name| is_vanilla(name)).collect()
}

fn compare<'a>(
    lines: &mut Vec<String>,
    what: &str,
    ours: impl IntoIterator<Item = &'a String>,
    theirs: impl IntoIterator<Item = &'a String>,
) {
    let (ours, theirs) = (vanilla(ours), vanilla(theirs));
    lines.extend(line(&format!("{what} in our table alone"), ours.difference(&theirs).copied()));
    lines.extend(line(&format!("{what} on the server alone"), theirs.difference(&ours).copied()));
}

fn line<'a>(what: &str, mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let listed = Vec::from_iter(names.by_ref().take(LISTED).map(String::as_str));
    let more = match names.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let line = format!("{what}: {}{more}", listed.join(", ")).replace("minecraft:", "");
    (!listed.is_empty()).then(|| line.replace(char::is_control, " "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ClientConfig;
    use crate::testing::{receive_in, version, written_in};

    /// Of a server that sends what we would, with all the data.
    fn audit(minor: i32) -> RegistryAudit {
        let mut audit = RegistryAudit::default();
        for (id, body) in written_in::<ClientConfig>(minor, |out| out.registries(false, &[], &[])) {
            assert!(!audit.is_complete());
            receive_in(
                minor,
                version(minor).packet_kind::<ClientboundConfig>(id),
                &body,
                |frame| written_in(minor, |backend| drop(audit.read(frame, backend).unwrap())),
            );
        }
        audit
    }

    #[test]
    fn a_server_with_our_data_has_no_differences() {
        for minor in 1..=4 {
            let audit = audit(minor);
            assert!(audit.is_complete());
            assert_eq!(audit.differences(version(minor)), [""; 0]);
        }
    }

    #[test]
    fn another_versions_data_is_told_apart_by_name() {
        let lines = audit(2).differences(version(1));
        let has = |start: &str| lines.iter().any(|line| line.starts_with(start));
        assert!(has("registries on the server alone: sulfur_cube_archetype"), "{lines:#?}");
        assert!(has("entries of jukebox_song on the server alone: bounce"), "{lines:#?}");
        assert!(has("tags of block in our table alone: concrete_powder"), "{lines:#?}");
        assert!(has("tags of block with other members: "), "{lines:#?}");
    }
}
