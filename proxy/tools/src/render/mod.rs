//! Pictures of a scene, isometric or from a player's eye, drawn in flat colours with no graphics card.

mod camera;
mod faces;
pub mod figurine;
mod floating_text;
mod form;
mod lettering;
mod lighting;
mod paint;
mod picture;
#[cfg(test)]
mod tests;
mod volume;

use vestibule_api::glam::{DVec3, IVec2, Vec3, Vec3Swizzles};
use vestibule_api::testkit::Kit;
use vestibule_api::{Biome, Color, Dimension, Look, Player, Scene, Stage};

use self::camera::{Camera, Film};
pub use self::picture::Picture;
use self::volume::Volume;

/// The dimensions and biomes that a scene's ids stand for.
pub struct Declared {
    dimensions: Vec<Dimension>,
    biomes: Vec<Biome>,
}

impl Declared {
    /// Those that the modules of `kit` have declared.
    pub fn by(kit: &Kit) -> Self {
        Self { dimensions: kit.dimensions().to_vec(), biomes: kit.biomes().to_vec() }
    }

    /// For a scene whose ids are both 0.
    pub fn only(dimension: Dimension, biome: Biome) -> Self {
        Self { dimensions: vec![dimension], biomes: vec![biome] }
    }
}

/// What to draw.
pub struct Shot<'a> {
    /// Its terrain.
    pub scene: &'a Scene,
    /// What its ids stand for.
    pub declared: &'a Declared,
    /// The part to draw.
    pub area: Area,
    /// How one viewer sees the blocks.
    pub look: Option<&'a dyn Look>,
    /// Adds the blocks that a running world has changed, and the block displays that a player sees.
    pub stage: Option<(&'a Stage, &'a Player)>,
    /// The lowest height to draw. By default it is a little under the lowest ground.
    pub floor: Option<i32>,
    /// Leaves out all above this height, to show what is under a roof.
    pub ceiling: Option<i32>,
    /// Where the camera faces, as a player's yaw.
    pub yaw: f32,
    /// Places to point out.
    pub markers: Vec<Marker>,
    /// Written in the top left corner.
    pub caption: String,
}

impl<'a> Shot<'a> {
    /// The terrain alone, seen from the corner where x and z are lowest.
    pub fn new(scene: &'a Scene, declared: &'a Declared, area: Area) -> Self {
        let (markers, caption) = Default::default();
        Self {
            scene,
            declared,
            area,
            look: None,
            stage: None,
            floor: None,
            ceiling: None,
            yaw: -45.0,
            markers,
            caption,
        }
    }
}

/// The columns from `min` to `max`, both included, as `(x, z)`.
#[derive(Clone, Copy)]
pub struct Area {
    /// The lowest corner.
    pub min: IVec2,
    /// The highest corner.
    pub max: IVec2,
}

impl Area {
    /// The square that reaches `radius` blocks from `centre`.
    pub fn around(centre: DVec3, radius: i32) -> Self {
        let centre = centre.xz().floor().as_ivec2();
        Self { min: centre - radius, max: centre + radius }
    }
}

/// A pin that shows through everything.
pub struct Marker {
    at: DVec3,
    color: Color,
    label: String,
}

impl Marker {
    /// With an empty `label`, it is only a dot.
    pub fn new(at: DVec3, color: Color, label: impl Into<String>) -> Self {
        Self { at, color, label: label.into() }
    }
}

/// Draws a shot as large as fits in `width` pixels, with the camera turned by `turn` degrees.
pub fn render(shot: &Shot<'_>, width: usize, turn: f32) -> Picture {
    let volume = Volume::read(shot);
    let camera = Camera::new(shot.yaw + turn);
    let mut faces = faces::of_blocks(&volume, camera.forward);
    if let Some((stage, viewer)) = shot.stage {
        faces.extend(faces::of_displays(&volume, stage, viewer, camera.forward));
    }

    let mut film = Film::framing(camera, &faces, width, volume.middle_biome());
    faces.iter().for_each(|face| film.expose(face));
    let mut picture = film.develop();
    let pins = shot.markers.iter().map(|marker| (film.pixel_of(marker.at.as_vec3()), marker));
    lettering::pin(&mut picture, pins.collect());
    picture.caption.clone_from(&shot.caption);
    picture
}

/// Draws what a player at `feet` sees, floating text included, with the shot's yaw and no markers.
pub fn render_from(shot: &Shot<'_>, feet: DVec3, width: usize, turn: f32) -> Picture {
    const EYE_HEIGHT: f32 = 1.62;
    let (volume, eye) = (Volume::read(shot), feet.as_vec3() + Vec3::Y * EYE_HEIGHT);
    let camera = Camera::pitched(shot.yaw + turn, 0.0);
    // In perspective, any side of a block may show.
    let both_ways = [Vec3::ONE, Vec3::NEG_ONE].into_iter();
    let mut faces =
        Vec::from_iter(both_ways.clone().flat_map(|way| faces::of_blocks(&volume, way)));
    if let Some((stage, viewer)) = shot.stage {
        faces.extend(both_ways.flat_map(|way| faces::of_displays(&volume, stage, viewer, way)));
        faces.extend(floating_text::faces(stage, viewer, camera.forward));
    }
    // What can be seen through goes last, from back to front.
    let order = |face: &faces::Face| match face.opacity < 1.0 {
        true => -eye.distance(face.origin + (face.edges[0] + face.edges[1]) / 2.0),
        false => f32::NEG_INFINITY,
    };
    faces.sort_by(|one, other| order(one).total_cmp(&order(other)));

    let mut film = Film::at_eye(&camera, eye, width, volume.middle_biome());
    faces.iter().for_each(|face| film.expose_in_perspective(face));
    film.develop()
}
