"""The knights polynomial of the N by N board from Graphillion's decision diagrams.

Usage: polynomial_graphillion.py N. It prints what `knightly count N --format plain` does.
"""

import sys
from itertools import count, takewhile

from graphillion import Universe, VertexSetSet


def placements(side: int) -> VertexSetSet:
    """Grows the family from the bottom square up, which keeps the diagram small."""
    squares = [(row, column) for row in range(side) for column in range(side)]
    Universe.set_vertex_universe(list(range(len(squares))))
    family = VertexSetSet([[]])
    for here, (row, column) in reversed(list(enumerate(squares))):
        peaceful = family
        for there, (to_row, to_column) in enumerate(squares[here:], start=here):
            if (to_row - row) ** 2 + (to_column - column) ** 2 == 5:
                peaceful = peaceful.excluding(there)
        family = family | peaceful.join(VertexSetSet([[here]]))
    return family


def main() -> None:
    family = placements(int(sys.argv[1]))
    terms = takewhile(bool, (family.graph_size(k).len() for k in count(1)))
    print(",".join(map(str, [1, *terms])))


if __name__ == "__main__":
    main()
