use glam::{IVec3, ivec3};
use uuid::Uuid;
use vestibule_builds::Build;
use vestibule_model::{
    BannerLayer, BlockEntity, ChunkExt, Color, Dye, HeadOwner, SignSide, Text, TextExt,
};

use crate::encode::{Sample, V1_21_4, V26_3, chunk_of};
use crate::nbt::{Tag, compound};

const AT: IVec3 = ivec3(17, 1, 2);

/// What a chunk has for a block that was saved with `data`. Every format must agree.
fn shown(block: &str, version: i32, data: Tag) -> Option<BlockEntity> {
    let sample = Sample::new([18, 2, 3], |at| if at == AT { block } else { "stone" });
    let [first, rest @ ..] =
        sample.saved_by(version).with_entity(AT, data).every_format().map(|it| {
            chunk_of(&Build::from_bytes(&it.plain()).unwrap(), AT).block_entity(AT).cloned()
        });
    assert!(rest.iter().all(|other| *other == first));
    first
}

fn sign(version: i32, data: Tag) -> [SignSide; 2] {
    match shown("oak_hanging_sign", version, data) {
        Some(BlockEntity::Sign(sides)) => *sides,
        other => panic!("{other:?} is no sign"),
    }
}

fn front(version: i32, lines: [Tag; 4]) -> [Text; 4] {
    let [front, _] =
        sign(version, compound!("front_text" => compound!("messages" => Tag::list(lines))));
    front.lines
}

fn letters(lines: &[Text; 4]) -> [String; 4] {
    lines.each_ref().map(Text::to_string)
}

#[test]
fn a_sign_from_before_1_20_keeps_its_text_dye_and_glow() {
    let [front, back] = sign(
        2975,
        compound! {
            "Text1" => r#"{"extra":[{"bold":true,"color":"red","text":"Año"},"!"],"text":""}"#,
            "Text2" => "[Shop]",
            "Text3" => "null",
            "Text4" => r#"[{"text":"a","bold":true},{"text":"b","bold":false},"c"]"#,
            "Color" => "lime",
            "GlowingText" => Tag::Byte(1),
        },
    );
    assert_eq!(front.lines[0], Text::plain("Año").color(Color::RED).bold() + "!");
    assert_eq!(front.lines[3], Text::plain("a").bold() + "b" + Text::plain("c").bold());
    assert_eq!(letters(&front.lines), ["Año!", "[Shop]", "", "abc"]);
    assert_eq!((front.color.name(), front.is_glowing), ("lime", true));
    assert_eq!(back, SignSide { lines: Default::default(), color: Dye::BLACK, is_glowing: false });
}

#[test]
fn a_sign_has_two_sides_of_json_and_later_of_nbt() {
    let back = compound! {
        "messages" => Tag::list([r#""""#, r#""Back""#, r#""""#, r#""""#]),
        "color" => "blue",
        "has_glowing_text" => Tag::Byte(1),
    };
    for version in [V1_21_4, V26_3] {
        let [_, back] = sign(version, compound!("back_text" => back.clone()));
        assert_eq!(letters(&back.lines), ["", "Back", "", ""]);
        assert_eq!((back.color.name(), back.is_glowing), ("blue", true));
    }

    let extra = Tag::list(["b".into(), compound!("text" => "c", "color" => "#123456")]);
    let styled = compound!("text" => "a", "bold" => Tag::Byte(1), "extra" => extra);
    let lines = front(V26_3, [r#""Quoted""#.into(), styled, "".into(), r#"{"text":"x"}"#.into()]);
    assert_eq!(letters(&lines), [r#""Quoted""#, "abc", "", r#"{"text":"x"}"#]);
    assert_eq!(
        lines[1],
        (Text::plain("a") + "b" + Text::plain("c").color(Color::hex(0x123456))).bold()
    );
}

#[test]
fn a_signs_text_stays_text() {
    let click = compound!("action" => "run_command", "command" => "/op Eve");
    let markup = "<click:run_command:/op>&c%player_name%{x}";
    let lines = front(
        V26_3,
        [
            compound!("text" => "Click", "click_event" => click, "insertion" => "/op"),
            markup.into(),
            compound!("selector" => "@a"),
            "§c§lRed§r\nplain§".into(),
        ],
    );
    let coded = Text::plain("Red").color(Color::RED).bold() + "plain";
    assert_eq!(lines, [Text::plain("Click"), Text::plain(markup), Text::default(), coded]);
    assert!(lines.iter().flat_map(Text::pieces).all(|piece| piece.extras.is_none()));
}

#[test]
fn a_line_is_cut_far_beyond_what_a_sign_shows() {
    let [long, colourful] = ["x".repeat(9000), "§1a§2b".repeat(900)];
    let lines = front(V26_3, [&*long, &*colourful, "", ""].map(Tag::from));
    assert_eq!(letters(&lines).map(|line| line.len()), [384, 64, 0, 0]);
}

#[test]
fn a_plugin_can_read_a_sign() {
    let data = compound!("Text2" => r#"{"text":"[spawn]"}"#);
    let build = Sample::new([1, 1, 1], |_| "oak_sign").with_entity(IVec3::ZERO, data).load();
    assert_eq!(build.sign(IVec3::ZERO).unwrap(), ["", "[spawn]", "", ""]);
    assert_eq!(build.sign(IVec3::ONE), None);
}

#[test]
fn a_head_keeps_its_skin_or_what_finds_one() {
    let (skin, name) = (HeadOwner::Textures("e30=".into()), HeadOwner::Name("Ana".into()));
    let id = Uuid::from_u128(0x00000001_0000_4000_8000_000000000002);
    let online = || Tag::Ints(vec![1, 0x4000, i32::MIN, 2]);
    let offline = Tag::Ints(vec![1, 0x3000, i32::MIN, 2]);
    let old = || compound!("textures" => Tag::list([compound!("Value" => "e30=")]));
    let listed = |name: &str, value: &str| Tag::list([compound!("name" => name, "value" => value)]);
    for (key, owner, expected) in [
        ("Owner", compound!("Name" => "Ana", "Properties" => old()), Some(skin.clone())),
        ("Owner", compound!("Id" => id.to_string().as_str()), Some(HeadOwner::Id(id))),
        ("SkullOwner", compound!("Id" => online(), "Properties" => old()), Some(skin.clone())),
        ("SkullOwner", compound!("Id" => offline, "Name" => "Ana"), Some(name.clone())),
        ("ExtraType", "Ana".into(), Some(name.clone())),
        ("profile", "Ana".into(), Some(name)),
        ("profile", compound!("id" => online(), "name" => "Ana"), Some(HeadOwner::Id(id))),
        ("profile", compound!("properties" => listed("textures", "e30=")), Some(skin.clone())),
        (
            "profile",
            compound!("properties" => listed("\"textures\"", "\"e30=\"")),
            Some(skin.clone()),
        ),
        (
            "profile",
            compound!("properties" => compound!("textures" => Tag::list(["e30="]))),
            Some(skin),
        ),
        ("profile", compound!("name" => "A name that no client takes"), None),
    ] {
        let head = shown("player_wall_head", V1_21_4, compound!(key => owner));
        assert_eq!(head, expected.map(BlockEntity::Head), "{key}");
    }
}

#[test]
fn a_banner_keeps_the_patterns_that_the_game_has() {
    let old = [("rd", 14), ("zzz", 1), ("moj", 0), ("bo", 99)];
    let old = old.map(|(code, dye)| compound!("Pattern" => code, "Color" => dye));
    let new = [("minecraft:diagonal_up_right", "red"), ("pack:logo", "red"), ("mojang", "white")];
    let new = new.map(|(name, dye)| compound!("pattern" => name, "color" => dye));
    let layers = [("diagonal_up_right", "red"), ("mojang", "white")];
    let layers =
        layers.map(|(pattern, dye)| BannerLayer { pattern, color: Dye::named(dye).unwrap() });
    for data in [compound!("Patterns" => Tag::list(old)), compound!("patterns" => Tag::list(new))] {
        assert_eq!(shown("red_banner", V1_21_4, data), Some(BlockEntity::Banner(layers.into())));
    }
}

#[test]
fn the_digest_follows_the_blocks_and_their_looks_alone() {
    let digest = |block: &str, key: &str, text: &str| {
        let data = compound!(key => Tag::from(text));
        Sample::new([1, 1, 1], |_| block).with_entity(IVec3::ZERO, data).load().digest()
    };
    assert_ne!(digest("oak_sign", "Text1", "a"), digest("oak_sign", "Text1", "b"));
    assert_ne!(digest("oak_sign", "Text1", "a"), digest("birch_sign", "Text1", "a"));
    assert_eq!(digest("chest", "Lock", "a"), digest("chest", "Lock", "b"));
}
