//! The coefficients of the knights polynomials of the square boards up to 6x6.

use knightly::{Count, Piece, Result};

fn main() -> Result<()> {
    for side in 1..=6 {
        let board = format!("{side}x{side}").parse()?;
        println!("{side}: {:?}", Count::new(&board, &Piece::knight()).polynomial()?);
    }
    Ok(())
}
