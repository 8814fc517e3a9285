\\ The mean number of moves until a knight from a corner leaves N x N, by matsolve in PARI/GP.
\\ usage, in this folder: N=45 gp -q -f -s 1G folded.gp expected.gp

expected(n) = {
  my(rows = folded(n), system = 8 * matid(#rows));
  for(i = 1, #rows, foreach(Vec(rows[i]), j, system[i, j]--));
  matsolve(system, vectorv(#rows, i, 8))[1];
}

print(expected(eval(getenv("N"))));
quit
