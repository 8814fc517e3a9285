//! Values against a letter, with a curve for each start square, piece or value of another letter.

use itertools::Itertools;
use plotters::style::WHITE;

use super::abscissa::Abscissa;
use super::canvas::{Anchor, Canvas, Lettering, Point, Rectangle};
use super::font::{self, LABEL};
use super::frame::{axis_name, frame, level_axis};
use super::real::Real;
use super::scale::{Options, Scale};
use super::style::{FAINT_INK, Marker, Pen};

pub(super) const WIDTH: f64 = 450.0;
pub(super) const HEIGHT: f64 = 280.0;

/// With more curves than this, markers would bury them, and the legend names only a sample.
const MAX_MARKED: usize = 20;

pub(super) struct Curve {
    pub name: String,
    /// By rising value of the letter.
    pub points: Vec<(u64, Real)>,
}

pub(super) struct Chart {
    /// The names of the two axes.
    pub across: String,
    pub up: String,
    /// What the curves' names are names of, if they do not say it themselves.
    pub legend: Option<String>,
    pub curves: Vec<Curve>,
    pub options: Options,
}

impl Chart {
    /// Draws the chart with its data inside `area`, and returns its frame.
    pub fn draw(&self, canvas: &mut Canvas, area: Rectangle) -> Rectangle {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let scale = Scale::new(&points().map(|&(_, value)| value).collect_vec(), self.options);
        let abscissa = Abscissa::new(points().map(|&(at, _)| at));
        let edge = frame(canvas, area, &scale, &self.up);
        level_axis(
            canvas,
            area,
            &abscissa.ticks(area.width()),
            &axis_name(&self.across, abscissa.is_logarithmic),
        );

        let place = |&(at, value): &(u64, Real)| area.point(abscissa.position(at), scale.position(value));
        let paths =
            self.curves.iter().map(|curve| curve.points.iter().map(place).collect_vec()).collect_vec();
        let pens = pens(&paths);
        for (curve, pen) in self.curves.iter().zip(&pens) {
            let runs = curve.points.chunk_by(|one, next| scale.joins(one.1, next.1));
            let (alone, joined): (Vec<_>, Vec<_>) = runs.partition(|run| run.len() == 1);
            for run in joined {
                pen.stroke(canvas, &thinned(&run.iter().map(place).collect_vec()));
            }
            // No line shows these points, and there may be too many for markers.
            let pixel = |&(x, y): &Point| (x.round() as i64, y.round() as i64);
            for point in alone.into_iter().flatten().map(place).unique_by(pixel) {
                canvas.polygon(Marker::CIRCLE.corners(point, 1.3), pen.colour);
            }
        }
        if self.curves.len() <= MAX_MARKED {
            let largest = pens.iter().map(|pen| pen.radius).fold(Pen::RADIUS, f64::max);
            // The largest go first, so that a marker never hides a smaller one.
            for index in
                (0..pens.len()).sorted_by(|&one, &other| pens[other].radius.total_cmp(&pens[one].radius))
            {
                marked(&paths[index], index, paths.len(), largest)
                    .for_each(|point| pens[index].mark(canvas, point));
            }
        }
        if self.curves.iter().any(|curve| !curve.name.is_empty()) {
            self.draw_legend(canvas, (edge.right + 14.0, edge.top), &pens);
        }
        edge
    }

    /// Beside the frame, where it can cover no data.
    fn draw_legend(&self, canvas: &mut Canvas, (left, mut y): Point, pens: &[Pen]) {
        const SAMPLE: usize = 12;
        let (count, lettering) = (pens.len(), Lettering::new(LABEL, Anchor::Start));
        let is_whole = count <= MAX_MARKED;
        let sample = (!is_whole).then(|| format!("{count} curves, among them"));
        for heading in sample.iter().chain(&self.legend) {
            canvas.text(heading, (left, y + 8.0), Lettering { colour: FAINT_INK, ..lettering });
            y += 18.0;
        }
        let every = if is_whole { 1 } else { count.div_ceil(SAMPLE) };
        for index in (0..count - 1).step_by(every).chain([count - 1]) {
            let pen = &pens[index];
            let height = (2.4 * pen.radius + 5.0).max(if count > 16 { 15.5 } else { 19.0 });
            let middle = y + height / 2.0;
            // A curve that shares its path is dashed only to let the others show.
            let dashes = if pen.dashes.first() == Some(&0.0) { Vec::new() } else { pen.dashes.clone() };
            Pen { dashes, ..pen.clone() }.stroke(canvas, &[(left, middle), (left + 34.0, middle)]);
            if is_whole {
                pen.mark(canvas, (left + 17.0, middle));
            }
            canvas.text(&font::abridged(&self.curves[index].name), (left + 41.0, middle + 1.0), lettering);
            y += height;
        }
    }
}

/// A pen for each path. Paths that coincide take turns along their line, and their markers nest.
fn pens(paths: &[Vec<Point>]) -> Vec<Pen> {
    const DASH: f64 = 6.0;
    let coincide = |one: &[Point], other: &[Point]| {
        one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1.0)
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        match groups.iter_mut().find(|group| coincide(&paths[group[0]], path)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    let mut pens = (0..paths.len()).map(|index| Pen::new(index, paths.len())).collect_vec();
    for group in groups.iter().filter(|group| group.len() > 1) {
        let others = (group.len() - 1) as f64;
        for (turn, &index) in group.iter().enumerate() {
            let turn = turn as f64;
            pens[index].dashes = vec![0.0, turn * DASH, DASH, (others - turn) * DASH];
            pens[index].fill = (turn == others).then_some(WHITE);
            pens[index].radius += turn * (7.0 / others).min(2.4);
        }
    }
    pens
}

/// The points of curve `index` among `count` that get a marker: all of them if markers of `radius` stand apart.
/// Otherwise the curves take turns to show a few, and a curve that is alone needs none.
fn marked(path: &[Point], index: usize, count: usize, radius: f64) -> impl Iterator<Item = Point> + '_ {
    let span = path.last().zip(path.first()).map_or(0.0, |(last, first)| last.0 - first.0);
    let spacing = span / path.len().saturating_sub(1).max(1) as f64;
    // An odd step shows both halves of a sequence that alternates.
    let every = if spacing >= 2.0 * radius || path.len() < 3 {
        1
    } else {
        ((45.0 / spacing) as usize).min(path.len() - 1) | 1
    };
    let skipped = if count == 1 && every > 1 { path.len() } else { index * every / count };
    path.iter().copied().skip(skipped).step_by(every)
}

/// A path that looks the same, with at most four points in each half pixel across: the ends and the extremes.
fn thinned(path: &[Point]) -> Vec<Point> {
    let kept = |column: &[Point]| {
        let (top, bottom) =
            column.iter().position_minmax_by(|a, b| a.1.total_cmp(&b.1)).into_option().unwrap_or_default();
        [0, top, bottom, column.len() - 1]
            .into_iter()
            .sorted()
            .dedup()
            .map(|index| column[index])
            .collect_vec()
    };
    path.chunk_by(|one, next| (one.0 * 2.0).floor() == (next.0 * 2.0).floor()).flat_map(kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coinciding_curves_differ_in_size_and_take_turns() {
        let (low, high) = (vec![(0.0, 0.0), (99.0, 0.0)], vec![(0.0, 0.0), (99.0, 50.0)]);
        let pens = pens(&[low.clone(), high, low.clone(), low]);
        assert!(pens[0].radius < pens[2].radius && pens[2].radius < pens[3].radius);
        assert_eq!(pens[1].radius, Pen::RADIUS);
        assert_eq!([0, 2, 3].map(|index| pens[index].dashes[1]), [0.0, 6.0, 12.0]);
    }

    #[test]
    fn thinning_keeps_a_lone_spike() {
        let path = (0..100_000).map(|at| (f64::from(at) / 1000.0, f64::from(at == 54_321))).collect_vec();
        let thin = thinned(&path);
        assert!(thin.len() < 1000 && thin.contains(&path[54_321]) && thin.last() == path.last());
    }
}
