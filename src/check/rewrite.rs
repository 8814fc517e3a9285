//! Small changes to expressions.

use crate::algebra::closed_form::{Polynomial, Reading};
use crate::algebra::expression::Expression;

/// The expression with each outermost part that `change` knows replaced, in one pass.
pub(super) fn rewrite(
    expression: &Expression,
    change: &mut impl FnMut(&Expression) -> Option<Expression>,
) -> Expression {
    use Expression::*;
    if let Some(changed) = change(expression) {
        return changed;
    }
    let mut inner = |operand: &Expression| Box::new(rewrite(operand, change));
    match expression {
        Integer(_) | Letter(_) => expression.clone(),
        Sum(terms) => Sum(terms.iter().map(|term| *inner(term)).collect()),
        Product(factors) => Product(factors.iter().map(|factor| *inner(factor)).collect()),
        Negative(a) => Negative(inner(a)),
        Floor(a) => Floor(inner(a)),
        Ceiling(a) => Ceiling(inner(a)),
        Factorial(a) => Factorial(inner(a)),
        Quotient(a, b) => Quotient(inner(a), inner(b)),
        Power(a, b) => Power(inner(a), inner(b)),
        Binomial(a, b) => Binomial(inner(a), inner(b)),
        Remainder(a, b) => Remainder(inner(a), inner(b)),
        Call(function, all) => Call(*function, all.iter().map(|own| *inner(own)).collect()),
    }
}

/// The expression with the letters that `value` knows replaced, all at once.
pub(super) fn with_letters(
    expression: &Expression,
    mut value: impl FnMut(char) -> Option<Expression>,
) -> Expression {
    rewrite(expression, &mut |part| if let Expression::Letter(letter) = part { value(*letter) } else { None })
}

/// Whether `test` holds for the expression or any part of it.
pub(super) fn has_part(expression: &Expression, mut test: impl FnMut(&Expression) -> bool) -> bool {
    let mut is_found = false;
    rewrite(expression, &mut |part| {
        is_found = is_found || test(part);
        is_found.then(|| Expression::integer(0))
    });
    is_found
}

/// The polynomial that the expression equals at all natural numbers, if there is one.
pub(super) fn polynomial(expression: &Expression) -> Option<Polynomial> {
    Reading::of(expression).filter(|reading| reading.exceptions.is_empty())?.form.as_polynomial()
}
