//! The question, in words.

use itertools::Itertools;

use super::Report;
use crate::chess::{Size, SquareName, Wrap};
use crate::question::count::{Ask, Count};
use crate::question::mobility::Mobility;
use crate::question::walk::{Event, Walk};
use crate::question::{Part, Start, Verb};
use crate::runtime::spelling::quoted;

/// `1 move`, `5 moves`, `K moves`.
pub(super) fn counted(amount: impl ToString, one: &str, many: &str) -> String {
    let amount = amount.to_string();
    format!("{amount} {}", if amount == "1" { one } else { many })
}

fn square(name: &SquareName) -> String {
    match name {
        SquareName::Corner | SquareName::Center => format!("the {name}"),
        _ => name.to_string(),
    }
}

fn start(start: &Start, any: &str) -> String {
    match start {
        Start::Squares(squares) => squares.iter().map(square).join(" or "),
        Start::All => "each square".into(),
        Start::Any => any.into(),
    }
}

impl Report<'_> {
    /// A phrase that starts with a capital.
    pub(super) fn caption(&self) -> String {
        let question = self.question;
        let asked = match &question.verb {
            Verb::Walk(walk) => self.walk(walk),
            Verb::Count(count) => self.count(count),
            Verb::Mobility(mobility) => self.mobility(mobility),
        };
        let part = match question.part {
            Some(Part::Numerator) => " (its numerator)",
            Some(Part::Denominator) => " (its denominator)",
            None => "",
        };
        let modulus = question.modulus.map(|modulus| format!(", modulo {modulus}")).unwrap_or_default();
        format!("{asked}{part}{modulus}")
    }

    /// `5 knights`, or without an amount `knights`.
    pub(super) fn pieces(&self, amount: Option<Size>) -> String {
        let name = self.question.pieces[0].to_string();
        let (one, many) = match &*name {
            "fers" => (name, "ferses".into()),
            _ if name.chars().all(char::is_alphabetic) => (name.clone(), name + "s"),
            _ => (format!("{name} piece"), format!("{name} pieces")),
        };
        amount.map_or(many.clone(), |amount| counted(amount, &one, &many))
    }

    fn a_piece(&self) -> String {
        match &self.question.pieces[..] {
            [piece] if piece.to_string() == "sqrt5" => "a √5-knight".into(),
            [piece] if piece.to_string().starts_with('a') => format!("an {piece}"),
            [piece] => format!("a {piece}"),
            _ => "each piece".into(),
        }
    }

    fn board(&self) -> String {
        let board = &self.question.board;
        let shape = match board.wrap {
            Wrap::None => "board",
            Wrap::Cylinder => "cylinder",
            Wrap::Torus => "torus",
        };
        let walls = if board.walls { ", whose holes stop riders" } else { "" };
        let holes = match (self.board_file, &board.holes[..]) {
            (Some(file), _) => {
                let squares = board.board().ok().and_then(|board| board.square_count()).unwrap_or_default();
                let source = if file == "-" { "standard input".into() } else { quoted(file) };
                format!(" read from {source} ({})", counted(squares, "square", "squares"))
            }
            (None, []) => String::new(),
            (None, holes @ ([_] | [_, _] | [_, _, _])) => {
                format!(" without {}", holes.iter().map(square).join(" and "))
            }
            (None, holes) => format!(" with {} holes", holes.iter().unique().count()),
        };
        format!("the {} {shape}{holes}{walls}", board.outline)
    }

    fn walk(&self, walk: &Walk) -> String {
        let from = start(&walk.from, if walk.paths { "any square" } else { "a random square" });
        let piece = format!("{} from {from} of {}", self.a_piece(), self.board());
        let rule = if walk.legal { "legal " } else { "" };
        let Some(moves) = walk.moves else {
            return match &walk.event {
                Event::Stay | Event::Leave => format!("Mean number of moves until {piece} falls off"),
                Event::Reach(to) => {
                    format!("Mean number of {rule}moves until {piece} reaches {}", square(to))
                }
                Event::Return => format!("Mean number of {rule}moves until {piece} returns"),
            };
        };
        let moves = counted(moves, &format!("{rule}move"), &format!("{rule}moves"));
        let event = match &walk.event {
            Event::Stay => "is still on it after".into(),
            Event::Leave => "leaves it within".into(),
            Event::Reach(to) => format!("stands on {} after", square(to)),
            Event::Return => "is back at its start after".into(),
        };
        format!("{} {piece} {event} {moves}", if walk.paths { "Number of ways that" } else { "Chance that" })
    }

    fn count(&self, count: &Count) -> String {
        let (pieces, board) = (self.pieces(count.k), self.board());
        let asked = match &count.ask {
            Ask::Ways if count.k.is_some() => format!("Ways to place {pieces} at peace on {board}"),
            Ask::Ways => format!("Ways to place k {pieces} at peace on {board}"),
            Ask::Total => format!("Ways to place any number of {pieces} at peace on {board}"),
            Ask::At(q) => format!("Value at q = {q} of the polynomial of {pieces} at peace on {board}"),
            Ask::Most => format!("Most {pieces} at peace on {board}"),
            Ask::Probability => format!("Chance that {pieces} on random squares of {board} are at peace"),
            Ask::Show { placements, most, .. } => format!(
                "{} of {}{pieces} at peace on {board}",
                counted(placements, "random placement", "random placements"),
                if *most { "the most " } else { "" }
            ),
        };
        let placed = match &count.placed[..] {
            [] => String::new(),
            squares => format!(", with one on {}", squares.iter().unique().map(square).join(" and ")),
        };
        let orbits = if count.up_to_symmetry { ", up to symmetry" } else { "" };
        let is_polynomial = count.ask == Ask::Ways && count.k.is_none();
        format!("{asked}{placed}{orbits}{}", if is_polynomial { ", as the coefficient of q^k" } else { "" })
    }

    fn mobility(&self, mobility: &Mobility) -> String {
        let from = match mobility {
            Mobility::Best => " from the best square".into(),
            Mobility::Total => ", summed over all squares".into(),
            Mobility::From(Start::Any) => ", averaged over all squares".into(),
            Mobility::From(from) => format!(" from {}", start(from, "")),
        };
        format!("Moves of {}{from} of {}", self.a_piece(), self.board())
    }
}
