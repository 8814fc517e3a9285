import Knightly.Leaper

/-! # A leaper with two lengths, on a side too short for one after the other

An inner coordinate offers the short length twice, and an outer one offers each length once, so neither
is better in every way. Yet no square beats the corner. -/

namespace Knightly

variable {short long d : Nat} {n : Int}

/-- The moves from `x` of the leaper with these lengths. -/
noncomputable def leapsFrom (n : Int) (short long : Nat) (x : Square) (lengths : List Nat) : Nat :=
  tally [0, short, long] (x.map (steps (side n))) fun t => one (leaper lengths t)

theorem leapsFrom_cons (h : 0 < short ∧ short < long) (a : Int) (x : Square) (lengths : List Nat) :
    leapsFrom n short long (a :: x) lengths = leapsFrom n short long x lengths + sum [short, long] fun g =>
      steps (side n) a g * if g ∈ lengths then leapsFrom n short long x (lengths.erase g) else 0 := by
  rw [leapsFrom, List.map_cons, tally, sum_cons]
  congr 1
  · exact Nat.one_mul _
  · refine sum_congr fun g mem => congrArg _ ?_
    have positive : g ≠ 0 := by grind
    split <;> rename_i used
    · simp [leapsFrom, leaper, positive, List.cons_perm_iff_perm_erase, used]
    · exact tally_zero fun _ _ _ => one_neg (by simp [leaper, positive, List.cons_perm_iff_perm_erase, used])

theorem narrow_bounds (h : 0 < short ∧ short < long ∧ long < n ∧ n ≤ short + long) (x : Square)
    (hx : ∀ a ∈ x, side n a) :
    let count := leapsFrom n short long x
    count [] = 1 ∧ count [long] ≤ x.length ∧ count [short] + count [long] ≤ 2 * x.length ∧
      count [short, long] + x.length ≤ x.length * x.length ∧
      ((∀ a ∈ x, a = 0) → count [short] + count [long] = 2 * x.length ∧
        count [short, long] + x.length = x.length * x.length) := by
  induction x with
  | nil => simp [leapsFrom, tally, leaper, one_eq]
  | cons a x ih =>
    rw [List.forall_mem_cons] at hx ⊢
    have ih := ih hx.2
    have ne : short ≠ long := by omega
    have offers : steps (side n) a short = 1 ∧ steps (side n) a long = 1 ∨
        a ≠ 0 ∧ steps (side n) a short ≤ 2 ∧ steps (side n) a long = 0 := by
      have := hx.1
      simp only [steps_side, side] at this ⊢
      clear ih hx
      grind
    generalize (∀ a ∈ x, a = 0) = corner at ih ⊢
    rcases offers with ⟨first, second⟩ | ⟨inner, first, second⟩
    · simp [leapsFrom_cons ⟨h.1, h.2.1⟩, ne, ne.symm, first, second, Nat.add_mul, Nat.mul_add] at ih ⊢
      by_cases is : corner <;> simp only [is, false_implies, true_implies, implies_true, and_true] at ih ⊢ <;> omega
    · have := Nat.mul_le_mul_right (leapsFrom n short long x [long]) first
      simp [leapsFrom_cons ⟨h.1, h.2.1⟩, ne, ne.symm, inner, second, ih.1, Nat.add_mul, Nat.mul_add]
      have := ih.2.1; have := ih.2.2.1; have := ih.2.2.2.1
      omega

theorem narrow_best (h : 0 < short ∧ short < long ∧ long < n ∧ n ≤ short + long) :
    BestMobility (cube (side n) d) (leaper [short, long]) (d * (d - 1)) := by
  have mobility {x} (hx : cube (side n) d x) :
      Mobility (cube (side n) d) (leaper [short, long]) x (leapsFrom n short long x [short, long]) :=
    mobility_tally (by simp; omega) hx fun _ _ => leaper_gaps
  have corner := cube_replicate (axis := side n) (a := 0) ⟨by omega, by omega⟩ d
  refine ⟨⟨_, (mobility corner).cast ?_⟩, fun x hx => ⟨_, mobility hx, ?_⟩⟩
  · have exact := congrArg (Nat.cast (R := Rat)) ((narrow_bounds h _ corner.2).2.2.2.2 (by simp)).2
    simp only [List.length_replicate, Rat.natCast_add, Rat.natCast_mul] at exact
    grobner
  · have bound := Rat.natCast_le_natCast.2 (narrow_bounds h x hx.2).2.2.2.1
    simp only [hx.1, Rat.natCast_add, Rat.natCast_mul] at bound
    grind

end Knightly
