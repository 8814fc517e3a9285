import Knightly.Distance
import Knightly.Leaper

/-! # The √5-knight and the knight have the same moves exactly when d ≤ 4 -/

namespace Knightly

/-- In at most four squares, 5 is 1² + 2² and nothing else. -/
theorem distance_five_iff {t : List Nat} (short : t.length ≤ 4) : distance 5 t ↔ knight t := by
  refine ⟨fun move => ?_, fun move => (isotropic_distance 5 t [1, 2] move).2 rfl⟩
  have small : ∀ g ∈ t, g ≤ 2 := fun g mem => Nat.le_of_not_lt fun far =>
    absurd (Nat.le_trans (Nat.pow_le_pow_left far 2) ((distance_bounds move).1 g mem)) (by decide)
  have counts : (t.map (· ^ 2)).sum = t.count 1 + 4 * t.count 2 ∧ t.count 1 ≤ t.length := by
    refine ⟨?_, List.count_le_length⟩
    clear move short
    induction t with
    | nil => rfl
    | cons g t ih =>
      rw [List.forall_mem_cons] at small
      have := ih small.2
      obtain rfl | rfl | rfl : g = 0 ∨ g = 1 ∨ g = 2 := by omega
      all_goals simp; omega
  unfold distance at move
  refine List.perm_iff_count.2 fun
    | 0 => List.count_eq_zero.2 (by simp)
    | 1 | 2 => by rw [List.count_filter rfl]; simp; omega
    | g + 3 => (List.count_eq_zero.2 fun mem => by have := small _ (List.mem_filter.1 mem).1; omega).trans
      (by simp)

/-- It holds on inf^d, and on n^d for every n ≥ 2. -/
theorem sqrt5_is_knight_iff {axis : Int → Prop} (zero : axis 0) (one : axis 1) (d : Nat) :
    (∀ x y, cube axis d x → cube axis d y → (distance 5 (gaps x y) ↔ knight (gaps x y))) ↔ d ≤ 4 := by
  refine ⟨fun same => Nat.le_of_not_lt fun large => ?_,
    fun small x y hx hy => distance_five_iff (by simpa [gaps, hx.1, hy.1])⟩
  obtain ⟨rest, rfl⟩ : ∃ rest, d = rest + 5 := ⟨d - 5, by omega⟩
  have diagonal := same _ (1 :: 1 :: 1 :: 1 :: 1 :: .replicate rest 0) (cube_replicate zero _)
    (by simp +contextual [cube, zero, one])
  simp [gaps, List.replicate_succ, distance, knight, leaper] at diagonal

end Knightly
