use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::tr;

/// `%who%` is Bo, and the key `k` is a text with a hover.
struct Bo;

impl Reader for Bo {
    fn translation(&self, _: &str) -> Option<Arc<Text>> {
        Some(Arc::new(Text::markup("<hover:show_text:'{n} for %who%'>x")))
    }

    fn placeholder(&self, name: &str) -> Option<Text> {
        (name == "who").then(|| "Bo".into())
    }
}

fn looks(text: &Text) -> Vec<(&str, Option<u32>, bool)> {
    text.spans().map(|(text, style)| (text, style.color.map(Color::rgb), style.bold)).collect()
}

fn extras(text: &Text) -> &Extras {
    text.pieces().find_map(|piece| piece.extras).unwrap()
}

#[test]
fn a_colour_code_ends_formatting() {
    let text = Text::markup("&#7ee8fa&lA&cB&rC");
    let expected = [("A", Some(0x7ee8fa), true), ("B", Some(0xff5555), false), ("C", None, false)];
    assert_eq!(looks(&text), expected);
}

#[test]
fn a_closing_tag_brings_back_what_was_before_it() {
    let text = Text::markup("<RED>a<b><color:#000001>b</color>c</red>d<b>e<reset><br/>f");
    let red = Some(0xff5555);
    let expected = [("a", red, false), ("b", Some(1), true), ("c", red, true), ("d", None, false)];
    assert_eq!(looks(&text)[..4], expected);
    assert_eq!(looks(&text)[4..], [("e", None, true), ("\nf", None, false)]);
}

#[test]
fn a_negation_holds_inside_other_text() {
    let text = Text::markup("<b>a{x}").arg("x", Text::markup("<!b>b</!b>c<bold:false>d"));
    assert_eq!(Vec::from_iter(text.spans().map(|(_, it)| it.bold)), [true, false, true, false]);
}

#[test]
fn what_is_not_markup_stays() {
    let codes = ["50% of 10%", "you & I", "&#12", "{ }", "{open", "&", "&#ñññññ", r"a\b\\c"];
    let tags = ["<player>", "1 < 2 > 0", "<red", "</red>", "<>", "<color>", "<gradient:x>", "<ñ>"];
    for source in codes.into_iter().chain(tags).chain(["<click:open_file:a>", "<hover:'a>"]) {
        assert_eq!(Text::markup(source).to_string(), source);
    }
    assert_eq!(Text::markup(r"R&&D \<red> \\<red>").to_string(), r"R&D <red> \");
}

#[test]
fn a_value_takes_the_style_of_its_place_and_is_not_read_again() {
    let text = Text::markup("&a<{a}> {b}").arg("a", "red").arg("b", "<b>{a}§c%who%");
    assert_eq!(looks(&text.localized(&Bo)), [("<red> <b>{a}c%who%", Some(0x55ff55), false)]);
}

#[test]
fn a_gradient_covers_what_is_filled_in() {
    let text = Text::markup("&c{x}").arg("x", Text::markup("<gradient:#000000:#000004>a%who%{n}e"));
    let text = text.arg("n", 7).localized(&Bo);
    let colors =
        Vec::from_iter(looks(&text).into_iter().map(|(text, rgb, _)| (text, rgb.unwrap())));
    assert_eq!(colors, [("a", 0), ("B", 1), ("o", 2), ("7", 3), ("e", 4)]);
}

#[test]
fn each_gradient_begins_with_its_first_colour() {
    let text = Text::markup("<rainbow>ab</rainbow><rainbow>cd</rainbow><gradient:red>e");
    let colors = Vec::from_iter(looks(&text).into_iter().filter_map(|(_, rgb, _)| rgb));
    assert_eq!(colors, [0xff0000, 0x00ffff, 0xff0000, 0x00ffff, 0xff5555]);
}

#[test]
fn hover_text_is_filled_in_and_a_click_that_acts_is_not() {
    let hover = |text: Text| match extras(&text.localized(&Bo)).hover.as_deref() {
        Some(Hover::Text(text)) => text.to_string(),
        other => panic!("{other:?}"),
    };
    assert_eq!(hover(tr!("k", n = 2)), "2 for Bo");
    assert_eq!(hover(Text::markup("<hover:show_text:'it's <b>{n}'>{n}").arg("n", 3)), "it's 3");

    let text =
        Text::markup("<click:run_command:/pay {n} %who% a:b>a\nb").arg("n", 1).localized(&Bo);
    let click = |text: &Text| extras(text).click.as_ref().unwrap().1.to_string();
    assert_eq!(click(&text.lines()[1]), "/pay {n} %who% a:b");
    let text = Text::markup("<click:suggest_command:/pay %who% {n} &c>a").arg("n", "%who%");
    assert_eq!(click(&text.localized(&Bo)), "/pay Bo %who% &c");
}

#[test]
fn the_hex_colours_of_other_plugins_are_read() {
    for color in ["&x&f&f&8&8&0&0", "§x§F§F§8§8§0§0", "{#ff8800}", "§#FF8800", "<#FF8800>"]
    {
        assert_eq!(looks(&Text::markup(&format!("{color}a"))), [("a", Some(0xff8800), false)]);
    }
}

#[test]
fn phases_shift_colours_as_in_minimessage() {
    let colors = |source: &str| {
        let text = Text::markup(source);
        Vec::from_iter(text.spans().filter_map(|(_, style)| style.color.map(Color::rgb)))
    };
    assert_eq!(colors("<gradient:#000000:#000008:0.25>abcde"), [2, 4, 6, 8, 6]);
    assert_eq!(colors("<gradient:#000000:#000008:-0.75>abcde"), [6, 4, 2, 0, 2]);
    assert_eq!(colors("<transition:#000000:#000008:#000010:0.75>abc"), [12]);
    assert_eq!(colors("<rainbow>abc"), [0xff0000, 0x00ff00, 0x0000ff]);
    assert_eq!(colors("<rainbow:!>abc"), [0x0000ff, 0x00ff00, 0xff0000]);
    assert_eq!(colors("<rainbow:5>ab"), [0x00ffff, 0xff0000]);
    assert_eq!(colors("<gradient:#000000:#000002>a<key:key.jump>b"), [0, 1, 2]);
}

#[test]
fn what_is_not_obeyed_is_named_and_what_may_be_text_is_not() {
    for (source, cause) in [
        ("<gradient:red:blue:2>", "phase is from -1 to 1"),
        ("<gradiant:red:blue>", "did you mean `gradient`"),
        ("<underline>", "did you mean `underlined`"),
        ("<orange>", "not one of the game's colours"),
        ("<font:My Font>", "not an id"),
        ("<sprite:'..:a'>", "not an id"),
        ("<head:two words>", "not a name"),
        ("<hover:show_item:diamnod>", "did you mean `diamond`"),
        ("<hover:show_item:air>", "other than air"),
        ("<hover:show_item:stick:1:food:'{}'>", "without its components"),
        ("<hover:show_text:'<selector:@p>'>", "only a server"),
        ("<hover:show_text:'a>", "closing quote"),
        ("<click:open_file:a>", "it takes run_command"),
        ("<click:open_url:ftp://a>", "only http"),
        ("<click:run_command:/tp {name}>", "nothing is filled in"),
        ("a</red>", "no such tag is open"),
        ("&x&f&f a", "not a colour"),
        ("{#ff8800>}", "not a colour"),
    ] {
        let (_, faults) = Text::checked_markup(source);
        assert!(faults.len() == 1 && faults[0].contains(cause), "{source}: {faults:?}");
    }
    for source in
        ["/give <player> <key> <name>", "1 <2> <3:4>", "R&x", "<click:open_url:a.b/%C3%B1>"]
    {
        assert_eq!(Text::checked_markup(source).1, [""; 0], "{source}");
    }
}

proptest! {
    #[test]
    fn a_value_reaches_another_proxy_as_the_same_text(typed in r"([&#%{}a-c<>\\]|<b>|%a%){1,12}") {
        let value = Text::plain(typed).color(Color::RED).bold() + "a";
        prop_assert_eq!(Text::markup(&value.to_markup()), value);
    }

    #[test]
    fn parsing_never_adds_text(
        source in r#"([&#%{}a-f0-9ñ§ <>/:!'"\\]|<gradient>|<hover:show_text:|<b>|</b>){0,30}"#
    ) {
        prop_assert!(Text::markup(&source).localized(&Bo).to_string().len() <= source.len());
    }
}
