//! The keys that state a geometry.

use super::constraints::malformed;
use crate::puzzle::arrangement::SIDE;
use crate::puzzle::{Arrangement, BoardError, Cell, ExtraCells, Geometry, longer_side};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// No key for a plain geometry.
pub(super) fn geometry_to_json(geometry: &Geometry) -> Map<String, Value> {
    let mut object = Map::new();
    if geometry.plain_size().is_some() {
        return object;
    }
    let mut put = |key: &str, value: Value| object.insert(key.to_owned(), value);
    if let Some(arrangement) = Arrangement::of(geometry) {
        put("arrangement", arrangement.name().into());
    } else {
        put("dimensions", json!(geometry.grid_shape()));
        if geometry.corners().len() > 1 {
            put("corners", json!(geometry.corners()));
        }
    }
    if geometry.lowest() != 1 || geometry.digit_count() != longer_side(geometry) {
        put("digit_range", json!(geometry.digits().into_inner()));
    }
    if !geometry.extra().is_empty() {
        put("extra_cells", json!(geometry.extra()));
    }
    object
}

/// Removes the keys of the geometry. Without `dimensions`, overlapping grids are 9x9 and one grid is of that `size`.
pub(super) fn take_geometry(size: usize, keys: &mut Map<String, Value>) -> Result<Geometry, BoardError> {
    let dimensions: Option<(usize, usize)> = take(keys, "dimensions")?;
    let corners = match (take::<String>(keys, "arrangement")?, take::<Vec<Cell>>(keys, "corners")?) {
        (None, corners) => corners,
        (Some(_), Some(_)) => return Err(malformed("arrangement and corners cannot both be stated")),
        (Some(_), None) if dimensions.is_some_and(|shape| shape != (SIDE, SIDE)) => {
            return Err(malformed("the grids of an arrangement are 9x9: for other dimensions, list the corners"));
        }
        (Some(name), None) => Some(name.parse::<Arrangement>()?.corners().collect()),
    };
    let mut geometry = match (corners, dimensions) {
        (None, None) => Geometry::new(size, size)?,
        (None, Some((rows, columns))) => Geometry::new(rows, columns)?,
        (Some(corners), None) => Geometry::overlapping(SIDE, corners)?,
        (Some(corners), Some((rows, columns))) if rows == columns => Geometry::overlapping(rows, corners)?,
        (Some(_), Some(_)) => return Err(malformed("with corners, the dimensions are those of each grid: a square")),
    };
    if let Some((lowest, highest)) = take(keys, "digit_range")? {
        geometry = geometry.with_digits(lowest..=highest)?;
    }
    take::<Vec<ExtraCells>>(keys, "extra_cells")?.into_iter().flatten().try_fold(geometry, Geometry::with_extra)
}

fn take<T: DeserializeOwned>(keys: &mut Map<String, Value>, key: &str) -> Result<Option<T>, BoardError> {
    keys.shift_remove(key).map(T::deserialize).transpose().map_err(|why| malformed(format_args!("in {key}, {why}")))
}
