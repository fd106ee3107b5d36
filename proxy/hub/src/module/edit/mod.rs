//! Staff's changes from inside a world. Each is made in the world's own file, and then shown.

mod command;
mod completions;
mod document;
mod listing;
mod request;

use std::sync::Arc;

use vestibule_api::{Call, ConfigError, Outcome, Refusal, Text, read_toml, tr};

pub(crate) use self::command::declare;
pub(crate) use self::completions::Completions;
use self::document::Edit;
use self::request::Request;
use crate::check;
use crate::config::Config;
use crate::module::world::{BuildWorld, Cx};
use crate::site::Site;

/// The edit is made to the file as it is now, so what the owner has typed there since stays.
fn carry_out(
    world: &mut BuildWorld,
    cx: &mut Cx,
    call: &Call,
    plan: impl Fn(&Request<'_>) -> Result<Edit, Refusal>,
) -> Outcome {
    let edit = plan(&Request::new(world, cx, call)?)?;
    let (site, player) = (world.site().clone(), call.player.clone());
    let (path, reply) = (site.path.clone(), edit.reply(&site.path));
    let change = move |text: &str| {
        let text = edit.apply(text, &site.path)?;
        let config = Arc::new(read_toml::<Config>(&site.path, &text).map_err(refusal)?);
        check::faults(&Site { config: Arc::clone(&config), ..site }).map_err(refusal)?;
        Ok((text, config))
    };
    cx.edit_file(&path, change, move |world, cx, edited| match edited {
        Ok(config) => {
            world.set_config(cx, config);
            cx.screen(&player).message(reply);
        }
        Err(refusal) => cx.refuse(&player, refusal),
    });
    Ok(())
}

fn refusal(fault: ConfigError) -> Refusal {
    tr!("hub.edit.fault", fault = Text::plain(fault.to_string())).into()
}
