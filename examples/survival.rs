//! A knight's exact chance to survive 5 random moves from each corner of the chessboard.

use knightly::{Piece, Result, Walk};

fn main() -> Result<()> {
    let board = "8x8".parse()?;
    for corner in ["a1", "h1", "a8", "h8"] {
        let walk = Walk::new(&board, &Piece::knight()).from(corner.parse()?);
        println!("{corner}: {} = {}/8^5", walk.chance(5)?, walk.paths(5)?);
    }
    Ok(())
}
