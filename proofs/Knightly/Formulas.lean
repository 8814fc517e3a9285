import Knightly.Leaps
import Knightly.Narrow
import Knightly.Rooks

/-! # The five formulas, and the knight's on small boards -/

namespace Knightly

variable {n d : Nat}

theorem rook_formula (hn : 1 ≤ n) : BestMobility (cube (side n) d) rook ((n - 1) * d) :=
  best_of_constant (by omega) (rook_mobility (by omega))

theorem hyperrook_formula (hn : 1 ≤ n) (hd : 1 ≤ d) :
    BestMobility (cube (side n) d) hyperrook (n ^ d - (n - 1) ^ d - 1) :=
  best_of_constant (by omega) (hyperrook_mobility _ _ ⟨rfl, rfl⟩ (by omega) hd)

theorem king_formula (hn : 3 ≤ n) : BestMobility (cube (side n) d) king (3 ^ d - 1) :=
  Leaps.best { hasKing := true, lengths := [1], support := 0 } (room 1 1) 1 (by same_piece) (by each_gap)
    ((Leaps.has_terms 3 [] (by decide +kernel)).cast (by algebra 0))

theorem knight_formula (hn : 5 ≤ n) : BestMobility (cube (side n) d) knight (4 * d * (d - 1)) :=
  Leaps.best { leapers := [[1, 2]], lengths := [1, 2], support := 2 } (room 2 2) 2 (by same_piece)
    (by each_gap) ((Leaps.has_terms 1 [(2, 8)] (by decide +kernel)).cast (by algebra 2))

theorem sqrt5_formula (hn : 5 ≤ n) :
    BestMobility (cube (side n) d) (distance 5) (4 * d * (d - 1) + 32 * binomial d 5) :=
  Leaps.best { distances := [5], lengths := [1, 2], support := 5 } (room 2 2) 2 (by same_piece)
    (by each_gap) ((Leaps.has_terms 1 [(5, 32), (2, 8)] (by decide +kernel)).cast (by algebra 2))

theorem knight_formula_four : BestMobility (cube (side 4) d) knight (2 * d * (d - 1)) :=
  Leaps.best { leapers := [[1, 2]], lengths := [1, 2], support := 2 } (room 1 2) 1 (by same_piece)
    (by each_gap) ((Leaps.has_terms 1 [(2, 4)] (by decide +kernel)).cast (by algebra 2))

theorem knight_formula_three : BestMobility (cube (side 3) d) knight (d * (d - 1)) :=
  narrow_best (by omega)

end Knightly
