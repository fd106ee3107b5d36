//! Items: as a slot's contents, and as NBT inside a dialog.

use azalea_registry::{Registry, builtin::DataComponentKind as Component};
use bytes::BufMut;
use vestibule_api::{Item, ItemKind, Text, item};

use super::text::describe_spans;
use crate::encode::Encode;
use crate::nbt::{Compound, put_compound};

const MAX_COUNT: u8 = 99;
const MAX_LORE_LINES: usize = 256;

/// The components that add the game's own lines to a tooltip.
const HIDDEN: [Component; 6] = [
    Component::AttributeModifiers,
    Component::PotionContents,
    Component::JukeboxPlayable,
    Component::Instrument,
    Component::Fireworks,
    Component::BundleContents,
];

/// Writes a slot's contents.
pub(crate) fn put_item(out: &mut Vec<u8>, item: Option<&Item>) {
    let Some(item) = item.filter(|item| is_something(item.kind)) else { return out.put_varint(0) };
    let count = item.count.clamp(1, MAX_COUNT);
    out.put_varint(count.into());
    out.put_varint(item.kind.id().into());

    let mut patch = Patch::start(out);
    patch.add(Component::TooltipDisplay, |out| {
        let hide_everything = false;
        out.put_bool(hide_everything);
        out.put_list(HIDDEN, |out, component| out.put_varint(component.to_u32()));
    });
    // The client would cut the count down to the kind's own stack size.
    if count > item.kind.stack_size() {
        patch.add(Component::MaxStackSize, |out| out.put_varint(count.into()));
    }
    if let Some(name) = &item.name {
        patch.add(Component::CustomName, |out| put_compound(out, |nbt| describe_name(nbt, name)));
    }
    if !item.lore.is_empty() {
        patch.add(Component::Lore, |out| {
            out.put_list(item.lore.iter().take(MAX_LORE_LINES), |out, line| {
                put_compound(out, |nbt| describe_lore(nbt, line));
            });
        });
    }
    if item.glint {
        patch.add(Component::EnchantmentGlintOverride, |out| out.put_bool(true));
    }
    if let Some(model) = item.model {
        patch.add(Component::ItemModel, |out| out.put_string(model.name()));
    }
}

/// Fills in the NBT form of an item that [`is_something`].
pub(super) fn describe_item(nbt: &mut Compound<'_>, item: &Item) {
    nbt.string("id", item.kind.name()).int("count", item.count.clamp(1, item.kind.stack_size()));
    nbt.compound("components", |components| {
        components.compound("tooltip_display", |display| {
            display.strings("hidden_components", HIDDEN.map(|component| component.to_str()));
        });
        if let Some(name) = &item.name {
            components.compound("custom_name", |nbt| describe_name(nbt, name));
        }
        if !item.lore.is_empty() {
            components.list("lore", item.lore.iter().take(MAX_LORE_LINES), describe_lore);
        }
        if item.glint {
            components.bool("enchantment_glint_override", true);
        }
        if let Some(model) = item.model {
            components.string("item_model", model.name());
        }
    });
}

/// Air is an item to the registry, but the client refuses a stack of it.
pub(super) fn is_something(kind: ItemKind) -> bool {
    kind != item!("air")
}

/// The client would make a name italic.
fn describe_name(nbt: &mut Compound<'_>, name: &Text) {
    describe_spans(nbt.bool("italic", false), name);
}

/// The client would make lore italic and purple.
fn describe_lore(nbt: &mut Compound<'_>, line: &Text) {
    describe_spans(nbt.bool("italic", false).string("color", "gray"), line);
}

/// A list of added components, whose count comes first.
struct Patch<'a> {
    out: &'a mut Vec<u8>,
    count_at: usize,
}

impl<'a> Patch<'a> {
    fn start(out: &'a mut Vec<u8>) -> Self {
        let (count_at, added, removed) = (out.len(), 0, 0);
        out.put_slice(&[added, removed]);
        Self { out, count_at }
    }

    fn add(&mut self, component: Component, value: impl FnOnce(&mut Vec<u8>)) {
        self.out[self.count_at] += 1;
        self.out.put_varint(component.to_u32());
        value(self.out);
    }
}
