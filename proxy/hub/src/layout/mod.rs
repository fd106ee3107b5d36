//! Where each exhibit is in a world: where the owner put it, or else in a free place.

mod ground;

use vestibule_api::glam::{DVec3, Vec3Swizzles};
use vestibule_api::{Exhibit, ExhibitKind};

use self::ground::{Ground, Occupant, headroom};
use crate::config::{HUB_GATE, Id, Placement};
use crate::site::Site;

pub(crate) const SLOTS: usize = 9;

/// With less room overhead or beside it than this, an exhibit is small.
const FULL_HEADROOM: f64 = 5.0;
const FULL_SPACING: f64 = 3.5;
pub(crate) const SMALL: f32 = 0.6;
/// How far from the spawn an exhibit floats that has no ground to stand on.
const FLOATING_DISTANCE: f64 = 3.0;

pub(crate) struct Layout {
    pub(crate) spawn: DVec3,
    pub(crate) spawn_yaw: f32,
    pub(crate) spots: Vec<Spot>,
    pub(crate) hotbar: [Option<Carried>; SLOTS],
}

/// An exhibit that stands in the world.
pub(crate) struct Spot {
    pub(crate) exhibit: Exhibit,
    pub(crate) feet: DVec3,
    pub(crate) yaw: f32,
    pub(crate) size: f32,
    /// The free height above its feet, up to a few blocks.
    pub(crate) headroom: f64,
    pub(crate) has_frame: bool,
    /// Whether it is a gate that is walked into. One that would bar a way is only clicked.
    pub(crate) is_archway: bool,
}

pub(crate) enum Carried {
    Exhibit(Exhibit),
    Item(Id),
}

impl Layout {
    pub(crate) fn new(site: &Site) -> Self {
        let (config, spawn) = (&site.config, site.spawn());
        let ground = Ground::survey(site);
        let spawn_yaw = config.spawn_yaw.map_or_else(|| ground.most_open_yaw(), |yaw| *yaw);
        let mut layout = Self { spawn, spawn_yaw, spots: Vec::new(), hotbar: Default::default() };
        for (id, item) in &config.items {
            layout.hotbar[*item.slot - 1] = Some(Carried::Item(id.clone()));
        }

        let (mut standing, mut unplaced) = (Vec::new(), Vec::new());
        for (exhibit, placement) in wanted(site) {
            if let Some(slot) = placement.slot {
                layout.hotbar[*slot - 1] = Some(Carried::Exhibit(exhibit.clone()));
            }
            match placement.at {
                Some(at) => standing.push((exhibit, placement, at.position())),
                None if placement.slot.is_some() => {}
                None => unplaced.push((exhibit, placement)),
            }
        }
        unplaced.retain(|(it, _)| it.kind != ExhibitKind::Carried || !layout.carry(it));
        unplaced.sort_by_key(|(exhibit, _)| match exhibit.kind {
            ExhibitKind::Gate => 0,
            ExhibitKind::Hologram => 2,
            _ => 1,
        });

        let mut taken = Vec::from_iter(standing.iter().map(|(.., feet)| Occupant::exhibit(*feet)));
        taken.extend(config.npcs.values().map(|npc| Occupant::npc(npc.at.position())));
        taken.extend(config.holograms.values().map(|it| Occupant::hologram(it.at.position())));
        taken.extend(config.portals.values().map(|portal| Occupant::portal(portal.corners())));
        let count = unplaced.len();
        for (index, (exhibit, placement)) in unplaced.into_iter().enumerate() {
            let feet = match ground.best_place(spawn_yaw, count, &taken) {
                Some(feet) => feet,
                None if exhibit.action.is_some() && layout.carry(exhibit) => continue,
                None => {
                    let turn = 360.0 * index as f32 / count as f32;
                    spawn + direction(spawn_yaw + turn) * FLOATING_DISTANCE
                }
            };
            taken.push(Occupant::exhibit(feet));
            standing.push((exhibit, placement, feet));
        }
        let spot = |(exhibit, placement, feet): (_, Placement, _)| {
            let is_apart = |it: &Occupant| it.at == feet || it.at.distance(feet) >= FULL_SPACING;
            let has_room =
                placement.at.is_some() || ground.is_open_around(feet) && taken.iter().all(is_apart);
            Spot::new(site, exhibit, placement, feet, has_room)
        };
        layout.spots = standing.into_iter().map(spot).collect();
        layout
    }

    /// Puts an exhibit in the first free slot. Returns whether there was one.
    fn carry(&mut self, exhibit: &Exhibit) -> bool {
        let free = self.hotbar.iter_mut().find(|slot| slot.is_none());
        free.map(|slot| *slot = Some(Carried::Exhibit(exhibit.clone()))).is_some()
    }
}

impl Spot {
    fn new(
        site: &Site,
        exhibit: &Exhibit,
        placement: Placement,
        feet: DVec3,
        has_room: bool,
    ) -> Self {
        let headroom = headroom(&site.build, feet);
        let fitting = if has_room && headroom >= FULL_HEADROOM { 1.0 } else { SMALL };
        let towards = (site.spawn() - feet).xz();
        Self {
            exhibit: exhibit.clone(),
            feet,
            yaw: placement.yaw.map_or((-towards.x).atan2(towards.y).to_degrees() as f32, |it| *it),
            size: placement.size.map_or(fitting, |size| *size),
            headroom,
            is_archway: exhibit.kind == ExhibitKind::Gate && has_room,
            has_frame: placement.frame.unwrap_or(true),
        }
    }
}

/// The hub has every exhibit. A further world has those that its file names, and the way back.
fn wanted(site: &Site) -> impl Iterator<Item = (&Exhibit, Placement)> {
    site.exhibits.iter().filter_map(|exhibit| {
        let is_usual = site.is_hub() != (exhibit.name() == HUB_GATE);
        let placement = site.config.exhibits.get(exhibit.name()).copied();
        let placement = placement.or_else(|| is_usual.then(Placement::default))?;
        (!placement.hidden).then_some((exhibit, placement))
    })
}

/// Where a yaw points, on the level.
pub(crate) fn direction(yaw: f32) -> DVec3 {
    let (sin, cos) = f64::from(yaw).to_radians().sin_cos();
    DVec3::new(-sin, 0.0, cos)
}
