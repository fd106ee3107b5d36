use std::borrow::Cow;

use uuid::Uuid;
use vestibule_model::HeadOwner;

use crate::nbt::{Compound, Fields};

/// Mojang's have about 500 characters.
const MAX_TEXTURES: usize = 4096;
const MAX_NAME: usize = 16;

/// Where the owner is since 1.20.5, since 1.16, and before. The last is only ever a name.
const OWNERS: [&str; 4] = ["profile", "SkullOwner", "Owner", "ExtraType"];

/// The saved skin if there is one, or else what a client can look one up by.
pub(super) fn read(data: Compound<'_>) -> Option<HeadOwner> {
    let owner = OWNERS.into_iter().find_map(|key| data.get(key))?;
    let Some(profile) = owner.compound() else { return named(&owner.string()?.to_string_lossy()) };
    let name = || named(&profile.text("name").or_else(|| profile.text("Name"))?);
    let skin = textures(profile).and_then(|textures| skin(&textures));
    skin.or_else(|| account(profile).map(HeadOwner::Id)).or_else(name)
}

fn textures(profile: Compound<'_>) -> Option<Cow<'_, str>> {
    let is_textures = |it: &Compound<'_>| it.text("name").is_some_and(|it| bare(&it) == "textures");
    let listed = || profile.compounds("properties").find(is_textures)?.text("value");
    let mapped = || {
        let values = profile.compound("properties")?.list("textures")?.strings()?;
        Some(values.first()?.to_string_lossy())
    };
    let old = || profile.compound("Properties")?.compounds("textures").next()?.text("Value");
    listed().or_else(mapped).or_else(old)
}

fn skin(textures: &str) -> Option<HeadOwner> {
    let textures = bare(textures);
    let is_base64 = textures.bytes().all(|it| it.is_ascii_alphanumeric() || b"+/=".contains(&it));
    let fits = is_base64 && (1..=MAX_TEXTURES).contains(&textures.len());
    fits.then(|| HeadOwner::Textures(textures.to_owned()))
}

/// Only a random UUID can be an account's. An offline server's is made from the name.
fn account(profile: Compound<'_>) -> Option<Uuid> {
    let saved = profile.get("id").or_else(|| profile.get("Id"))?;
    let id = match saved.int_array() {
        Some(quarters) => {
            let quarters = <[i32; 4]>::try_from(quarters).ok()?.map(i32::to_be_bytes);
            Uuid::from_slice(quarters.as_flattened()).ok()?
        }
        None => Uuid::try_parse(&saved.string()?.to_string_lossy()).ok()?,
    };
    (id.get_version_num() == 4).then_some(id)
}

fn named(name: &str) -> Option<HeadOwner> {
    let name = bare(name);
    let fits = (1..=MAX_NAME).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_graphic());
    fits.then(|| HeadOwner::Name(name.to_owned()))
}

/// Some schematics have every string of a profile in quotes.
fn bare(text: &str) -> &str {
    text.trim().trim_matches('"')
}
