//! RCON, and watching the backend.

use serde::Deserialize;
use vestibule_api::testkit::Kit;
use vestibule_api::*;

#[derive(Default)]
struct Butler {
    seen: Vec<BackendEvent>,
    replies: Vec<RconReply>,
}

#[derive(Deserialize)]
struct Config {}

impl Module for Butler {
    const NAME: &'static str = "butler";
    const FILES: &'static [File] = &[File::new("butler.toml", "enabled = true")];
    type Config = Config;

    fn new(_: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        setup.watch(&[Watch::Presence], |butler, cx, player, event| {
            butler.seen.push(event);
            butler.run(cx, rcon!("give $player $item", player = player, item = item!("apple")));
            Ok(())
        });
        Ok(Self::default())
    }
}

impl Butler {
    fn run(&mut self, cx: &mut Context<Self>, command: RconCommand) {
        cx.rcon(command, |butler, _, reply| butler.replies.push(reply));
    }
}

fn with_rcon() -> Kit {
    Kit::builder().module::<Butler>().rcon().start().unwrap()
}

fn replies(kit: &mut Kit) -> Vec<RconReply> {
    kit.module(|butler: &mut Butler, _| butler.replies.clone())
}

#[test]
fn a_module_hears_only_what_it_watches_and_only_until_the_player_quits() {
    let mut kit = with_rcon();
    let ana = kit.join("Ana");
    kit.on_backend(&ana, BackendEvent::Rearranged);
    kit.on_backend(&ana, BackendEvent::Died);
    kit.quit(&ana);
    kit.on_backend(&ana, BackendEvent::Respawned);
    let seen = kit.module(|butler: &mut Butler, _| butler.seen.clone());
    assert_eq!(seen, [BackendEvent::Arrived, BackendEvent::Died]);
}

#[test]
fn a_command_gets_its_reply_or_the_reason_why_not() {
    let mut kit = with_rcon();
    kit.join("Ana");
    let long = rcon!("tellraw @a $text", text = Text::plain("é".repeat(720)));
    kit.module(|butler: &mut Butler, cx| butler.run(cx, long));
    assert_eq!(kit.answer_rcon(|_| Ok("Gave".into())), ["give Ana apple"]);
    assert_eq!(replies(&mut kit), [Err(RconError::TooLong), Ok("Gave".into())]);

    let mut kit = Kit::new::<Butler>();
    kit.join("Ana");
    assert_eq!(replies(&mut kit), [Err(RconError::NotConfigured)]);
}

#[test]
fn an_item_s_text_keeps_its_font_shadow_and_the_game_s_own_words() {
    let text = Text::markup("<font:alt><!shadow><lang:a.b:c>");
    assert_eq!(
        rcon!("$text", text = text).as_str(),
        r#"{translate:"a.b",with:[{text:"c",italic:false}],font:"alt",shadow_color:0,italic:false}"#
    );
}

#[test]
fn text_cannot_leave_its_quotes_or_name_another_value() {
    let text = Text::markup("&c&lHi ") + "\\\"}] $count\n";
    assert_eq!(
        rcon!("$text $count", text = text, count = 2).as_str(),
        r##"{text:"",italic:false,extra:[{text:"Hi ",color:"#ff5555",bold:true},{text:"\\\"}] $count"}]} 2"##
    );
}
