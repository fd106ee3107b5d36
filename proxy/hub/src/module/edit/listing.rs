//! `/hubedit list`

use vestibule_api::glam::DVec3;
use vestibule_api::{Call, Outcome, Text, tr};

use crate::config::{Kind, Summary};
use crate::layout::Carried;
use crate::module::world::{BuildWorld, Cx};

/// Lists the things of one kind, or of all.
pub(super) fn show(
    world: &mut BuildWorld,
    cx: &mut Cx,
    call: &Call,
    kind: Option<Kind>,
) -> Outcome {
    let (site, layout) = (world.site(), world.layout());
    let spawn = coordinates(layout.spawn);
    let mut lines =
        vec![tr!("hub.list.title", world = site.name.as_str(), file = &*site.path, spawn = spawn)];
    let is_wanted = |of: Kind| kind.is_none_or(|kind| kind == of);
    if is_wanted(Kind::Exhibit) {
        lines.extend(site.exhibits.iter().filter_map(|it| exhibit_line(world, it.name())));
    }
    let own = site.config.things().filter(|it| it.kind != Kind::Exhibit && is_wanted(it.kind));
    lines.extend(own.map(|thing| own_line(world, &thing)));
    if lines.len() == 1 {
        lines.push(tr!("hub.list.empty"));
    }
    let mut screen = cx.screen(&call.player);
    lines.into_iter().for_each(|line| _ = screen.message(line));
    Ok(())
}

pub(super) fn coordinates(at: DVec3) -> String {
    let at = at.floor().as_ivec3();
    format!("{} {} {}", at.x, at.y, at.z)
}

fn exhibit_line(world: &BuildWorld, name: &str) -> Option<Text> {
    let (placement, layout) = (world.site().config.exhibits.get(name), world.layout());
    let spot = layout.spots.iter().find(|spot| spot.exhibit.name() == name);
    let is_it =
        |it: &Option<Carried>| matches!(it, Some(Carried::Exhibit(it)) if it.name() == name);
    let place = match (spot, layout.hotbar.iter().position(is_it)) {
        (Some(spot), _) => tr!("hub.list.at", at = coordinates(spot.feet)),
        (None, Some(index)) => tr!("hub.list.slot", slot = index + 1),
        (None, None) => placement.map(|_| tr!("hub.list.hidden"))?,
    };
    let is_chosen = placement.is_some_and(|it| it.at.is_some() || it.slot.is_some() || it.hidden);
    let note = if is_chosen { Text::default() } else { tr!("hub.list.automatic") };
    Some(line(Kind::Exhibit, name, place + note))
}

fn own_line(world: &BuildWorld, thing: &Summary<'_>) -> Text {
    let portal = world.site().config.portals.get(thing.id).filter(|_| thing.kind == Kind::Portal);
    let place = match (portal, thing.at) {
        (Some(portal), _) => {
            let [from, to] = [portal.from, portal.to].map(|it| coordinates(it.position()));
            tr!("hub.list.between", from = from, to = to)
        }
        (None, Some(at)) => tr!("hub.list.at", at = coordinates(at.position())),
        (None, None) => tr!("hub.list.slot", slot = thing.slot.unwrap_or_default()),
    };
    let runs = thing.action.as_ref().map(|action| tr!("hub.list.runs", action = &*action.name));
    line(thing.kind, thing.id.as_str(), place + runs.unwrap_or_default())
}

fn line(kind: Kind, name: &str, place: Text) -> Text {
    tr!("hub.list.line", kind = kind.word(), name = name, place = place)
}
