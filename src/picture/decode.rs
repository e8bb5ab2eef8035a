//! From a file's bytes to pixels, under limits.

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, Rgb, RgbImage, RgbaImage};
use std::io::Cursor;

pub(crate) const MOST_BYTES: u64 = 128 << 20;
const MOST_PIXELS: u64 = 64_000_000;
/// Room for the most pixels at four bytes each.
const MOST_MEMORY: u64 = 4 * MOST_PIXELS;

/// The picture as a viewer shows it: turned as its EXIF data says, and opaque. Of an animation, the first frame.
pub(crate) fn decode(bytes: &[u8]) -> Result<RgbImage, String> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(format!("the picture is over the limit of {} MiB; scale it down", MOST_BYTES >> 20));
    }
    let format = image::guess_format(bytes).map_err(|_| "this is not a PNG, JPEG, WebP or GIF picture")?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_MEMORY);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(why)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS || decoder.total_bytes() > MOST_MEMORY {
        return Err(format!("the picture has {width} by {height} pixels, {}", over_the_limit()));
    }
    let orientation = decoder.orientation();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(why)?;
    // The digits show which way is up, so damaged EXIF data costs nothing.
    if let Ok(orientation) = orientation {
        picture.apply_orientation(orientation);
    }
    Ok(if picture.color().has_alpha() { opaque(&picture.into_rgba8()) } else { picture.into_rgb8() })
}

fn over_the_limit() -> String {
    format!("over the limit of {} megapixels at four bytes each; scale it down", MOST_PIXELS / 1_000_000)
}

fn why(error: ImageError) -> String {
    match error {
        ImageError::Limits(_) => format!("the picture is {}", over_the_limit()),
        error => format!("the picture is damaged or cut short: {error}"),
    }
}

/// Lays the picture on white, or on black if it is light ink on nothing.
fn opaque(picture: &RgbaImage) -> RgbImage {
    let (mut cover, mut light) = (0, 0);
    for pixel in picture.pixels() {
        cover += u64::from(pixel[3]);
        light += u64::from(pixel[3]) * u64::from(pixel[1]);
    }
    let is_mostly_clear = cover < 64 * picture.pixels().len() as u64;
    let ground = if is_mostly_clear && light > 200 * cover { 0 } else { 255 };
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|level| ((level * alpha + ground * (255 - alpha)) / 255) as u8))
    })
}
