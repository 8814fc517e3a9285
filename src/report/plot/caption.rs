//! The words of a plot: a title that says what was asked, and the names of its axes.

use itertools::Itertools;

use super::canvas::{Anchor, Canvas, Lettering, Rectangle};
use super::font::{self, LABEL, TITLE, abridged, minus, raised};
use super::scale::Options;
use super::style::{FAINT_INK, INK};
use crate::algebra::decimal::Precision;
use crate::chess::{Outline, Piece, Size, SquareName, Wrap};
use crate::question::count::{Ask, Count};
use crate::question::mobility::Mobility;
use crate::question::walk::{Event, Walk};
use crate::question::{Part, Question, Start, Verb};
use crate::report::caption::counted;

pub(super) struct Caption<'a> {
    question: &'a Question,
}

fn size(size: Size) -> String {
    if size == Size::Infinite { "∞".into() } else { minus(&size.to_string()) }
}

/// Squares by name, or if they are many by number.
fn squares(squares: &[SquareName], noun: &str) -> String {
    match squares {
        [square] => format!("a {noun} on {}", abridged(&square.to_string())),
        _ if squares.len() <= 4 => {
            format!("{noun}s on {}", squares.iter().map(|square| abridged(&square.to_string())).format("; "))
        }
        _ => format!("{} {noun}s", squares.len()),
    }
}

impl<'a> Caption<'a> {
    pub fn new(question: &'a Question) -> Self {
        Self { question }
    }

    pub fn piece(&self) -> &Piece {
        &self.question.pieces[0]
    }

    pub fn letters(&self) -> Vec<char> {
        self.question.letters()
    }

    pub fn precision(&self) -> Option<Precision> {
        self.question.precision
    }

    pub fn is_triangle(&self) -> bool {
        self.question.board.is_triangle()
    }

    /// Whether the question says how many pieces there are.
    pub fn fixes_pieces(&self) -> bool {
        matches!(self.question.verb, Verb::Count(Count { k: Some(_), .. }))
    }

    pub fn options(&self) -> Options {
        Options { always_linear: self.question.modulus.is_some(), from_zero: false }
    }

    /// What stands side by side.
    pub fn compared(&self) -> &'static str {
        match self.start() {
            _ if self.question.pieces.len() == 1 => "start square",
            Some(Start::Squares(squares)) if squares.len() > 1 => "piece and square",
            _ => "piece",
        }
    }

    fn start(&self) -> Option<&Start> {
        match &self.question.verb {
            Verb::Walk(Walk { from, .. }) | Verb::Mobility(Mobility::From(from)) => Some(from),
            _ => None,
        }
    }

    /// The name of an axis that carries `letter`.
    pub fn meaning(&self, letter: char) -> String {
        let is_letter = |size: &Size| *size == Size::of_letter(letter);
        let role = match (&self.question.verb, &self.question.board.outline) {
            (Verb::Walk(Walk { moves: Some(moves), .. }), _) if is_letter(moves) => "number of moves",
            (Verb::Count(Count { k: Some(k), .. }), _) if is_letter(k) => "number of pieces",
            (_, Outline::Power { dimension, .. }) if is_letter(dimension) => "dimension",
            (_, Outline::Power { side, .. } | Outline::Triangle(side)) if is_letter(side) => "side",
            (_, Outline::Sides(sides)) if sides.iter().any(is_letter) => "side",
            _ => return letter.into(),
        };
        format!("{role} {letter}")
    }

    /// The name of an axis that carries the answer.
    pub fn quantity(&self) -> String {
        let quantity = match &self.question.verb {
            Verb::Walk(Walk { moves: None, .. }) => "expected number of moves",
            Verb::Walk(Walk { paths: true, .. }) => "number of paths",
            Verb::Walk(_) | Verb::Count(Count { ask: Ask::Probability, .. }) => "probability",
            Verb::Count(Count { ask: Ask::At(_), .. }) => "value",
            Verb::Count(_) => "number of placements",
            Verb::Mobility(_) => "squares in reach",
        };
        let part = match self.question.part {
            Some(Part::Numerator) => "numerator of the ",
            Some(Part::Denominator) => "denominator of the ",
            None => "",
        };
        let modulus = self.question.modulus.map(|modulus| format!(" mod {modulus}")).unwrap_or_default();
        format!("{part}{quantity}{modulus}")
    }

    fn board(&self) -> String {
        let surface = match self.question.board.wrap {
            Wrap::None => "board",
            Wrap::Cylinder => "cylinder",
            Wrap::Torus => "torus",
        };
        let sides = match &self.question.board.outline {
            Outline::Sides(sides) => sides.iter().copied().map(size).join("×"),
            &Outline::Power { side: side @ Size::Linear { scale: 2.., offset: 0, .. }, dimension } => {
                format!("({side}){}", raised(&size(dimension)))
            }
            &Outline::Power { side, dimension } => size(side) + &raised(&size(dimension)),
            &Outline::Triangle(side) => return format!("the triangle of side {}", size(side)),
        };
        format!("the {} {surface}", abridged(&sides))
    }

    fn title(&self) -> String {
        let (name, board) = (abridged(&self.piece().to_string()), self.board());
        let piece = format!("{} {name}", if name.starts_with('a') { "an" } else { "a" });
        match &self.question.verb {
            Verb::Walk(walk) => walk_title(walk, &piece, &board),
            Verb::Count(count) => count_title(count, &name, &board),
            Verb::Mobility(_) if self.question.pieces.len() > 1 => format!("Mobility on {board}, by piece"),
            Verb::Mobility(_) => format!("Mobility of {piece} on {board}"),
        }
    }

    /// The rest of the question.
    fn conditions(&self) -> String {
        let board = &self.question.board;
        let mut conditions = Vec::from_iter(self.start().map(|start| match (start, &self.question.verb) {
            (Start::Squares(squares), _) => match &squares[..] {
                [square @ (SquareName::Corner | SquareName::Center)] => format!("from the {square}"),
                [square] => format!("from {}", abridged(&square.to_string())),
                _ => String::new(),
            },
            (Start::All, _) => "from each square".into(),
            (Start::Any, Verb::Walk(Walk { paths: true, .. })) => "summed over all start squares".into(),
            (Start::Any, _) => "mean over all start squares".into(),
        }));
        match &self.question.verb {
            Verb::Walk(Walk { paths: true, .. }) => {}
            Verb::Walk(Walk { legal: true, .. }) => conditions.push("every legal move equally likely".into()),
            Verb::Walk(_) => conditions.push("every leap equally likely".into()),
            Verb::Count(count) => {
                let placed = !count.placed.is_empty();
                conditions.extend(placed.then(|| format!("with {}", squares(&count.placed, "fixed piece"))));
                conditions.extend(count.up_to_symmetry.then(|| "up to symmetry".into()));
                conditions.extend(
                    matches!(count.ask, Ask::Show { .. }).then(|| "drawn uniformly at random".into()),
                );
            }
            Verb::Mobility(Mobility::Best) => conditions.push("from the best square".into()),
            Verb::Mobility(Mobility::Total) => conditions.push("summed over all squares".into()),
            Verb::Mobility(Mobility::From(_)) => {}
        }
        conditions
            .extend((!board.holes.is_empty()).then(|| format!("with {}", squares(&board.holes, "hole"))));
        conditions.extend(board.walls.then(|| "riders stop at holes".into()));
        conditions.iter().filter(|condition| !condition.is_empty()).join(" · ")
    }

    /// Writes the title above everything on the canvas, centred on `body`.
    pub fn draw(&self, canvas: &mut Canvas, body: Rectangle) {
        let x = body.centre().0;
        let room = (2.0 * (x - canvas.bounds.left)).max(380.0);
        let mut y = canvas.bounds.top - 9.0;
        for (text, size, colour) in [(self.conditions(), LABEL, FAINT_INK), (self.title(), TITLE, INK)] {
            for line in font::wrapped(&text, size, room).iter().rev() {
                canvas.text(
                    line,
                    (x, y - size * 0.65),
                    Lettering { colour, ..Lettering::new(size, Anchor::Middle) },
                );
                y -= size * 1.4;
            }
        }
    }
}

fn walk_title(walk: &Walk, piece: &str, board: &str) -> String {
    let goal = match &walk.event {
        Event::Reach(square @ (SquareName::Corner | SquareName::Center)) => Some(format!("the {square}")),
        Event::Reach(square) => Some(abridged(&square.to_string())),
        Event::Return => Some("its start".into()),
        Event::Stay | Event::Leave => None,
    };
    let leaves = walk.event == Event::Leave;
    let Some(moves) = walk.moves.map(|moves| counted(size(moves), "move", "moves")) else {
        return match goal {
            Some(goal) => format!("Expected time until {piece} on {board} next arrives at {goal}"),
            None => format!("Expected time until {piece} leaves {board}"),
        };
    };
    match (walk.paths, goal) {
        (false, Some(goal)) => format!("Chance that {piece} on {board} is at {goal} after {moves}"),
        (false, None) if leaves => format!("Chance that {piece} leaves {board} within {moves}"),
        (false, None) => format!("Chance that {piece} is still on {board} after {moves}"),
        (true, Some(goal)) => format!("Paths of {moves} that take {piece} on {board} to {goal}"),
        (true, None) if leaves => format!("Paths by which {piece} leaves {board} within {moves}"),
        (true, None) => format!("Paths of {moves} by {piece} on {board}"),
    }
}

fn count_title(count: &Count, piece: &str, board: &str) -> String {
    let amount = count.k.map(|k| size(k) + " ").unwrap_or_default();
    let pieces = match piece {
        _ if count.k == Some(Size::Number(1)) => piece.into(),
        _ if piece.chars().all(char::is_alphabetic) && !piece.ends_with('s') => format!("{piece}s"),
        _ => format!("{piece} pieces"),
    };
    let peaceful = format!("{amount}non-attacking {pieces}");
    match &count.ask {
        Ask::Ways | Ask::Show { most: false, .. } => format!("Placements of {peaceful} on {board}"),
        Ask::Total => format!("Placements of any number of {peaceful} on {board}"),
        Ask::At(q) => {
            format!("The polynomial of {peaceful} on {board} at q = {}", abridged(&minus(&q.to_string())))
        }
        Ask::Most | Ask::Show { most: true, .. } => format!("The most {peaceful} on {board}"),
        Ask::Probability => format!("Chance of no attack among {amount}{pieces} placed at random on {board}"),
    }
}
