//! Text in the embedded font: its size, its lines and its signs.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, PxScale, ScaleFont};

/// Sizes, as the height of an em.
pub(super) const TITLE: f64 = 15.0;
pub(super) const AXIS: f64 = 13.0;
pub(super) const LABEL: f64 = 12.0;

/// An SVG is shown in its reader's fonts. Verdana has nearly the same widths.
pub(super) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

/// Half the height of an x, in ems: how far the baseline lies below the point where text is anchored.
pub(super) const BASELINE: f64 = 0.273;

pub(super) static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is valid"));

/// The glyphs of `text` along a baseline that starts at the origin, and their total width.
pub(super) fn layout(text: &str, size: f64) -> (Vec<Glyph>, f64) {
    let ems_high = FONT.height_unscaled() / FONT.units_per_em().expect("the embedded font is valid");
    let font = FONT.as_scaled(PxScale::from(size as f32 * ems_high));
    let (mut glyphs, mut pen) = (Vec::<Glyph>::new(), 0.0);
    for mut glyph in text.chars().map(|character| font.scaled_glyph(character)) {
        pen += glyphs.last().map_or(0.0, |previous| font.kern(previous.id, glyph.id));
        glyph.position.x = pen;
        pen += font.h_advance(glyph.id);
        glyphs.push(glyph);
    }
    (glyphs, pen.into())
}

pub(super) fn width(text: &str, size: f64) -> f64 {
    layout(text, size).1
}

/// `text` in as few lines as fit in `room`, of even length so that no word is left alone on the last.
pub(super) fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let filled = |room: f64| {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ').filter(|word| !word.is_empty()) {
            match lines.last_mut() {
                Some(line) if width(&format!("{line} {word}"), size) <= room => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        lines
    };
    let fewest = filled(room);
    let narrower = (5..10).map(|tenths| filled(room * f64::from(tenths) / 10.0));
    narrower.into_iter().find(|lines| lines.len() == fewest.len()).unwrap_or(fewest)
}

/// A name short enough for a legend. Its two ends are kept, since names may differ at either.
pub(super) fn abridged(name: &str) -> String {
    const END: usize = 18;
    let characters: Vec<char> = name.chars().collect();
    match characters.len().checked_sub(END) {
        Some(tail) if tail > END + 1 => {
            characters[..END].iter().chain(&['…']).chain(&characters[tail..]).collect()
        }
        _ => name.into(),
    }
}

/// `text` as an exponent.
pub(super) fn raised(text: &str) -> String {
    const LEVEL: &str = "-0123456789abcdefghijklmnoprstuvwyzDKMN";
    const RAISED: &str = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷʸᶻᴰᴷᴹᴺ";
    let characters = text.chars().map(|character| RAISED.chars().nth(LEVEL.find(character)?));
    characters.collect::<Option<_>>().unwrap_or_else(|| format!("^{text}"))
}

pub(super) fn power_of_ten(exponent: i64) -> String {
    format!("10{}", raised(&exponent.to_string()))
}

/// A number with a true minus sign.
pub(super) fn minus(number: &str) -> String {
    number.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_font_has_every_exponent() {
        for character in ('0'..='9').chain('a'..='z').chain('A'..='Z').chain(['-']) {
            assert!(
                raised(&character.to_string()).chars().all(|shown| FONT.glyph_id(shown).0 != 0),
                "{character}"
            );
        }
        assert_eq!([raised("-10"), raised("d"), raised("N"), raised("Q")], ["⁻¹⁰", "ᵈ", "ᴺ", "^Q"]);
    }

    #[test]
    fn long_text_is_wrapped_and_nothing_is_lost() {
        let text = "Chance that a knight is still on the 8×8 board after K moves";
        let lines = wrapped(text, TITLE, 200.0);
        assert!(lines.iter().all(|line| width(line, TITLE) <= 200.0));
        assert_eq!(lines.join(" "), text);
    }
}
