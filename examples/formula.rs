//! Derives the mobility of the √5-knight in d dimensions, and holds two claims against it.

use knightly::{Mobility, Result};

fn main() -> Result<()> {
    let formula = Mobility::new(&"inf^d".parse()?, &"sqrt5".parse()?).formula()?;
    println!("{formula} for d >= {}", formula.range()[&'d']);
    for claim in ["4d(d-1)", "8 C(d,2) + 32 C(d,5)"] {
        println!("{claim}: {:?}", formula.check(claim)?);
    }
    Ok(())
}
