//! A mute holds in every module that does not say otherwise.

use serde::Deserialize;
use vestibule_api::testkit::Kit;
use vestibule_api::{
    Argument, Button, Call, Command, ConfigError, Context, Dialog, Field, File, Module, Outcome,
    Setup,
};

struct Crier;

#[derive(Deserialize)]
struct Config {}

impl Module for Crier {
    const NAME: &'static str = "crier";
    const FILES: &'static [File] = &[File::new("crier.toml", "enabled = true")];
    type Config = Config;

    fn new(_: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let arguments = [
            ("rest", Argument::rest()),
            ("word", Argument::word()),
            ("exempt", Argument::rest().even_if_muted()),
        ];
        for (name, argument) in arguments {
            setup.command(Command::new(name).then(Command::argument("text", argument).run(cry)));
        }
        setup.command(Command::<Self>::new("form").run(|_, cx, call| {
            let form = Dialog::<Self>::new("Form").field(Field::text("text", "Text", "Hello", 20));
            cx.screen(&call.player).dialog(form.button(Button::new("Send", cry)));
            Ok(())
        }));
        Ok(Self)
    }
}

fn cry(_: &mut Crier, cx: &mut Context<Crier>, call: Call) -> Outcome {
    for player in cx.players() {
        cx.screen(&player).message(call.text("text").unwrap_or_default());
    }
    Ok(())
}

#[test]
fn a_muted_player_gives_no_words_to_a_command_or_a_dialog() {
    let mut kit = Kit::new::<Crier>();
    let [pest, sam] = ["Pest", "Sam"].map(|name| kit.join(name));
    kit.command(&pest, "rest before");
    kit.mute(&pest);
    for line in ["rest go away", "word go_away", "exempt allowed", "form"] {
        kit.command(&pest, line);
    }
    kit.submit(&pest, "Send", &[("text", "go away".into())]);
    kit.submit(&pest, "Send", &[("text", "Hello".into())]);
    assert_eq!(kit.view(&sam).messages(), ["before", "allowed", "Hello"]);
    let told = kit.view(&pest).messages().iter().filter(|it| it.contains("You are muted"));
    assert_eq!(told.count(), 3);
}
