//! A canvas as the bytes of an SVG or a PNG.

use std::error::Error as StdError;

use ab_glyph::Font;
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Anchor, Canvas, Lettering, Point, Rectangle, Shape};
use super::font::{self, BASELINE, FAMILY, FONT};

type Painted<T = ()> = Result<T, Box<dyn StdError>>;
type Pixel = (i32, i32);

const MARGIN: f64 = 12.0;

/// The whole-number coordinates that plotters takes, `zoom` of them to a unit of the canvas.
#[derive(Clone, Copy)]
struct Lattice {
    page: Rectangle,
    zoom: f64,
}

impl Lattice {
    fn new(canvas: &Canvas, zoom: usize) -> Self {
        let page = canvas.bounds.grown(MARGIN);
        let corner = (page.left.floor(), page.top.floor());
        Self { page: Rectangle::at(corner, page.width().ceil(), page.height().ceil()), zoom: zoom as f64 }
    }

    fn length(self, length: f64) -> u32 {
        (length * self.zoom).round() as u32
    }

    fn size(self) -> (u32, u32) {
        (self.length(self.page.width()), self.length(self.page.height()))
    }

    fn pixel(self, (x, y): Point) -> Pixel {
        (self.length(x - self.page.left) as i32, self.length(y - self.page.top) as i32)
    }
}

/// What the two formats do differently.
trait Surface: DrawingBackend<ErrorType: 'static> {
    fn line(&mut self, path: &[Pixel], style: ShapeStyle) -> Painted;
    fn text(&mut self, text: &str, at: Pixel, lettering: Lettering) -> Painted;

    fn paint(&mut self, canvas: &Canvas, lattice: Lattice) -> Painted {
        let pixels = |points: &[Point]| points.iter().map(|&point| lattice.pixel(point)).collect_vec();
        for shape in [Shape::Block { area: lattice.page, colour: WHITE }].iter().chain(&canvas.shapes) {
            match shape {
                Shape::Block { area, colour } => {
                    let [first, _, last, _] = area.corners().map(|corner| lattice.pixel(corner));
                    self.draw_rect(first, last, colour, true)?;
                }
                Shape::Polygon { corners, colour } => self.fill_polygon(pixels(corners), colour)?,
                Shape::Line { points, width, colour } => {
                    self.line(&pixels(points), colour.stroke_width(lattice.length(*width).max(1)))?;
                }
                Shape::Text { text, at, lettering } => {
                    let size = lattice.length(lettering.size).into();
                    self.text(text, lattice.pixel(*at), Lettering { size, ..*lettering })?;
                }
            }
        }
        Ok(self.present()?)
    }
}

impl Surface for SVGBackend<'_> {
    fn line(&mut self, path: &[Pixel], style: ShapeStyle) -> Painted {
        Ok(self.draw_path(path.iter().copied(), &style)?)
    }

    fn text(&mut self, text: &str, at: Pixel, lettering: Lettering) -> Painted {
        /// Plotters measures a font by the height of a line.
        const EMS_IN_A_LINE: f64 = 1.24;
        let across = match lettering.anchor {
            Anchor::Start => HPos::Left,
            Anchor::Middle => HPos::Center,
            Anchor::End => HPos::Right,
        };
        let turn = if lettering.upward { FontTransform::Rotate270 } else { FontTransform::None };
        let font = (FAMILY, lettering.size * EMS_IN_A_LINE).into_font().transform(turn);
        Ok(self.draw_text(text, &font.color(&lettering.colour).pos(Pos::new(across, VPos::Center)), at)?)
    }
}

impl Surface for BitMapBackend<'_> {
    /// Side by side with round joints, since plotters' own paths have spikes at sharp turns.
    fn line(&mut self, path: &[Pixel], style: ShapeStyle) -> Painted {
        for (index, (&from, &to)) in path.iter().tuple_windows().enumerate() {
            self.draw_line(from, to, &style)?;
            if index > 0 {
                self.draw_circle(from, style.stroke_width / 2, &style.color, true)?;
            }
        }
        Ok(())
    }

    /// Glyph by glyph, since plotters' own text drops the space to the left of each.
    fn text(&mut self, text: &str, (x, y): Pixel, lettering: Lettering) -> Painted {
        let (glyphs, width) = font::layout(text, lettering.size);
        let (lead, drop) = (lettering.lead(width).round() as i32, (BASELINE * lettering.size).round() as i32);
        let mut dots = Vec::new();
        for glyph in glyphs.into_iter().filter_map(|glyph| FONT.outline_glyph(glyph)) {
            let corner = glyph.px_bounds().min;
            glyph.draw(|along, down, cover| {
                let (along, down) =
                    (corner.x as i32 + along as i32 - lead, corner.y as i32 + down as i32 + drop);
                dots.push((
                    if lettering.upward { (x + down, y - along) } else { (x + along, y + down) },
                    cover,
                ));
            });
        }
        for (pixel, cover) in dots {
            self.draw_pixel(pixel, lettering.colour.mix(cover.min(1.0).into()).to_backend_color())?;
        }
        Ok(())
    }
}

pub(super) fn svg(canvas: &Canvas) -> Painted<Vec<u8>> {
    let (lattice, mut text) = (Lattice::new(canvas, 10), String::new());
    let (width, height) = lattice.size();
    SVGBackend::with_string(&mut text, (width, height)).paint(canvas, lattice)?;
    // The view box stays fine, and the picture is shown at its true size. Blocks that touch must show no seam.
    let drawn = format!(r#"width="{width}" height="{height}""#);
    let shown = format!(r#"width="{}" height="{}" stroke-linejoin="round""#, width / 10, height / 10);
    let text = text.replacen(&drawn, &shown, 1).replacen(
        ">\n",
        ">\n<style>rect{shape-rendering:crispEdges}</style>\n",
        1,
    );
    Ok(text.replace(r#" opacity="1""#, "").into_bytes())
}

pub(super) fn png(canvas: &Canvas) -> Painted<Vec<u8>> {
    /// Pixels to a unit of the canvas: 288 to the inch, unless the picture is very large.
    const SHARP: usize = 3;
    /// Plotters does not smooth edges, so each pixel is the mean of this many by this many.
    const SAMPLES: usize = 2;
    const MAX_SAMPLES: f64 = 40e6;
    let area = canvas.bounds.width() * canvas.bounds.height();
    let density = ((MAX_SAMPLES / area).sqrt() as usize / SAMPLES).clamp(1, SHARP);
    let lattice = Lattice::new(canvas, density * SAMPLES);
    let (width, height) = (lattice.size().0 as usize, lattice.size().1 as usize);
    let mut samples = vec![0; 3 * width * height];
    BitMapBackend::with_buffer(&mut samples, lattice.size()).paint(canvas, lattice)?;

    let mut pixels = Vec::with_capacity(samples.len() / (SAMPLES * SAMPLES));
    for rows in samples.chunks_exact(3 * width * SAMPLES) {
        let (upper, lower) = rows.split_at(3 * width);
        for (upper, lower) in upper.chunks_exact(3 * SAMPLES).zip(lower.chunks_exact(3 * SAMPLES)) {
            let sum = |at: usize| {
                [upper[at], upper[at + 3], lower[at], lower[at + 3]].map(u16::from).iter().sum::<u16>()
            };
            pixels.extend([0, 1, 2].map(|channel| (sum(channel) / 4) as u8));
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, (width / SAMPLES) as u32, (height / SAMPLES) as u32);
    let per_metre = (density as f64 * 96.0 / 0.0254).round() as u32;
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}
