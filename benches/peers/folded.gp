\\ The knight's moves on n x n, folded by the board's eight symmetries.
\\ An orbit is a square's two distances a <= b to the nearest edges. The corners are orbit 1.

leaps = [v | v <- concat(vector(5, i, vector(5, j, [i - 3, j - 3]))), norml2(v) == 5];

\\ The number of the orbit of [row, column], counted from 0, or 0 if that is off the board.
orbit(n, square) = {
  my([a, b] = vecsort([min(at, n - 1 - at) | at <- square]));
  if(a < 0, 0, b * (b + 1) / 2 + a + 1);
}

\\ For each orbit, the orbits that its leaps land in.
folded(n) = {
  my(rows = List());
  for(b = 0, (n - 1) \ 2, for(a = 0, b,
    listput(rows, Vecsmall(select(to -> to, [orbit(n, [a, b] + leap) | leap <- leaps])))));
  Vec(rows);
}
