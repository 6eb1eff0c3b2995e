//! Draws the build times as bars, each group scaled to kopium's.

use super::report::{Measure, Results, number};
use super::subjects::{SUBJECTS, Scope, Variant};

const BARS: [(Variant, &str, &str); 3] = [
    (Variant::Kopium, "kopium", "#9aa0a6"),
    (Variant::Nested, "crdsmith, nested", "#1a73e8"),
    (Variant::Shared, "crdsmith, shared", "#188038"),
];
const MEASURES: [Measure; 3] = [Measure::Check, Measure::Debug, Measure::Release];
const MARGIN: usize = 100;
const COLUMN: usize = 240;
const LONGEST_BAR: f64 = 180.0;
const BAR: usize = 16;
const ROW: usize = BARS.len() * BAR + 16;
const TOP: usize = 60;

pub fn draw(results: &Results) -> String {
    let subjects = Vec::from_iter(
        SUBJECTS
            .iter()
            .filter(|subject| subject.scope != Scope::Memory),
    );
    let (width, height) = (MARGIN + MEASURES.len() * COLUMN, TOP + subjects.len() * ROW);
    let mut shapes = vec![rectangle(0, 0, width as f64, height, "white")];
    for (column, (measure, (_, name, colour))) in MEASURES.into_iter().zip(BARS).enumerate() {
        let x = MARGIN + column * COLUMN;
        shapes.extend([
            rectangle(x, 10, 12.0, 12, colour),
            text(x + 18, 21, name),
            text(x, TOP - 10, measure.label()),
        ]);
        for (row, subject) in subjects.iter().enumerate() {
            let figure = |variant| {
                results
                    .get(measure, subject.kind, variant)
                    .unwrap_or_default()
            };
            for (position, (variant, _, colour)) in BARS.into_iter().enumerate() {
                let y = TOP + row * ROW + position * BAR;
                let length = LONGEST_BAR * figure(variant) / figure(Variant::Kopium);
                shapes.push(rectangle(x, y, length, BAR - 2, colour));
                shapes.push(text(
                    x + length as usize + 5,
                    y + 12,
                    &number(figure(variant)),
                ));
            }
        }
    }
    shapes.extend(
        subjects
            .iter()
            .enumerate()
            .map(|(row, subject)| text(10, TOP + row * ROW + 28, subject.kind)),
    );
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         font-family=\"sans-serif\" font-size=\"13\">\n{}\n</svg>\n",
        shapes.join("\n")
    )
}

fn rectangle(x: usize, y: usize, width: f64, height: usize, colour: &str) -> String {
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width:.1}\" height=\"{height}\" fill=\"{colour}\"/>"
    )
}

fn text(x: usize, y: usize, content: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\">{content}</text>")
}
