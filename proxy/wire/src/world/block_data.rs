//! What a sign, a head or a banner shows, as the NBT of its block entity.

use serde_json::json;
use vestibule_model::{BlockEntity, HeadOwner, SignSide};

use crate::nbt::{Compound, put_compound};
use crate::text::describe_text;

pub(super) fn put_block_data(out: &mut Vec<u8>, entity: &BlockEntity) {
    put_compound(out, |data| match entity {
        BlockEntity::Sign(sides) => {
            data.compound("front_text", |it| describe_side(it, &sides[0]))
                .compound("back_text", |it| describe_side(it, &sides[1]))
                .bool("is_waxed", true);
        }
        BlockEntity::Head(owner) => _ = data.compound("profile", |it| describe_owner(it, owner)),
        BlockEntity::Banner(layers) => {
            data.list("patterns", layers, |it, layer| {
                it.string("pattern", &format!("minecraft:{}", layer.pattern))
                    .string("color", layer.color.name());
            });
        }
    });
}

fn describe_side(nbt: &mut Compound<'_>, side: &SignSide) {
    nbt.list("messages", &side.lines, |component, line| describe_text(component, line, None))
        .string("color", side.color.name())
        .bool("has_glowing_text", side.is_glowing);
}

/// A client looks a skin up only for a profile that has an id or a name, and nothing else.
fn describe_owner(profile: &mut Compound<'_>, owner: &HeadOwner) {
    match owner {
        HeadOwner::Textures(value) => profile.list("properties", [value], |property, value| {
            property.string("name", "textures").string("value", value);
        }),
        HeadOwner::Id(id) => {
            profile.json("id", &json!([96, 64, 32, 0].map(|shift| (id.as_u128() >> shift) as i32)))
        }
        HeadOwner::Name(name) => profile.string("name", name),
    };
}
