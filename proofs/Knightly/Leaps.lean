import Knightly.Algebra
import Knightly.Union

/-! # The formula of a leaping piece, from a finite calculation that the kernel repeats -/

namespace Knightly

structure Leaps where
  hasKing : Bool := false
  leapers : List (List Nat) := []
  distances : List Nat := []
  /-- The gaps other than 0 that its moves can have. -/
  lengths : List Nat
  /-- The most axes that one of the leapers or distances uses. -/
  support : Nat

/-- The ways to take the gap `g` from a coordinate with this much room on its two sides. -/
def room (below above g : Nat) : Nat :=
  if g = 0 then 1 else (if g ≤ below then 1 else 0) + (if g ≤ above then 1 else 0)

/-- The pairs (s, c s) with s below the bound and c s ≠ 0, the last first. -/
def nonzero (c : Nat → Nat) : (bound : Nat) → List (Nat × Nat)
  | 0 => []
  | s + 1 => if c s = 0 then nonzero c s else (s, c s) :: nonzero c s

theorem evaluate_nonzero (d : Rat) (c : Nat → Nat) (bound : Nat) :
    evaluate d (nonzero c bound) = binomialSum d c bound := by
  induction bound with
  | zero => rfl
  | succ s ih => rw [nonzero]; split <;> simp [evaluate, binomialSum, Rat.add_zero, *]

namespace Leaps

variable (P : Leaps) (w : Nat → Nat)

def piece : Piece := fun t => (P.hasKing ∧ king t) ∨ anyOf P.leapers P.distances t

/-- The moves that use all of `s` axes and are not the king's. -/
noncomputable def extra (s : Nat) : Nat :=
  jumps P.lengths w P.distances s P.leapers -
    if P.hasKing ∧ s ≠ 0 ∧ anyOf P.leapers P.distances (.replicate s 1) then arrangements w (.replicate s 1)
    else 0

/-- `lengths` and `support` are what they claim to be. -/
abbrev Valid : Prop :=
  (0 :: P.lengths).Nodup ∧ P.distances.Nodup ∧ (P.hasKing → 1 ∈ P.lengths) ∧
    (∀ lengths ∈ P.leapers, lengths.length ≤ P.support ∧ ∀ g ∈ lengths, g ∈ P.lengths) ∧
    ∀ squared ∈ P.distances, squared ≤ P.support ∧ ∀ g ≤ squared, g ^ 2 ≤ squared → g ∈ 0 :: P.lengths

/-- The king's moves, and staying put, number base^d. -/
def base : Nat := if P.hasKing then 1 + w 1 else 1

/-- On `d` axes that each offer the gap g in `w g` ways, the piece has `value` moves. -/
structure Has (d : Nat) (value : Rat) : Prop where
  valid : P.Valid
  count : moves (0 :: P.lengths) w d P.piece = value

variable {P w} {d : Nat} {value : Rat}

theorem Valid.uses (valid : P.Valid) : Uses P.piece (0 :: P.lengths) := by
  obtain ⟨nodup, _, step, leapers, distances⟩ := valid
  refine ⟨nodup, fun t move g mem => ?_⟩
  rcases move with ⟨has, near, _⟩ | ⟨lengths, listed, perm⟩ | ⟨squared, listed, move⟩
  · rcases Nat.le_one_iff_eq_zero_or_eq_one.1 (near g mem) with rfl | rfl <;> simp [step has]
  · exact List.cons_subset_cons 0 (leapers _ listed).2 (leaper_gaps perm g mem)
  · have small := (distance_bounds move).1 g mem
    exact (distances _ listed).2 g (Nat.le_trans (Nat.le_self_pow (by decide) g) small) small

theorem Valid.moves_extra (valid : P.Valid) (s : Nat) :
    moves P.lengths w s (fun t => anyOf P.leapers P.distances t ∧ ¬(P.hasKing ∧ king t)) = P.extra w s := by
  obtain ⟨nodup, distinct, step, leapers, _⟩ := valid
  have positive := (List.nodup_cons.1 nodup).1
  rw [extra, ← moves_anyOf nodup distinct fun _ listed => (leapers _ listed).2]
  by_cases overlaps : P.hasKing ∧ s ≠ 0
  · rw [moves_congr (q := fun t => anyOf P.leapers P.distances t ∧ ¬leaper (.replicate s 1) t),
      moves_without isotropic_anyOf (by simp), moves_leaper nodup (by simp [step overlaps.1])]
    · simp [overlaps]
    · rintro t rfl within
      simp_all [king_iff (positive ∘ within 0)]
  · rw [if_neg fun h => overlaps ⟨h.1, h.2.1⟩]
    refine moves_congr fun t length _ => and_iff_left fun ⟨has, _, mem⟩ => overlaps ⟨has, ?_⟩
    exact length ▸ Nat.ne_of_gt (List.length_pos_of_mem mem)

theorem Valid.has (valid : P.Valid) (stay : w 0 = 1) {bound : Nat} (enough : min d P.support ≤ bound) :
    P.Has w d ((P.base w : Rat) ^ d - 1 + binomialSum d (P.extra w) (bound + 1)) := by
  refine ⟨valid, ?_⟩
  have ⟨nodup, _, step, leapers, distances⟩ := valid
  have positive := (List.nodup_cons.1 nodup).1
  unfold piece base
  rw [moves_or, Rat.natCast_add, ← funext valid.moves_extra]
  congr 1
  · by_cases has : P.hasKing
    · simp only [has, true_and, if_true, ← Rat.natCast_pow, ← moves_king nodup (step has) stay]
      simp [Rat.add_sub_cancel]
    · rw [moves_none (by simp [has]), if_neg has, ← Rat.natCast_pow]
      simp [Rat.sub_self]
  · refine moves_by_support (fun t u perm => ?_) stay fun s _ _ => moves_none ?_
    · simp only [isotropic_anyOf t u perm, isotropic_king t u perm]
    · rintro t rfl within ⟨⟨lengths, listed, move⟩ | ⟨squared, listed, move⟩, _⟩
      · have := ((leaper_iff (positive ∘ within 0)).1 move).length_eq ▸ (leapers _ listed).1
        omega
      · have := Nat.le_trans ((distance_bounds move).2 (positive ∘ within 0)) (distances _ listed).1
        omega

/-- For every dimension at once. -/
theorem has_terms (base : Nat) (terms : List (Nat × Nat))
    (check : P.Valid ∧ w 0 = 1 ∧ P.base w = base ∧ nonzero (P.extra w) (P.support + 1) = terms) :
    P.Has w d ((base : Rat) ^ d - 1 + evaluate d terms) := by
  obtain ⟨valid, stay, rfl, rfl⟩ := check
  exact evaluate_nonzero .. ▸ valid.has stay (Nat.min_le_right ..)

/-- For one dimension, given as a number. -/
theorem has_value (check : P.Valid ∧ w 0 = 1 ∧
    (P.base w : Rat) ^ d - 1 + binomialSum d (P.extra w) (min d P.support + 1) = value) : P.Has w d value :=
  check.2.2 ▸ check.1.has check.2.1 (Nat.le_refl _)

theorem Has.cast {other : Rat} (h : P.Has w d other) (same : other = value) : P.Has w d value := same ▸ h

variable {axis : Int → Prop} {named : Piece} (P w)

theorem mobility (a : Int) (same : ∀ t, P.piece t ↔ named t)
    (offers : axis a ∧ ∀ g ∈ 0 :: P.lengths, steps axis a g = w g) (h : P.Has w d value) :
    Mobility (cube axis d) named (.replicate d a) value := by
  rw [← funext fun t => propext (same t), ← h.count]
  exact h.valid.uses.mobility (cube_replicate offers.1 d) fun _ mem => List.eq_of_mem_replicate mem ▸ offers.2

theorem best (a : Int) (same : ∀ t, P.piece t ↔ named t)
    (offers : axis a ∧ ∀ g ∈ 0 :: P.lengths, steps axis a g = w g ∧ ∀ b, axis b → steps axis b g ≤ w g)
    (h : P.Has w d value) : BestMobility (cube axis d) named value := by
  rw [← funext fun t => propext (same t), ← h.count]
  exact h.valid.uses.best offers.1 (fun g mem => (offers.2 g mem).1) fun b hb g mem => (offers.2 g mem).2 b hb

end Leaps

/-- Proves that a `Leaps` is the piece that it lists the parts of. -/
macro "same_piece" : tactic => `(tactic|
  simp only [Leaps.piece, anyOf, knight, List.mem_cons, List.not_mem_nil, or_and_right, exists_or, exists_eq_left,
    exists_false, Bool.false_eq_true, true_and, false_and, false_or, or_false, or_assoc, implies_true])

/-- Proves how many ways an axis offers each of a list of gaps. -/
macro "each_gap" : tactic => `(tactic|
  (simp only [List.forall_mem_cons, List.not_mem_nil, false_implies, implies_true, and_true,
     steps_side, steps_infinite, side, infinite, room]
   and_intros <;> grind))

end Knightly
