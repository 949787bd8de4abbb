//! The path that a colour scale takes through colour space, traced from the cells themselves.

use std::collections::BTreeMap;

use crate::cells::Patch;
use crate::colour::Rgb;
use crate::geometry::Table;
use crate::stats;

/// What rounding to whole levels, and undoing a blur, can do to a colour.
const ROUNDING: f32 = 1.0;
/// Colours closer than this make one corner of the path, so that rounding does not make it zigzag.
const CORNER_SPACING: f32 = 4.0;
const MOST_SHADES: usize = 1500;

/// A path of straight stretches. Positions are distances along it, in levels.
pub(crate) struct Ramp {
    corners: Vec<(f64, Rgb)>,
    /// How far from the path a cell's colour may lie by noise alone.
    pub noise: f64,
}

/// Where a cell's colour lies on the ramp.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spot {
    pub position: f64,
    /// How far the position may be out.
    pub error: f64,
    pub on_ramp: bool,
}

/// Alike colours taken together.
#[derive(Clone, Copy)]
struct Shade {
    colour: Rgb,
    cells: f32,
}

impl Shade {
    fn absorb(&mut self, other: Self) {
        self.cells += other.cells;
        self.colour += (other.colour - self.colour) * (other.cells / self.cells);
    }
}

impl Ramp {
    pub fn trace(cells: &Table<Patch>, page: Option<Rgb>) -> Self {
        let noise = ROUNDING + stats::median(cells.items.iter().map(|cell| cell.misfit.into())) as f32;
        let mut shades = merge(shades(cells, 3.0 * noise), CORNER_SPACING.max(2.0 * noise));
        if let Some(page) = page {
            drop_blanks(&mut shades, page);
        }
        let path = straight_path(&shades, noise).unwrap_or_else(|| longest_path(&shades));
        let mut corners = vec![(0.0, path[0])];
        for pair in path.windows(2) {
            corners.push((corners[corners.len() - 1].0 + f64::from(pair[0].distance(pair[1])), pair[1]));
        }
        Self { corners, noise: noise.into() }
    }

    /// The position nearest to a colour, and the colour's distance from it. The path runs on a little at both ends,
    /// where its corners stand amid their colours.
    pub fn locate(&self, colour: Rgb) -> (f64, f64) {
        let run_on = CORNER_SPACING.max(2.0 * self.noise as f32);
        let last = self.corners.len().saturating_sub(2);
        let nearest = self.corners.windows(2).enumerate().map(|(index, pair)| {
            let ((start, from), (end, to)) = (pair[0], pair[1]);
            let length = ((end - start) as f32).max(1e-6);
            let heading = (to - from) * (1.0 / length);
            let (least, most) =
                (if index == 0 { -run_on } else { 0.0 }, length + if index == last { run_on } else { 0.0 });
            let along = (colour - from).dot(heading).clamp(least, most);
            (start + f64::from(along), f64::from(colour.distance(from + heading * along)))
        });
        nearest.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0.0, colour.distance(self.corners[0].1).into()))
    }

    /// Each cell's spot; `None` where the page shows through.
    pub fn locate_all(&self, cells: &Table<Patch>, page: Option<Rgb>) -> Table<Option<Spot>> {
        cells.map(|cell| {
            let (position, distance) = self.locate(cell.colour);
            let on_ramp = distance <= 5.0 * self.noise;
            let blank = !on_ramp && page.is_some_and(|page| f64::from(page.distance(cell.colour)) <= 3.0 * self.noise);
            let error = f64::from(ROUNDING + cell.misfit).max(distance);
            (!blank).then_some(Spot { position, error, on_ramp })
        })
    }

    pub fn colour_at(&self, position: f64) -> Rgb {
        let after = self.corners.partition_point(|corner| corner.0 < position).max(1).min(self.corners.len() - 1);
        let ((start, from), (end, to)) = (self.corners[after.saturating_sub(1)], self.corners[after]);
        from + (to - from) * ((position - start) / (end - start).max(1e-6)) as f32
    }
}

/// The flat cells' colours, binned finely enough to keep their detail and coarsely enough to be few.
fn shades(cells: &Table<Patch>, most_misfit: f32) -> Vec<Shade> {
    let flat = cells.items.iter().filter(|cell| cell.misfit <= most_misfit);
    let mut shades: Vec<Shade> = flat.map(|cell| Shade { colour: cell.colour, cells: 1.0 }).collect();
    for shift in 0..8 {
        let mut bins: BTreeMap<[u8; 3], Shade> = BTreeMap::new();
        for shade in shades {
            bins.entry(shade.colour.to_bytes().map(|level| level >> shift))
                .and_modify(|bin| bin.absorb(shade))
                .or_insert(shade);
        }
        shades = bins.into_values().collect();
        if shades.len() <= MOST_SHADES {
            break;
        }
    }
    shades
}

/// Lets each shade, commonest first, absorb those near it.
fn merge(mut shades: Vec<Shade>, radius: f32) -> Vec<Shade> {
    shades.sort_by(|a, b| b.cells.total_cmp(&a.cells));
    let mut merged: Vec<Shade> = Vec::new();
    for shade in shades {
        // A few cells close to very many are their strays.
        let reach = |leader: &Shade| if leader.cells > 10.0 * shade.cells { 2.0 * radius } else { radius };
        match merged.iter_mut().find(|leader| leader.colour.distance(shade.colour) < reach(leader)) {
            Some(leader) => leader.absorb(shade),
            None => merged.push(shade),
        }
    }
    merged
}

/// Cells in the page's colour are missing, unless the other colours lead up to it.
fn drop_blanks(shades: &mut Vec<Shade>, page: Rgb) {
    let Some(blank) = shades.iter().position(|shade| shade.colour.distance(page) < CORNER_SPACING) else { return };
    let gap = |of: usize| {
        let others = (0..shades.len()).filter(|&other| other != of && other != blank);
        others.map(|other| f64::from(shades[of].colour.distance(shades[other].colour))).fold(f64::INFINITY, f64::min)
    };
    if gap(blank) > 3.0 * stats::quantile((0..shades.len()).filter(|&shade| shade != blank).map(gap), 0.75)
        && shades.len() > 2
    {
        shades.remove(blank);
    }
}

/// The two ends of the straight line that nearly all cells lie on, if there is one.
fn straight_path(shades: &[Shade], noise: f32) -> Option<Vec<Rgb>> {
    let mut centre = shades[0];
    shades[1..].iter().for_each(|&shade| centre.absorb(shade));
    let offsets = || shades.iter().map(|shade| (shade.colour - centre.colour, shade.cells));
    let mut heading = offsets().map(|(offset, _)| offset).max_by(|a, b| a.length().total_cmp(&b.length()))?;
    for _ in 0..8 {
        heading = offsets().fold(Rgb::default(), |sum, (offset, cells)| sum + offset * (cells * offset.dot(heading)));
        heading = heading * (1.0 / heading.length().max(1e-9));
    }
    let is_near = |offset: Rgb| offset.distance(heading * offset.dot(heading)) <= noise;
    let astray: f32 = offsets().filter(|&(offset, _)| !is_near(offset)).map(|(_, cells)| cells).sum();
    let along = offsets().filter(|&(offset, _)| is_near(offset)).map(|(offset, _)| offset.dot(heading).into());
    let (least, most) = stats::extremes(along);
    (astray <= 0.002 * centre.cells).then(|| [least, most].map(|end| centre.colour + heading * end as f32).to_vec())
}

/// The path through the shades' minimum spanning tree that passes the most cells. Stray colours are left as twigs.
fn longest_path(shades: &[Shade]) -> Vec<Rgb> {
    let neighbours = spanning_tree(shades);
    let furthest_from = |start: usize| {
        let (mut came_from, mut best) = (vec![usize::MAX; shades.len()], (0.0, start));
        let mut pending = vec![(start, 0.0)];
        while let Some((at, passed)) = pending.pop() {
            let passed = passed + shades[at].cells.sqrt();
            if passed > best.0 {
                best = (passed, at);
            }
            let behind = came_from[at];
            for &next in neighbours[at].iter().filter(|&&next| next != behind) {
                came_from[next] = at;
                pending.push((next, passed));
            }
        }
        std::iter::successors(Some(best.1), |&at| (at != start).then(|| came_from[at])).collect::<Vec<_>>()
    };
    furthest_from(furthest_from(0)[0]).into_iter().map(|shade| shades[shade].colour).collect()
}

/// Prim's algorithm: the neighbours of each shade.
fn spanning_tree(shades: &[Shade]) -> Vec<Vec<usize>> {
    let distance = |a: usize, b: usize| shades[a].colour.distance(shades[b].colour);
    let mut neighbours = vec![Vec::new(); shades.len()];
    let mut outside: Vec<(usize, usize, f32)> = (1..shades.len()).map(|shade| (shade, 0, distance(shade, 0))).collect();
    while let Some(nearest) = (0..outside.len()).min_by(|&a, &b| outside[a].2.total_cmp(&outside[b].2)) {
        let (joined, to, _) = outside.swap_remove(nearest);
        neighbours[joined].push(to);
        neighbours[to].push(joined);
        for link in outside.iter_mut().filter(|link| distance(link.0, joined) < link.2) {
            *link = (link.0, joined, distance(link.0, joined));
        }
    }
    neighbours
}
