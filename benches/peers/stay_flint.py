"""The chance that a knight from a corner is still on N x N after K moves, by python-flint.

usage: python stay_flint.py N K

The board is folded by its eight symmetries, and x^K is reduced modulo the characteristic polynomial.
"""

import sys
from itertools import combinations_with_replacement, product

from flint import fmpq, fmpz, fmpz_mat, fmpz_poly

LEAPS = [(a, b) for a, b in product(range(-2, 3), repeat=2) if a * a + b * b == 5]


def folded_moves(side: int) -> fmpz_mat:
    """Entry (i, j) counts the leaps from a square of orbit i into orbit j. Orbit 0 is the corners."""
    orbits = combinations_with_replacement(range((side + 1) // 2), 2)
    number = {orbit: i for i, orbit in enumerate(orbits)}
    moves = fmpz_mat(len(number), len(number))
    for ((row, column), i), (down, across) in product(number.items(), LEAPS):
        near, far = sorted(min(at, side - 1 - at) for at in (row + down, column + across))
        if near >= 0:
            moves[i, number[near, far]] += 1
    return moves


def power_of_x(exponent: int, modulus: fmpz_poly) -> fmpz_poly:
    if exponent == 0:
        return fmpz_poly([1])
    half = power_of_x(exponent // 2, modulus)
    return (half * half).left_shift(exponent % 2) % modulus


def staying_paths(side: int, length: int) -> fmpz:
    moves = folded_moves(side)
    paths, total = fmpz_mat([[1]] * moves.nrows()), fmpz(0)
    for factor in power_of_x(length, moves.charpoly()).coeffs():
        total += factor * paths[0, 0]
        paths = moves * paths
    return total


if __name__ == "__main__":
    n, k = (int(argument) for argument in sys.argv[1:])
    print(fmpq(staying_paths(n, k), fmpz(8) ** k))
