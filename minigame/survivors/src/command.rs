//! `/mbs`.

use vestibule_api::{Call, Command, Context, Outcome, tr};

use crate::Survivors;
use crate::module::PLAY;

pub(crate) fn mbs() -> Command<Survivors> {
    Command::new("mbs")
        .run(help)
        .then(Command::new("help").run(help))
        .then(Command::new("start").requires(PLAY).run(start))
        .then(Command::new("quit").run(quit))
}

fn help(_: &mut Survivors, cx: &mut Context<Survivors>, call: Call) -> Outcome {
    cx.screen(&call.player).message(tr!("survivors.help"));
    Ok(())
}

fn start(survivors: &mut Survivors, cx: &mut Context<Survivors>, call: Call) -> Outcome {
    survivors.begin_setup(cx, &call.player)
}

pub(crate) fn quit(survivors: &mut Survivors, cx: &mut Context<Survivors>, call: Call) -> Outcome {
    let player = &call.player;
    if survivors.choosing.contains_key(player) {
        survivors.cancel_setup(cx, player, tr!("survivors.setup.cancelled"));
    } else if cx.holds(player) {
        cx.dismiss(player);
    } else {
        return Err(tr!("survivors.refusal.not-playing").into());
    }
    Ok(())
}
