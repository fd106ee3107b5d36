//! The picture in the server list, which clients take in one size only.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::read::ZlibDecoder;
use lodepng::{Bitmap, Decoder, DecompressSettings, Image, RGBA};
use vestibule_wire::Status;

pub(crate) const FILE: &str = "server-icon.png";

const SIDE: usize = 64;
const MAX_FILE_MIB: u64 = 32;
/// Decoded, this is 64 MiB.
const MAX_SIDE: usize = 4096;
const MAX_BYTES_PER_PIXEL: usize = 8;

/// Why the server list has no icon.
#[derive(Debug, thiserror::Error)]
pub(crate) enum IconError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a PNG image, or it is damaged: {0}")]
    Damaged(#[from] lodepng::Error),
    #[error("it is larger than {MAX_SIDE} by {MAX_SIDE} pixels, or {MAX_FILE_MIB} MiB")]
    TooLarge,
    #[error("`motd` has so many colours that there is no room for it")]
    NoRoom,
}

/// Gives `status` the icon in the `config` folder, if there is one, scaled to fit.
pub(crate) fn load(config: &Path, status: &mut Status) -> Result<(), IconError> {
    let (mut png, limit) = (Vec::new(), MAX_FILE_MIB << 20);
    match File::open(config.join(FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        file => file?.take(limit + 1).read_to_end(&mut png)?,
    };
    if png.len() as u64 > limit {
        return Err(IconError::TooLarge);
    }
    if status.set_icon(&png).is_err() {
        let scaled = lodepng::encode32(&scale(&decode(&png)?), SIDE, SIDE)?;
        status.set_icon(&scaled).map_err(|_| IconError::TooLarge)?;
    }
    if status.has_room_for_icon() { Ok(()) } else { Err(IconError::NoRoom) }
}

fn decode(png: &[u8]) -> Result<Bitmap<RGBA>, IconError> {
    let mut decoder = Decoder::new();
    decoder.read_text_chunks(false);
    decoder.set_custom_zlib(Some(inflate), std::ptr::null());
    let (width, height) = decoder.inspect(png)?;
    if width.max(height) > MAX_SIDE {
        return Err(IconError::TooLarge);
    }
    match decoder.decode(png)? {
        Image::RGBA(bitmap) => Ok(bitmap),
        _ => unreachable!("a decoder converts to RGBA unless it is told otherwise"),
    }
}

/// By itself, the decoder would inflate whatever the file holds, whichever size that claims to be.
fn inflate(data: &[u8], out: &mut dyn Write, _: &DecompressSettings) -> Result<(), lodepng::Error> {
    let most = (MAX_SIDE + 1) * MAX_SIDE * MAX_BYTES_PER_PIXEL;
    io::copy(&mut ZlibDecoder::new(data).take(most as u64), out)?;
    Ok(())
}

/// Each pixel is the mean of those that it covers. An oblong picture is centred, with clear margins.
fn scale(Bitmap { buffer, width, height }: &Bitmap<RGBA>) -> Vec<RGBA> {
    let side = *width.max(height);
    let covered = |index: usize, length: usize| {
        let (start, margin) = (index * side / SIDE, (side - length) / 2);
        let end = ((index + 1) * side / SIDE).max(start + 1);
        let within = |at: usize| at.saturating_sub(margin).min(length);
        (within(start)..within(end), end - start)
    };
    let pixel = |index: usize| {
        let ((columns, across), (rows, down)) =
            (covered(index % SIDE, *width), covered(index / SIDE, *height));
        // A colour counts for as much as it is opaque.
        let [mut red, mut green, mut blue, mut opacity] = [0usize; 4];
        for pixel in rows.flat_map(|row| &buffer[row * width..][columns.clone()]) {
            let weight = usize::from(pixel.a);
            red += usize::from(pixel.r) * weight;
            green += usize::from(pixel.g) * weight;
            blue += usize::from(pixel.b) * weight;
            opacity += weight;
        }
        let [r, g, b] = [red, green, blue].map(|sum| (sum / opacity.max(1)) as u8);
        RGBA { r, g, b, a: (opacity / (across * down)) as u8 }
    };
    (0..SIDE * SIDE).map(pixel).collect()
}
