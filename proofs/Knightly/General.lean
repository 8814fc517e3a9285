import Knightly.Union

/-! # The general theorem behind the derivation for leapers and distances -/

namespace Knightly

/-- A move of the piece in `s` dimensions that changes every coordinate. -/
def IsJump (piece : Piece) (s : Nat) (v : List Int) : Prop :=
  v.length = s ∧ 0 ∉ v ∧ piece (v.map Int.natAbs)

/-- The piece is isotropic, and moves at most `reach` along any axis. -/
def IsLeaping (piece : Piece) (reach : Nat) : Prop :=
  Isotropic piece ∧ ∀ t, piece t → ∀ g ∈ t, g ≤ reach

variable {piece other : Piece} {reach : Nat}

theorem leaper_isLeaping {lengths : List Nat} (h : ∀ g ∈ lengths, g ≤ reach) :
    IsLeaping (leaper lengths) reach :=
  ⟨isotropic_leaper _, fun _ move g mem => (List.mem_cons.1 (leaper_gaps move g mem)).elim (by omega) (h g)⟩

theorem distance_isLeaping {squared : Nat} (h : squared < (reach + 1) ^ 2) :
    IsLeaping (distance squared) reach :=
  ⟨isotropic_distance _, fun _ move g mem => Nat.le_of_not_lt fun far =>
    Nat.not_le.2 h (Nat.le_trans (Nat.pow_le_pow_left far 2) ((distance_bounds move).1 g mem))⟩

theorem king_isLeaping (h : 1 ≤ reach) : IsLeaping king reach :=
  ⟨isotropic_king, fun _ move g mem => Nat.le_trans (move.1 g mem) h⟩

theorem IsLeaping.or (h : IsLeaping piece reach) (h' : IsLeaping other reach) :
    IsLeaping (fun t => piece t ∨ other t) reach :=
  ⟨fun t u perm => or_congr (h.1 t u perm) (h'.1 t u perm), fun t move => move.elim (h.2 t) (h'.2 t)⟩

theorem IsLeaping.count_jumps (h : IsLeaping piece reach) (s : Nat) :
    HasCount (IsJump piece s) (moves (.range' 1 reach) (steps infinite 0) s piece) := by
  have origin (v : List Int) : gaps (.replicate v.length 0) v = v.map Int.natAbs := by
    induction v <;> simp_all [gaps, List.replicate_succ]
  have count := count_gaps (L := .range' 1 reach) (List.nodup_range' ..)
    (cube_replicate (axis := infinite) (a := 0) trivial s).2 piece
  rw [List.map_replicate, List.length_replicate] at count
  refine count.congr fun v => ?_
  simp only [cube, infinite, implies_true, and_true]
  refine and_congr_right fun length => ?_
  rw [← length, origin]
  refine and_congr_left fun move => ?_
  have near := h.2 _ move
  simp only [List.forall_mem_map, List.mem_range'_1] at near ⊢
  grind

/-- A leaping piece has Σ C(d,s)·jumps(s) moves, summed over s ≤ d, where the number of jumps on s axes
does not depend on d. That is its mobility everywhere on inf^d, and its best on n^d for n > 2·reach. -/
theorem mobility_by_support (h : IsLeaping piece reach) :
    ∃ jumps : Nat → Nat, (∀ s, HasCount (IsJump piece s) (jumps s)) ∧ ∀ d : Nat,
      (∀ x, cube infinite d x → Mobility (cube infinite d) piece x (binomialSum d jumps (d + 1))) ∧
      ∀ n : Nat, 2 * reach < n → BestMobility (cube (side n) d) piece (binomialSum d jumps (d + 1)) := by
  refine ⟨_, h.count_jumps, fun d => ?_⟩
  have near (g : Nat) : g ∈ allGaps reach ↔ g ≤ reach := by simp [allGaps]; omega
  have uses : Uses piece (allGaps reach) := ⟨nodup_allGaps _, by simpa only [near] using h.2⟩
  rw [← moves_by_support h.1 rfl (by omega)]
  refine ⟨fun x hx => uses.mobility hx (by simp [steps_infinite]), fun n large => ?_⟩
  apply uses.best (a := reach) <;> simp only [near, side, steps_side, steps_infinite] <;> grind

end Knightly
