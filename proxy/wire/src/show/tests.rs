use azalea_protocol::packets::game::{
    ClientboundBossEvent, ClientboundContainerSetContent, ClientboundSound,
};
use glam::DVec3;
use serde_json::{Value, json};
use vestibule_model::{
    BarColor, BossBar, ButtonView, DialogBody, DialogView, Field, Inventory, Item, MenuView,
    Particles, Sound, Text, item, particle, sound,
};

use crate::packet::ClientboundPlay;
use crate::testing::{body, by_azalea, kinds};
use crate::text::put_text;
use crate::{decode::Reader, nbt};

fn component(text: &Text) -> Value {
    let mut bytes = Vec::new();
    put_text(&mut bytes, text);
    nbt::read(&mut Reader::new(&bytes)).unwrap()
}

fn button(width: u16) -> ButtonView {
    ButtonView { label: "Go".into(), tooltip: None, width }
}

fn dialog() -> DialogView {
    let (body, fields, buttons) = Default::default();
    DialogView {
        title: "Hi".into(),
        body,
        fields,
        buttons,
        exit: None,
        columns: 0,
        escapable: true,
    }
}

fn shown(dialog: &DialogView) -> Value {
    let body = body(ClientboundPlay::ShowDialog, |out| assert!(out.show_dialog(7, dialog)));
    assert_eq!(body[0], 0);
    nbt::read(&mut Reader::new(&body[1..])).unwrap()
}

#[test]
fn text_takes_its_shortest_form() {
    assert_eq!(component(&Text::default()), json!(""));
    assert_eq!(component(&"plain".into()), json!("plain"));
    assert_eq!(component(&Text::plain("a").bold()), json!({"text": "a", "bold": true}));
    let spans = json!([{"text": "a", "color": "#55ff55"}, {"text": "b"}]);
    assert_eq!(component(&Text::markup("&aa&rb")), json!({"text": "", "extra": spans}));
}

#[test]
fn endless_text_is_cut() {
    assert_eq!(component(&"x".repeat(100_000).into()).as_str().unwrap().len(), 16_384);
    let many = Text::join((0..5000).map(Text::from), " ");
    assert_eq!(component(&many)["extra"].as_array().unwrap().len(), 1024);
}

#[test]
fn an_objective_flags_its_number_format() {
    let expected = b"\x11vestibule:sidebar\0\x08\0\x01T\0\x01\0";
    assert_eq!(body(ClientboundPlay::SetObjective, |out| out.add_sidebar(&"T".into())), expected);
}

#[test]
fn a_bar_sends_only_what_changed() {
    let bar = |progress| BossBar::new("Boss", progress, BarColor::Red);
    assert!(kinds(|out| out.update_boss_bar(1, &bar(0.5), &bar(0.5))).is_empty());
    let update =
        body(ClientboundPlay::BossEvent, |out| out.update_boss_bar(1, &bar(0.5), &bar(1.0)));
    assert_eq!(update[16..], [2, 0x3f, 0x80, 0, 0]);
    let added: ClientboundBossEvent =
        by_azalea(&body(ClientboundPlay::BossEvent, |out| out.add_boss_bar(1, &bar(0.5))));
    assert_eq!(added.id.as_bytes(), &update[..16]);
}

#[test]
fn a_sound_is_the_one_named() {
    let jump = Sound::new(sound!("entity.slime.jump"));
    let sent: ClientboundSound =
        by_azalea(&body(ClientboundPlay::Sound, |out| out.sound_at(DVec3::X, &jump, 0)));
    assert!(format!("{:?}", sent.sound).contains("EntitySlimeJump") && sent.x == 8);
}

#[test]
fn particles_carry_the_payload_of_their_kind() {
    let payload = |particles: Particles| {
        body(ClientboundPlay::LevelParticles, |out| out.particles(DVec3::ZERO, &particles))
            .split_off(47)
    };
    assert_eq!(payload(Particles::new(particle!("item")).item(item!("air"))), [1, 1, 0, 0]);
    assert_eq!(payload(particle!("dust_pillar").into()), [1]);
    assert_eq!(payload(particle!("flash").into()), [0xff; 4]);
    let sizes =
        [("flame", 0), ("dragon_breath", 4), ("effect", 8), ("trail", 29), ("vibration", 10)];
    for (name, size) in sizes {
        assert_eq!(payload(Particles::new(name.parse().unwrap())).len(), size, "{name}");
    }
}

#[test]
fn a_menu_has_exactly_the_slots_of_its_window() {
    let pickaxe = Item::new(item!("diamond_pickaxe")).count(5).name("Pick").lore("").glint(true);
    let slots = vec![Some(pickaxe.model(item!("stick"))), Some(item!("air").into())];
    let menu = MenuView { title: "Shop".into(), slots };
    let contents = |inventory| -> ClientboundContainerSetContent {
        by_azalea(&body(ClientboundPlay::ContainerSetContent, |out| {
            out.menu_contents(101, &menu, inventory)
        }))
    };
    let inventory = Inventory::default();
    assert_eq!(contents(Some(&inventory)).items.len(), 9 + 36);
    let counts: Vec<_> = contents(None).items.iter().map(|item| item.count()).collect();
    assert_eq!(counts, [5, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert!(kinds(|out| out.menu_slot(101, &menu, 9)).is_empty());
}

#[test]
fn a_helmet_has_one_slot_in_the_window_and_another_in_the_inventory() {
    let (bare, mut helmeted) = (Inventory::default(), Inventory::default());
    helmeted.armor[0] = Some(item!("iron_helmet").into());
    let window: ClientboundContainerSetContent =
        by_azalea(&body(ClientboundPlay::ContainerSetContent, |out| out.inventory(&helmeted)));
    assert_eq!((window.items.len(), window.items[5].count()), (46, 1));
    assert_eq!(
        body(ClientboundPlay::SetPlayerInventory, |out| out.update_inventory(&bare, &helmeted))[0],
        39
    );
}

#[test]
fn a_dialog_numbers_its_buttons_with_the_exit_last() {
    let nbt = shown(&DialogView { buttons: vec![button(0)], exit: Some(button(5000)), ..dialog() });
    assert_eq!(
        (&nbt["after_action"], &nbt["pause"], &nbt["columns"]),
        (&json!("none"), &json!(false), &json!(1))
    );
    let action = json!({"type": "minecraft:dynamic/custom", "id": "vestibule:dialog/7/0"});
    assert_eq!(nbt["actions"], json!([{"label": {"text": "Go"}, "width": 1, "action": action}]));
    assert_eq!(nbt["exit_action"]["action"]["id"], "vestibule:dialog/7/1");
    assert_eq!(nbt["exit_action"]["width"], 1024);
}

#[test]
fn a_dialog_that_the_client_would_refuse_is_mended() {
    let fields = vec![
        Field::text("your name", "Name", "a😀bc", 2).into(),
        Field::choice::<String>("nothing", "None", []).into(),
        Field::slider("size", "Size", 0.0..=f32::INFINITY, 0.0).into(),
    ];
    let body = vec![DialogBody::Item(item!("air").into(), "Air".into())];
    let nbt = shown(&DialogView { fields, body, ..dialog() });
    assert_eq!((&nbt["type"], &nbt["after_action"]), (&json!("minecraft:notice"), &json!("close")));
    assert_eq!(nbt["body"][0]["type"], "minecraft:plain_message");
    let [name, size] = &nbt["inputs"].as_array().unwrap()[..] else { panic!("{nbt}") };
    assert_eq!((&name["key"], &name["initial"]), (&json!("your_name"), &json!("a")));
    assert_eq!((&size["end"], size.get("step")), (&json!(0.0), None));
}

#[test]
fn a_dialog_too_large_to_read_is_not_sent() {
    let huge = DialogView { buttons: vec![button(150); 5000], ..dialog() };
    assert!(kinds(|out| assert!(!out.show_dialog(7, &huge))).is_empty());
}
