\\ The chance that a knight from a corner is still on N x N after K moves, by stepping in PARI/GP.
\\ usage, in this folder: N=100 K=1000 gp -q -f -s 1G folded.gp stay.gp

stay(n, k) = {
  my(rows = folded(n), paths = vector(#rows, i, 1));
  for(move = 1, k, paths = [vecsum(vecextract(paths, row)) | row <- rows]);
  paths[1] / 8^k;
}

print(stay(eval(getenv("N")), eval(getenv("K"))));
quit
