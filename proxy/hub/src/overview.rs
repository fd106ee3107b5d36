use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::testkit::Kit;
use vestibule_api::{Color, Player};

use crate::Hub;
use crate::config::{Id, Kind};
use crate::module::BuildWorld;

/// What a preview of one of these worlds needs to know.
pub struct Overview {
    name: Id,
    /// The lowest corner of its build.
    pub min: IVec3,
    /// The highest corner.
    pub max: IVec3,
    /// Each thing's place and name, and a colour for its kind.
    pub things: Vec<(DVec3, Color, String)>,
    /// The lowest and the highest corner of each portal.
    pub portals: Vec<[DVec3; 2]>,
}

impl Overview {
    /// Of the world that a player is in, if that is one of the owner's.
    pub fn of(kit: &mut Kit, player: &Player) -> Option<Self> {
        kit.has_module::<Hub>().then_some(())?;
        kit.module(|_: &mut Hub, cx| cx.world_of::<BuildWorld>(player))?;
        Some(kit.world(player, |world: &mut BuildWorld, _| Self::new(world)))
    }

    /// Whether it is of the world that has this name, in any spelling.
    pub fn is_called(&self, name: &str) -> bool {
        Id::new(name).as_ref() == Some(&self.name)
    }

    fn new(world: &BuildWorld) -> Self {
        let (site, layout) = (world.site(), world.layout());
        let exhibits =
            layout.spots.iter().map(|it| (it.feet, it.exhibit.color, it.exhibit.name().to_owned()));
        let others = site.config.things().filter_map(|thing| {
            let color = match thing.kind {
                Kind::Hologram => Color::YELLOW,
                Kind::Npc => Color::RED,
                Kind::Portal => Color::LIGHT_PURPLE,
                Kind::Exhibit | Kind::Item => return None,
            };
            Some((thing.at?.position(), color, format!("{} {}", thing.kind.word(), thing.id)))
        });
        Self {
            name: site.name.clone(),
            min: site.build.min(),
            max: site.build.max(),
            things: exhibits.chain(others).collect(),
            portals: site.config.portals.values().map(|portal| portal.corners()).collect(),
        }
    }
}
