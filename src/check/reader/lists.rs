//! Lists of values in a condition, whose commas do not end it: `n = 1, 2, ...` and `n == 1, 2 (mod 3)`.

use itertools::Itertools;

use super::source::Source;
use super::syntax::{is_call, is_modulus};
use super::tokens::{Kind, Token};
use crate::Result;

const ENDS: [&str; 11] = [",", "&", ":", ";", ".", "\n", "and", "or", "for", "if", "else"];

/// The tokens of a sentence, with each such list as one side of its comparison.
pub(super) fn gathered(source: &Source, tokens: &[Token]) -> Result<Vec<Token>> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let (mut rest, mut is_congruence) = (tokens, false);
    while let Some(token) = rest.first() {
        if token.is(&["mod"]) && is_congruence && !is_call(rest) && ends(rest.get(2)) {
            kept.push(Token { kind: Kind::Sign("pmod"), span: token.span });
            rest = &rest[1..];
            continue;
        }
        is_congruence = is_congruence && !token.is(&ENDS)
            || token.is(&["="]) && ["≡", "\\equiv"].contains(&&*source.text(token.span));
        rest = &rest[1..];
        let follows_letter = matches!(kept.last(), Some(Token { kind: Kind::Letter(_), .. }));
        kept.push(token.clone());
        if !follows_letter || !token.is(&["=", "in", "!="]) {
            continue;
        }
        if let Some((sign, side)) = progression(source, &mut rest)?.or_else(|| alternatives(&mut rest)) {
            if token.is(&["!="]) && sign.is_some() {
                return Err(source.fault(token.span, "a range cannot follow this", "write it with < or >"));
            }
            kept.pop();
            kept.push(sign.map_or(token.clone(), |sign| Token { kind: Kind::Sign(sign), span: token.span }));
            kept.extend(side);
        }
    }
    Ok(kept)
}

/// The sign of the comparison, if that changes, and the start of its right side.
type Side = (Option<&'static str>, Vec<Token>);

fn ends(token: Option<&Token>) -> bool {
    token.is_none_or(|token| token.is(&ENDS))
}

/// Takes the numbers at the start of `rest`, and the signs between them.
fn numbers<'a>(rest: &mut &'a [Token], between: &[&str]) -> Vec<&'a Token> {
    let (mut numbers, mut gap) = (Vec::new(), 0);
    while let Some(number @ Token { kind: Kind::Number(_), .. }) = rest.get(gap) {
        numbers.push(number);
        *rest = &rest[gap + 1..];
        gap = rest.iter().take(2).take_while(|token| token.is(between)).count();
        if gap == 0 {
            break;
        }
    }
    numbers
}

/// `1, 2 (mod 3)` or `4 or 6`.
fn alternatives(tokens: &mut &[Token]) -> Option<Side> {
    let mut rest = *tokens;
    let values = numbers(&mut rest, &[",", "or"]);
    let is_residue = rest.first().is_some_and(|next| is_modulus(next) || next.is(&["mod", "pmod"]));
    let has_or = tokens[..tokens.len() - rest.len()].iter().any(|token| token.is(&["or"]));
    let [first, .., last] = values[..] else { return None };
    (is_residue || has_or && ends(rest.first())).then_some(())?;
    let comma = |value: &Token| Token { kind: Kind::Sign(","), span: value.span };
    let items = values.iter().flat_map(|&value| [comma(value), value.clone()]).skip(1).collect();
    *tokens = rest;
    Some((None, vec![Token { kind: Kind::Group("{", items), span: first.span.to(last.span) }]))
}

/// `1, 2, ...` or `1, ..., 9`, perhaps in braces.
fn progression(source: &Source, tokens: &mut &[Token]) -> Result<Option<Side>> {
    if let [Token { kind: Kind::Group("{", inner), .. }, after @ ..] = *tokens {
        let mut inner = &inner[..];
        let Some((sign, mut side)) = progression(source, &mut inner)? else { return Ok(None) };
        side.extend(inner.iter().cloned());
        *tokens = after;
        return Ok(Some((sign, side)));
    }
    let past_comma = |rest: &[Token]| usize::from(rest.first().is_some_and(|token| token.is(&[","])));
    let mut rest = *tokens;
    let values = numbers(&mut rest, &[","]);
    let (Some(&first), [dots, after @ ..]) = (values.first(), &rest[past_comma(rest)..]) else {
        return Ok(None);
    };
    if !dots.is(&["..."]) {
        return Ok(None);
    }
    let tail = &after[past_comma(after)..];
    let last = &tail[..tail.iter().take_while(|token| !token.is(&ENDS)).count()];
    let is_closed = !last.is_empty()
        && !last.iter().any(|token| token.is(&["=", "in", "!=", "<", "<=", ">", ">=", "gf", "egf"]));
    let value = |token: &Token| {
        if let Kind::Number(digits) = &token.kind { digits.parse::<u64>().ok() } else { None }
    };
    let listed: Option<Vec<_>> = values.iter().map(|token| value(token)).collect();
    let is_rising = listed.is_some_and(|listed| {
        listed.iter().tuple_windows().all(|(one, next)| one.checked_add(1) == Some(*next))
            && last.iter().exactly_one().ok().and_then(value).is_none_or(|end| listed.last() <= Some(&end))
    });
    let span = first.span.to(dots.span);
    if !is_rising {
        let advice = "write a range and a congruence, as in n >= 1, n == 1 (mod 2)";
        return Err(source.fault(span, "these values do not rise in steps of 1", advice));
    }
    if is_closed && tail.get(last.len()).is_some_and(|next| next.is(&["for", "if", "else"])) {
        return Err(source.fault(span, "it is not clear where this range ends", "write n >= 1, or n = 1..9"));
    }
    let is_endless = matches!(last, [only] if only.is(&["inf"]));
    *tokens = if is_endless {
        &tail[1..]
    } else if is_closed {
        tail
    } else {
        after
    };
    Ok(Some(match is_closed && !is_endless {
        true => (Some("="), vec![first.clone(), Token { kind: Kind::Sign(".."), span: dots.span }]),
        false => (Some(">="), vec![first.clone()]),
    }))
}
