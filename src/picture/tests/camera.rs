//! Seeded chance, and photos of a drawn page.

use crate::picture::plane::{Point, blend};
use image::{Rgb, RgbImage};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::f32::consts::FRAC_PI_2;

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: usize) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed as u64))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn around_zero(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

/// The page on a table: turned, in perspective, curved, under a shadow, blurred by that many pixels, and grainy.
pub fn photo(page: &RgbImage, turns: usize, blur: f32, chance: &mut Chance) -> RgbImage {
    let (width, height) = (page.width() as usize, page.height() as usize);
    let side = width.max(height) as f32;
    let pixels = (side * chance.between(1.0, 1.3)) as u32;
    let (sine, cosine) = (turns as f32 * FRAC_PI_2 + chance.around_zero(0.25)).sin_cos();
    let mut pair = |most| Point::new(chance.around_zero(most), chance.around_zero(most));
    let (tilt, curve, fading, shadow) = (pair(0.25), pair(0.06), pair(0.25), pair(20.0));
    let (depth, grain) = (chance.between(0.0, 0.35), chance.between(2.0, 6.0));
    let seen = |at: Point| {
        let turned = Point::new(at.x * cosine - at.y * sine, at.x * sine + at.y * cosine);
        let flat = turned * (1.2 / (1.0 + tilt.dot(turned)));
        let bent = flat + Point::new(curve.x * flat.y * flat.y, curve.y * flat.x * flat.x);
        let on_page = bent * side + Point::new(width as f32, height as f32) * 0.5;
        if !(0.0..width as f32).contains(&on_page.x) || !(0.0..height as f32).contains(&on_page.y) {
            return [110.0, 80.0, 60.0];
        }
        let around = blend(width, height, on_page);
        [0, 1, 2]
            .map(|channel| around.iter().map(|&(at, share)| f32::from(page.as_raw()[3 * at + channel]) * share).sum())
    };
    let lens = [(0.0, 0.0), (0.9, 0.4), (-0.4, 0.9), (-0.9, -0.4), (0.4, -0.9)].map(|(x, y)| Point::new(x, y) * blur);
    RgbImage::from_fn(pixels, pixels, |x, y| {
        let at = |by: Point| (Point::new(x as f32, y as f32) + by) * (1.0 / pixels as f32) - Point::new(0.5, 0.5);
        let samples: [[f32; 3]; 5] = lens.map(|by| seen(at(by)));
        let light = (0.7 + fading.dot(at(lens[0]))) * (1.0 - depth * shadow.dot(at(lens[0])).clamp(0.0, 1.0));
        let noise = chance.around_zero(grain);
        Rgb([(0, 1.0), (1, 0.96), (2, 0.88)].map(|(channel, warmth)| {
            let level = samples.iter().map(|sample| sample[channel]).sum::<f32>() / 5.0;
            ((25.0 + 0.9 * level) * light * warmth + noise) as u8
        }))
    })
}
