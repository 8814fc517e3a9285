import Knightly.Distance
import Knightly.Leaper

/-! # Sums of leapers, distances and the king, where a square reached twice counts once -/

namespace Knightly

variable {L lengths distances : List Nat} {leapers : List (List Nat)} {w : Nat → Nat} {p q : Piece} {s : Nat}

theorem moves_congr (h : ∀ t, t.length = s → (∀ g ∈ t, g ∈ L) → (p t ↔ q t)) :
    moves L w s p = moves L w s q :=
  tally_congr fun t length within => congrArg one (propext (h t (by simpa using length) within))

theorem moves_none (h : ∀ t, t.length = s → (∀ g ∈ t, g ∈ L) → ¬p t) : moves L w s p = 0 :=
  tally_zero fun t length within => one_neg (h t (by simpa using length) within)

theorem moves_or : moves L w s (fun t => p t ∨ q t) = moves L w s p + moves L w s fun t => q t ∧ ¬p t := by
  simp only [moves, ← tally_add]
  exact tally_congr fun t _ _ => by by_cases hp : p t <;> simp [hp, one_pos, one_neg]

/-- An isotropic piece has all the moves of a leaper, or none of them. -/
theorem moves_without [DecidablePred q] (h : Isotropic q) (positive : 0 ∉ lengths) :
    moves L w s (fun t => q t ∧ ¬leaper lengths t) =
      moves L w s q - if q lengths then moves L w s (leaper lengths) else 0 := by
  have same t (move : leaper lengths t) : q t ↔ q lengths :=
    h _ _ (move.trans ((leaper_iff positive).2 .rfl).symm)
  split
  · have : moves L w s (fun t => leaper lengths t ∨ q t) = moves L w s q := moves_congr (by grind)
    rw [moves_or] at this
    omega
  · exact moves_congr (by grind)

def anyOf (leapers : List (List Nat)) (distances : List Nat) : Piece := fun t =>
  (∃ lengths ∈ leapers, leaper lengths t) ∨ ∃ squared ∈ distances, distance squared t

instance : DecidablePred (anyOf leapers distances) := fun _ => by
  unfold anyOf leaper distance
  infer_instance

theorem isotropic_anyOf : Isotropic (anyOf leapers distances) := fun t u perm => by
  simp only [anyOf, isotropic_leaper _ t u perm, isotropic_distance _ t u perm]

/-- The moves of `anyOf` that use all of `s` axes. -/
noncomputable def jumps (L : List Nat) (w : Nat → Nat) (distances : List Nat) (s : Nat) :
    (leapers : List (List Nat)) → Nat
  | [] => sum distances fun squared => splittings L w squared s
  | lengths :: rest =>
    let own := if s = lengths.length then arrangements w lengths else 0
    own + (jumps L w distances s rest - if anyOf rest distances lengths then own else 0)

theorem moves_anyOf (nodup : (0 :: L).Nodup) (distinct : distances.Nodup)
    (within : ∀ lengths ∈ leapers, ∀ g ∈ lengths, g ∈ L) :
    moves L w s (anyOf leapers distances) = jumps L w distances s leapers := by
  have positive := (List.nodup_cons.1 nodup).1
  induction leapers with
  | nil =>
    induction distances with
    | nil => exact moves_none (by simp [anyOf])
    | cons squared rest ih =>
      rw [List.nodup_cons] at distinct
      rw [moves_congr (q := fun t => distance squared t ∨ anyOf [] rest t) (by simp [anyOf]), moves_or,
        moves_distance positive, moves_congr (q := anyOf [] rest), ih distinct.2]
      · rfl
      · simp only [anyOf, distance]
        grind
  | cons lengths rest ih =>
    rw [List.forall_mem_cons] at within
    rw [moves_congr (q := fun t => leaper lengths t ∨ anyOf rest distances t) (by simp [anyOf, or_assoc]),
      moves_or, moves_without isotropic_anyOf (positive ∘ within.1 0), moves_leaper nodup within.1, ih within.2]
    rfl

theorem isotropic_king : Isotropic king := fun t u perm => by
  have mem (g : Nat) := perm.mem_iff (a := g)
  simp only [List.mem_filter] at mem
  simp only [king]
  grind

theorem king_iff {t : List Nat} (positive : 0 ∉ t) : king t ↔ t ≠ [] ∧ leaper (.replicate t.length 1) t := by
  rw [leaper_iff positive, List.perm_replicate, List.eq_replicate_iff, king]
  have (g : Nat) (mem : g ∈ t) : g ≤ 1 ↔ g = 1 := by grind
  rw [forall_congr' fun g => imp_congr_right (this g)]
  cases t <;> simp +contextual [iff_def]

theorem moves_king (nodup : (0 :: L).Nodup) (mem : 1 ∈ L) (stay : w 0 = 1) (d : Nat) :
    moves (0 :: L) w d king + 1 = (1 + w 1) ^ d := by
  rw [List.nodup_cons] at nodup
  have near : moves (0 :: L) w d (∀ g ∈ ·, g ≤ 1) = (1 + w 1) ^ d := by
    rw [moves, tally_all (· ≤ 1) (m := 1 + w 1), List.length_replicate]
    intro _ same
    rw [List.eq_of_mem_replicate same, sum_cons, sum_single nodup.2 mem fun g _ _ => by
      rw [one_neg (by grind), Nat.mul_zero]]
    simp [stay, one_eq]
  have itself : moves (0 :: L) w d (∀ g ∈ ·, g = 0) = 1 := by
    rw [moves, tally_all (· = 0) (m := 1), Nat.one_pow]
    intro _ same
    rw [List.eq_of_mem_replicate same, sum_cons, sum_zero fun g _ => by
      rw [one_neg (by grind), Nat.mul_zero]]
    simp [stay, one_eq]
  have parts := moves_or (L := 0 :: L) (w := w) (s := d) (p := king) (q := (∀ g ∈ ·, g ≤ 1))
  rw [moves_congr (q := (∀ g ∈ ·, g ≤ 1)) fun t _ _ => by simp +contextual [king], near,
    moves_congr (p := fun _ => _ ∧ _) (q := (∀ g ∈ ·, g = 0)), itself] at parts
  · exact parts.symm
  · intro t _ _
    simp only [king]
    grind

end Knightly
