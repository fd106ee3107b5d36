//! Tags as a data pack has them, with names and other tags in them, into lists of ids.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, bail};
use serde::Deserialize;

use super::import::bare;

#[derive(Deserialize)]
pub(super) struct Tag {
    values: Vec<Member>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Member {
    Name(String),
    Flagged { id: String, required: Option<bool> },
}

/// `names` are the registry's entries, in the order of their ids.
pub(super) fn resolve(
    tags: &BTreeMap<String, Tag>,
    names: &[&String],
) -> Result<BTreeMap<String, Vec<u32>>> {
    let ids: HashMap<_, _> = names.iter().map(|name| name.as_str()).zip(0..).collect();
    let members = |name: &String, tag: &Tag| {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting = Vec::from_iter(tag.values.iter().rev());
        while let Some(member) = waiting.pop() {
            let (member, is_required) = match member {
                Member::Name(id) => (id, true),
                Member::Flagged { id, required } => (id, required.unwrap_or(true)),
            };
            let (is_tag, path) = (member.starts_with('#'), bare(member.trim_start_matches('#')));
            match (is_tag, tags.get(path), ids.get(path)) {
                _ if !seen.insert((is_tag, path)) => {}
                (true, Some(inner), _) => waiting.extend(inner.values.iter().rev()),
                (false, _, Some(id)) => found.push(*id),
                _ if is_required => bail!("{name} holds {member}, which does not exist"),
                _ => {}
            }
        }
        Ok(found)
    };
    tags.iter().map(|(name, tag)| Ok((name.clone(), members(name, tag)?))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn resolved(tags: Value) -> Result<Value> {
        let names = ["a", "b", "c"].map(String::from);
        let ids = resolve(&serde_json::from_value(tags)?, &Vec::from_iter(&names))?;
        Ok(json!(ids))
    }

    #[test]
    fn tags_within_tags_keep_their_order_and_name_each_entry_once() {
        let tags = json!({
            "outer": {"values": ["minecraft:c", "#minecraft:inner", "a"]},
            "inner": {"values": ["a", "b", "#outer", {"id": "x", "required": false}]},
        });
        assert_eq!(resolved(tags).unwrap(), json!({"outer": [2, 0, 1], "inner": [0, 1, 2]}));
    }

    #[test]
    fn a_member_that_does_not_exist_is_named() {
        let error = resolved(json!({"t": {"values": ["#minecraft:a"]}})).unwrap_err();
        assert_eq!(error.to_string(), "t holds #minecraft:a, which does not exist");
    }
}
